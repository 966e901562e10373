"""The API as a child of `greed serve`: gunicorn and gevent, on a socket that it inherits."""

import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from greed.server import gunicorn_config
from greed.server.children import RUN_MODULE, Child
from greed.settings import read_settings
from greed.support.logs import configure_logs


class ApiChild(Child):
    """Runs this module, with a new temporary folder for its metrics at each start."""

    def __init__(self, listener: int, environ: Mapping[str, str]) -> None:
        self._program = [*RUN_MODULE, __name__, str(listener)]
        super().__init__("api", self._program, environ, [listener])

    def start(self) -> None:
        self.remove_folder()
        Path(tempfile.gettempdir()).mkdir(mode=0o700, parents=True, exist_ok=True)
        folder = tempfile.mkdtemp(prefix="greed-")
        self.needs = Path(folder) / "in-use"
        self.needs.touch()
        self.command = [*self._program, folder]
        super().start()

    def remove_folder(self) -> None:
        if self.needs:
            shutil.rmtree(self.needs.parent, ignore_errors=True)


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
    from greed.server.app import load_app

    return load_app(check_store=False)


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
