"""Runs the API under gunicorn and gevent, on a socket inherited from `greed serve`."""

import logging
import os
import shutil
import sys
from collections.abc import Callable
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from greed.server import gunicorn_config
from greed.settings import read_settings
from greed.support.logs import configure_logs


class _Logger(Logger):  # type: ignore[misc]
    """Passes gunicorn's log lines to the root logger, which writes JSON."""

    access_log_enabled = False  # The app logs each request itself.

    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.propagate = True


class Server(BaseApplication):  # type: ignore[misc]
    """Calls `load` in each worker after gevent has patched it, so `load` should import the app."""

    def __init__(self, descriptor: int, processes: int, load: Callable[[], Any]) -> None:
        self._load = load
        self._options = vars(gunicorn_config) | {
            "bind": f"fd://{descriptor}",
            "workers": processes,
            "logger_class": _Logger,
        }
        super().__init__()

    def load_config(self) -> None:
        for name in self._options.keys() & self.cfg.settings.keys():
            self.cfg.set(name, self._options[name])

    def load(self) -> Any:
        return self._load()


def _load() -> Any:
    from greed.wsgi import app

    return app


def main(descriptor: int, metrics_folder: str) -> None:
    settings = read_settings()
    configure_logs(settings.log_level)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_folder
    master, supervisor = os.getpid(), os.getppid()
    try:
        Server(descriptor, settings.api_processes, _load).run()
    finally:
        # The supervisor removes the folder, unless it has been killed.
        if os.getpid() == master and os.getppid() != supervisor:
            shutil.rmtree(metrics_folder, ignore_errors=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
