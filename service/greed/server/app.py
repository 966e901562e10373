"""Builds the API in a gunicorn worker, for `greed serve` and for `greed.wsgi`."""

import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from types import FrameType

import gevent
from flask import Flask
from gevent.monkey import is_module_patched
from gunicorn.arbiter import Arbiter

from greed.ai.advice import warm_up
from greed.api.app import create_app
from greed.redis_link.errors import StoreUnavailable
from greed.server.stores.checks import check_durability
from greed.settings import SetupError, read_settings
from greed.support.logs import configure_logs, notice
from greed.wiring import service_at

_background = ExitStack()  # Kept here, because the heartbeat stops if this is garbage collected.


def load_app(check_store: bool) -> Flask:
    """Build the app, or stop gunicorn with one line that says why not.

    `greed serve` checks the store itself, before it starts gunicorn.
    """
    try:
        return _load(check_store)
    except SetupError as error:
        notice(f"Error: {error}")
        sys.exit(Arbiter.APP_LOAD_ERROR)  # With any other status, gunicorn would try for ever.


def _load(check_store: bool) -> Flask:
    settings = read_settings()
    configure_logs(settings.log_level)
    service = service_at(settings)
    if check_store:
        with suppress(StoreUnavailable):  # Start during an outage. Each change checks again.
            check_durability(service.games_link, settings)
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
