"""The four-seat tables, which are stored compressed.

In full, the main phase has 100 million positions and takes 1.6 GB. But the square root of one
player's chance, as a tensor over the four scores, has low rank. So each player's tensor is stored
as a Tucker decomposition: a small core tensor, and a factor matrix for each axis. The few positions
at which that is too far off are listed with their true chances. `solver.storage` does the
compressing.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from greed.ai.rolls import Floats
from greed.ai.tables import Variant, save_arrays

CERTAIN = np.iinfo(np.uint16).max  # A chance of 1, in `Compressed.corrections`.
FOUR_SEATS = Variant(4)
_STORED_NAMES = ("race", "ending")  # What the file calls the fields of `FourSeats`.


class Compressed(NamedTuple):
    """A table with several axes of equal `size`, and a chance for each player at each position."""

    core: NDArray[np.float32]  # (players, rank ** axes)
    factors: NDArray[np.float32]  # (axes, players, size, rank)
    corrected: NDArray[Any]  # (corrections + 1,): sorted flat indexes, then one past the table.
    corrections: NDArray[np.uint16]  # (corrections, players): the true chances at those indexes.

    @property
    def size(self) -> int:
        return int(self.factors.shape[2])

    def chances(self, index: Sequence[ArrayLike]) -> Floats:
        """Return the players' chances, on the last axis.

        `index` has an integer or an array for each axis, and they broadcast as in NumPy's indexing.
        """
        axes, seats, size, rank = self.factors.shape
        places = [np.atleast_1d(at) for at in index]
        flat = np.ravel_multi_index(places, (size,) * axes)
        roots = self.core.reshape(seats, *[1] * flat.ndim, -1)
        for factor, at in zip(self.factors, places, strict=True):
            rows = factor[:, np.array(at, ndmin=flat.ndim), None]
            roots = (rows @ roots.reshape(*roots.shape[:-1], rank, -1))[..., 0, :]
        weights = np.moveaxis(roots[..., 0], 0, -1).astype(np.float64, order="C") ** 2
        found = self.corrected.searchsorted(flat.astype(self.corrected.dtype))
        listed = self.corrected[found] == flat
        weights[listed] = self.corrections[found[listed]]
        chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
        return chances


class FourSeats(NamedTuple):
    """The axes are those of a `Table`, but a look-up gives the chances of all four players."""

    main_phase: Compressed
    final_round: Compressed

    def save(self, path: Path, variant: Variant) -> None:
        arrays = {
            f"{name}_{part}": array
            for name, table in zip(_STORED_NAMES, self, strict=True)
            for part, array in table._asdict().items()
        }
        save_arrays(path, variant, arrays)

    @classmethod
    def read(cls, path: Traversable) -> "FourSeats":
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            return cls._make(
                Compressed._make(arrays[f"{name}_{part}"] for part in Compressed._fields)
                for name in _STORED_NAMES
            )


@cache
def four_seats() -> FourSeats:
    return FourSeats.read(files(__package__) / f"{FOUR_SEATS.name}.npz")
