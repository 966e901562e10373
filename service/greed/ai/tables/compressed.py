"""A table too large to ship whole, kept as a Tucker decomposition and a list of corrections."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from greed.ai.throws import Floats

CERTAIN = np.iinfo(np.uint16).max


class Compressed(NamedTuple):
    """What is decomposed is the square root of each seat's chance, since that has low rank."""

    core: NDArray[np.float32]  # By seat, then flat over an axis of ranks for each of the table's.
    factors: NDArray[np.float32]  # By the table's axis, seat, place on that axis, and rank.
    corrected: NDArray[Any]  # Rising flat indices of the table. The last is past its end.
    corrections: NDArray[np.uint16]  # For each of those, each seat's chance out of CERTAIN.

    @property
    def size(self) -> int:
        return int(self.factors.shape[2])

    def chances(self, index: Sequence[ArrayLike]) -> Floats:
        """Each seat's chance, on the last axis. The index broadcasts, as one of NumPy's does."""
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
