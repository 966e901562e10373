"""The API as a WSGI application, configured from the environment.

gunicorn -k gevent greed.wsgi:app
"""

import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from types import FrameType

import gevent
from flask import Flask
from gevent.monkey import is_module_patched
from gunicorn.arbiter import Arbiter

from greed.ai.advice import warm_up
from greed.api.app import create_app
from greed.settings import SetupError, read_settings
from greed.support.logs import configure_logs, notice
from greed.wiring import service_at

_background = ExitStack()  # Kept here, because the heartbeat stops if this is garbage collected.


def _load() -> Flask:
    """Build the app without waiting for Redis, so that a process can start during an outage."""
    settings = read_settings()
    configure_logs(settings.log_level)
    service = service_at(settings)
    if is_module_patched("socket"):
        _on_sigterm(_background.close, service.feed.close)
    else:
        notice("Warning: streams and waits need gunicorn's `-k gevent`, without `--preload`.")
    warm_up()
    loaded = create_app(service, settings)
    _background.enter_context(service.clocks.heartbeat_running())
    return loaded


def _on_sigterm(*callbacks: Callable[[], None]) -> None:
    """Run the callbacks as gunicorn stops. It waits for requests, and a stream never ends."""
    stop_server = signal.getsignal(signal.SIGTERM)
    if not callable(stop_server):
        return

    def stop(number: int, frame: FrameType | None) -> None:
        stop_server(number, frame)
        for callback in callbacks:
            gevent.spawn(callback)  # A signal handler may not block.

    signal.signal(signal.SIGTERM, stop)


try:
    app = _load()
except SetupError as error:
    notice(f"Error: {error}")
    sys.exit(Arbiter.APP_LOAD_ERROR)  # With any other status, gunicorn would try again for ever.
