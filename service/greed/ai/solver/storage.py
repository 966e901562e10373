"""Turns a full solution into a table for storing, and compares it with the shipped table."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from greed.ai.rolls import Floats
from greed.ai.solver.games import Solution
from greed.ai.solver.turns import Numbers
from greed.ai.tables import Table, Variant, shipped
from greed.ai.tables.four_seats import CERTAIN, FOUR_SEATS, Compressed, FourSeats, four_seats

# For four seats: the rank of the decomposition, and the largest error left uncorrected.
_MAIN_PHASE_RANK, _MAIN_PHASE_TOLERANCE = 24, 8e-4
_FINAL_ROUND_RANK, _FINAL_ROUND_TOLERANCE = 16, 5e-4


def table_of(solved: Solution) -> Table | FourSeats:
    chances, final_round = solved.main_phase.chances, solved.final_round
    if chances.shape[-1] < FOUR_SEATS.seats:
        return Table.of(chances, final_round)
    return FourSeats(
        compress(chances, _MAIN_PHASE_RANK, _MAIN_PHASE_TOLERANCE),
        compress(final_round, _FINAL_ROUND_RANK, _FINAL_ROUND_TOLERANCE),
    )


def difference_from_shipped(variant: Variant, chances: Numbers, final_round: Numbers) -> float:
    """Return the largest difference in any chance, over the main phase and the final round."""
    if variant == FOUR_SEATS:
        pairs = zip(four_seats(), (chances, final_round), strict=True)
        by_slice = (part for old, fresh in pairs for part in errors(old.chances, fresh))
        return max(float(part.max()) for part in by_slice)
    table = shipped(variant)
    positions = (slice(len(chances)),) * variant.seats
    leads = (slice(min(len(final_round), len(table.final_round))),) * (variant.seats - 1)
    return max(
        float(abs(chances - table.chances(positions)).max()),
        float(abs(final_round[leads][..., 1:] - table.final_round[leads]).max()),
    )


def compress(chances: Numbers, rank: int, tolerance: float) -> Compressed:
    """Compress a full table, so that no chance is off by more than `tolerance`."""
    rank, by_seat = min(rank, len(chances)), np.moveaxis(chances, -1, 0)
    cores, factors = zip(*(_decompose(each, rank) for each in by_seat), strict=True)
    end = np.array([by_seat[0].size], np.int32)
    uncorrected = Compressed(
        np.array(cores, np.float32),
        np.ascontiguousarray(np.swapaxes(factors, 0, 1), np.float32),
        end,
        np.empty((0, len(by_seat)), np.uint16),
    )
    wrong = np.flatnonzero([part > tolerance for part in errors(uncorrected.chances, chances)])
    right = chances.reshape(-1, len(by_seat))[wrong]
    return uncorrected._replace(
        corrected=np.append(wrong.astype(np.int32), end),
        corrections=np.rint(right * CERTAIN).astype(np.uint16),
    )


def errors(look_up: Callable[[Any], Floats], chances: Numbers) -> Iterator[Floats]:
    """Yield the largest error of `look_up` at each position of the full table `chances`.

    It yields one slice of the first axis at a time, to bound the memory used.
    """
    others = np.ix_(*[np.arange(len(chances))] * (chances.ndim - 2))
    for first, part in enumerate(chances):
        yield abs(look_up((first, *others)) - part).max(axis=-1)


def _decompose(chances: Numbers, rank: int) -> tuple[Floats, list[Floats]]:
    """Return a Tucker decomposition of the square roots: a flat core, and a factor for each axis.

    The method is the sequentially truncated higher-order SVD. Each pass shrinks the first axis to
    `rank`, and moves it to the end.
    """
    core, factors = np.sqrt(chances, dtype=np.float64), []
    for _ in range(chances.ndim):
        unfolded = core.reshape(len(chances), -1)
        factors.append(np.linalg.eigh(unfolded @ unfolded.T).eigenvectors[:, -rank:])
        core = unfolded.T @ factors[-1]
    return core.ravel(), factors
