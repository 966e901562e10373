"""The race to the target, solved backwards from its end on every core."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from greed.ai.chase import LEAST_OVERSHOOT
from greed.ai.solver.checkpoints import Checkpoints, Stage
from greed.ai.solver.cycles import Course, settle
from greed.ai.solver.turns import Numbers
from greed.ai.throws import Ints, Throws

Report = Callable[[int, int], None]  # Work done, and work in all.

_LARGEST_BATCH = 2048
_TOLERANCES = {"float64": (1e-7, 1e-13), "float32": (4e-4, 1e-6)}


@dataclass(frozen=True, slots=True)
class Race:
    """`chances` has an axis of points to go, less one, for each seat, then one of seats.

    Both run from the seat about to start a turn. `regret` and `swing` are the worst of the
    unsettled cycles: what a player could still gain, and how far that would move anyone's chance.
    """

    chances: Numbers
    cycles: int
    unsettled: int
    regret: float
    swing: float


def solve_race(
    throws: Throws,
    ending: Numbers,
    target: int,
    report: Report | None = None,
    least_bank: Ints | None = None,
    overshoot: int = LEAST_OVERSHOOT,
    stages: Path | None = None,
) -> Race:
    """`ending` gives the chances once a player banks the target, by their lead over each other.

    The race is solved at its precision. `least_bank` is by points to go, less one. Finished
    stages are kept in the folder `stages`, and those found there are not solved again.
    """
    seats = ending.shape[-1]
    chances = np.zeros((*[target] * seats, seats), ending.dtype)
    course = Course(
        throws,
        np.ones(target, np.intp) if least_bank is None else least_bank,
        overshoot,
        ending.reshape(-1, seats),
        len(ending) - 1,
        chances.reshape(-1, seats),
        *_TOLERANCES[ending.dtype.name],
    )
    checkpoints = Checkpoints(stages, course) if stages else None
    count, leftovers = 0, []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for total, cycles in enumerate(_cycles_by_total(seats, target)):
            stage = checkpoints.read(total) if checkpoints else None
            if stage is None:
                stage = _solve_stage(course, cycles, pool)
                if checkpoints:
                    checkpoints.write(total, stage)
            for mover in range(seats):
                order = np.roll(np.arange(seats), -mover)
                chances[tuple(cycles.T[order])] = stage.chances[:, mover, order]
            count += len(cycles)
            leftovers.append(stage.leftover)
            if report:
                report(min(count * seats, len(course.chances)), len(course.chances))
    leftover = np.concatenate(leftovers)
    return Race(chances, count, len(leftover), *leftover.max(axis=0, initial=0).tolist())


def _solve_stage(course: Course, cycles: Ints, pool: ThreadPoolExecutor) -> Stage:
    """Scores never fall, so cycles with the same total to go do not depend on each other."""
    batches = np.array_split(cycles, max(os.cpu_count() or 1, len(cycles) // _LARGEST_BATCH))
    settled = pool.map(partial(settle, course), batches)
    chances, by_mover = map(np.concatenate, zip(*settled, strict=True))
    leftover = by_mover.max(axis=1)
    return Stage(chances.astype(course.chances.dtype), leftover[leftover[:, 1] > 0])


def _cycles_by_total(seats: int, target: int) -> Iterator[Ints]:
    """One position of each set of rotations, for each total to go from the least up."""
    shape = (target,) * seats
    others = np.indices(shape[1:]).reshape(seats - 1, -1)
    others = others[:, others[0] == others.min(axis=0)]
    their_total = others.sum(axis=0)
    for total in range(seats * (target - 1) + 1):
        last = total - their_total
        fits = (others[0] <= last) & (last < target)
        to_go = np.vstack([others[:, fits], last[fits]])
        turned = [np.ravel_multi_index(tuple(np.roll(to_go, n, 0)), shape) for n in range(seats)]
        yield np.ascontiguousarray(to_go.T[turned[0] == np.min(turned, axis=0)])
