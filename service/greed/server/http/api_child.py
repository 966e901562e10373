"""The API as a child of the supervisor."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from greed.server.children import RUN_MODULE, Child


class ApiChild(Child):
    """Runs `api_process.py`, with a new temporary folder for its metrics at each start."""

    def __init__(self, listener: int, environ: Mapping[str, str]) -> None:
        self._program = [*RUN_MODULE, "greed.server.http.api_process", str(listener)]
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
