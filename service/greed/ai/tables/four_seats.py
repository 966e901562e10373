"""The four-seat tables. Axes are as in a `Solution`, and the last holds every seat's chance."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from greed.ai.tables import Recipe, save_arrays
from greed.ai.tables.compressed import Compressed

FOUR_SEATS = Recipe(4)


class FourSeats(NamedTuple):
    race: Compressed
    ending: Compressed

    def save(self, path: Path, recipe: Recipe) -> None:
        arrays = {
            f"{name}_{part}": array
            for name, table in self._asdict().items()
            for part, array in table._asdict().items()
        }
        save_arrays(path, recipe, arrays)

    @classmethod
    def read(cls, path: Traversable) -> "FourSeats":
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return cls._make(
                Compressed._make(arrays[f"{name}_{part}"] for part in Compressed._fields)
                for name in cls._fields
            )


@cache
def four_seats() -> FourSeats:
    return FourSeats.read(files(__package__) / f"{FOUR_SEATS.name}.npz")
