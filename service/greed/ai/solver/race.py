"""The race to the target, solved backwards from its end on every core."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from greed.ai.chase import LEAST_OVERSHOOT
from greed.ai.solver.kernels import settle_cycles
from greed.ai.throws import Floats, Ints, Throws

Report = Callable[[int, int], None]  # Work done, and work in all.

_BATCH = 32


@dataclass(frozen=True, slots=True)
class Race:
    """`chances` has an axis of points to go, less one, for each seat, then one of seats.

    Both run from the seat about to start a turn. `regret` and `swing` are the worst of the
    unsettled cycles: what a player could still gain, and how far that would move anyone's chance.
    """

    chances: Floats
    cycles: int
    unsettled: int
    regret: float
    swing: float


def solve_race(
    throws: Throws,
    ending: Floats,
    target: int,
    report: Report | None = None,
    least_bank: Ints | None = None,
    overshoot: int = LEAST_OVERSHOOT,
) -> Race:
    """`ending` gives the chances once a player banks the target, by their lead over each other.

    `least_bank` is by points to go, less one.
    """
    seats = ending.shape[-1]
    if least_bank is None:
        least_bank = np.ones(target, np.intp)
    cycles = _cycles(seats, target)
    chances = np.zeros((target**seats, seats))
    leftover = np.zeros((len(cycles), 2))

    def settle(end: int, start: int) -> None:
        batch = slice(start, min(start + _BATCH, end))
        flat_ending, longest = ending.reshape(-1, seats), len(ending) - 1
        settle_cycles(
            throws,
            cycles[batch],
            least_bank,
            overshoot,
            flat_ending,
            longest,
            chances,
            leftover[batch],
        )

    # Scores never fall, so cycles with the same total to go do not depend on each other.
    done = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for end in np.cumsum(np.bincount(cycles.sum(axis=1))).tolist():
            list(pool.map(partial(settle, end), range(done, end, _BATCH)))
            done = end
            if report:
                report(done, len(cycles))
    regret, swing = leftover.max(axis=0).tolist()
    unsettled = int(np.count_nonzero(leftover[:, 1]))
    return Race(chances.reshape(*[target] * seats, seats), len(cycles), unsettled, regret, swing)


def _cycles(seats: int, target: int) -> Ints:
    """One position of each set of rotations, by rising total."""
    shape = (target,) * seats
    to_go = np.indices(shape).reshape(seats, -1)
    rotations = [np.ravel_multi_index(tuple(np.roll(to_go, n, 0)), shape) for n in range(seats)]
    firsts = to_go.T[rotations[0] == np.min(rotations, axis=0)]
    return np.ascontiguousarray(firsts[np.argsort(firsts.sum(axis=1), kind="stable")])
