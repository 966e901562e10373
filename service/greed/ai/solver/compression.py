"""Makes a `Compressed` table from a full one."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from greed.ai.solver.turns import Numbers
from greed.ai.tables.compressed import CERTAIN, Compressed
from greed.ai.throws import Floats


def compress(chances: Numbers, rank: int, tolerance: float) -> Compressed:
    """No chance in the result is further than `tolerance` from its original."""
    rank, by_seat = min(rank, len(chances)), np.moveaxis(chances, -1, 0)
    cores, factors = zip(*(_decompose(each, rank) for each in by_seat), strict=True)
    end = np.array([by_seat[0].size], np.int32)
    plain = Compressed(
        np.array(cores, np.float32),
        np.ascontiguousarray(np.swapaxes(factors, 0, 1), np.float32),
        end,
        np.empty((0, len(by_seat)), np.uint16),
    )
    wrong = np.flatnonzero([slab > tolerance for slab in errors(plain.chances, chances)])
    right = chances.reshape(-1, len(by_seat))[wrong]
    return plain._replace(
        corrected=np.append(wrong.astype(np.int32), end),
        corrections=np.rint(right * CERTAIN).astype(np.uint16),
    )


def errors(look_up: Callable[[Any], Floats], chances: Numbers) -> Iterator[Floats]:
    """The largest error at each position, a slab at a time to bound the memory."""
    others = np.ix_(*[np.arange(len(chances))] * (chances.ndim - 2))
    for first, slab in enumerate(chances):
        yield abs(look_up((first, *others)) - slab).max(axis=-1)


def _decompose(chances: Numbers, rank: int) -> tuple[Floats, list[Floats]]:
    """A sequentially truncated higher-order SVD. Each step moves the axis that it shrinks last."""
    core, factors = np.sqrt(chances, dtype=np.float64), []
    for _ in range(chances.ndim):
        unfolded = core.reshape(len(chances), -1)
        factors.append(np.linalg.eigh(unfolded @ unfolded.T).eigenvectors[:, -rank:])
        core = unfolded.T @ factors[-1]
    return core.ravel(), factors
