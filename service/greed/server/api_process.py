"""The API as a child of `greed serve`: gunicorn with gevent, on a socket that it inherits."""

import logging
import os
import resource
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from greed.settings import read_settings

_CONNECTIONS = 10_000


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.propagate = True
        self.error_log.addFilter(_without_request_text)


def _without_request_text(record: logging.LogRecord) -> bool:
    """gunicorn quotes a request that it cannot parse, and that may hold a token."""
    if record.getMessage().startswith("Invalid request"):
        record.msg, record.args = "Refused a request that is not valid HTTP.", ()
    return True


class Server(BaseApplication):  # type: ignore[misc]
    """`load` runs in each process after gevent has patched it, and so does its own importing."""

    def __init__(self, descriptor: int, processes: int, load: Callable[[], Any]) -> None:
        self._options = {
            "bind": f"fd://{descriptor}",
            "workers": processes,
            "worker_class": "greed.server.gunicorn_worker.Worker",
            "worker_connections": _CONNECTIONS,
            "keepalive": 75,
            "graceful_timeout": 20,
            "logger_class": _Logger,
            "control_socket_disable": True,
            "forwarded_allow_ips": "",
            "child_exit": _forget_gauges,
        }
        self.load = load
        _allow_open_files(_CONNECTIONS + 1000)
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)


def _load() -> Any:
    from greed.ai.advice import warm_up
    from greed.api.app import create_app
    from greed.server.shared_redis import service_at

    settings = read_settings()
    warm_up()
    return create_app(service_at(settings), settings)


def _forget_gauges(_arbiter: object, worker: Any) -> None:
    """Not prometheus_client's own function: importing it here would load ssl before gevent."""
    folder = Path(os.environ["PROMETHEUS_MULTIPROC_DIR"])
    for path in folder.glob(f"gauge_live*_{worker.pid}.db"):
        path.unlink()


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def main(descriptor: int, scratch: str) -> None:
    # structlog loads rich if it can, for a console that a server lacks: 6 MB in every process.
    sys.modules["rich"] = None  # type: ignore[assignment]
    from greed.logs import configure_logs

    settings = read_settings()
    configure_logs(settings.log_level)
    # A fresh folder each time, so that no gauge of a killed predecessor is counted.
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(dir=scratch)
    master, supervisor = os.getpid(), os.getppid()
    try:
        Server(descriptor, settings.api_processes, _load).run()
    finally:
        if os.getpid() == master and os.getppid() != supervisor:  # Killed, so it cannot tidy up.
            shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
