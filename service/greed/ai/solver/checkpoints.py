"""Saves each finished stage of a solve, so that a solve that was stopped can resume."""

from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np

from greed.ai.rolls import Floats
from greed.ai.solver.cycles import Problem
from greed.ai.solver.turns import Numbers


class Stage(NamedTuple):
    """The solution of all the cycles that have the same total `to_go`."""

    chances: Numbers  # (cycles, movers, players)
    residuals: Floats  # (unconverged cycles, 2): the regret and the swing of each.


class Checkpoints:
    """One file for each stage, in a folder that must exist.

    A file starts with a digest of its contents, the problem and the solver's source code. So a
    stage is reused only if this solve would compute the same one.
    """

    def __init__(self, folder: Path, problem: Problem) -> None:
        self._folder, self._origin = folder, sha256()
        for source in sorted(files(__package__).iterdir(), key=str):
            if source.name.endswith(".py"):
                self._origin.update(source.read_bytes())
        for given in problem._replace(chances=np.array(problem.chances.shape)):
            for part in given if isinstance(given, tuple) else [given]:
                self._origin.update(np.ascontiguousarray(part).data)

    def read(self, total: int) -> Stage | None:
        """Return the saved stage, or None if it is missing, damaged or from another solve."""
        try:
            file = BytesIO(self._path(total).read_bytes())
        except FileNotFoundError:
            return None
        size = self._origin.digest_size
        if file.read(size) != self._digest(total, file.getvalue()[size:]):
            return None
        return Stage._make(np.load(file) for _ in Stage._fields)

    def write(self, total: int, stage: Stage) -> None:
        file = BytesIO()
        for array in stage:
            np.save(file, array)
        self._path(total).write_bytes(self._digest(total, file.getvalue()) + file.getvalue())

    def _digest(self, total: int, arrays: bytes) -> bytes:
        digest = self._origin.copy()
        digest.update(total.to_bytes(4) + arrays)
        return digest.digest()

    def _path(self, total: int) -> Path:
        return self._folder / f"{total}.stage"
