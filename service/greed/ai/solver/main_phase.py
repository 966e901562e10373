"""Solves the main phase stage by stage, backwards from the target, on every core."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from greed.ai.rolls import Ints, RollTable
from greed.ai.solver.checkpoints import Checkpoints, Stage
from greed.ai.solver.cycles import Problem, solve_cycles
from greed.ai.solver.turns import Numbers
from greed.ai.turn import LEAST_OVERSHOOT

OnProgress = Callable[[int, int], None]  # Called with the positions solved, and their total.

_LARGEST_BATCH = 2048
# The relative and absolute tolerances of a `Problem`, by precision.
_TOLERANCES = {"float64": (1e-7, 1e-13), "float32": (4e-4, 1e-6)}


@dataclass(frozen=True, slots=True)
class MainPhase:
    """The chances at the start of every turn, and how well the cycles converged.

    `chances` has one axis of `to_go` for each player, and a last axis of the players' chances. Both
    run from the player about to start a turn. Over the cycles that did not converge, `regret` is
    the most that a player could still gain, and `swing` is the most that this would change anyone's
    chance.
    """

    chances: Numbers
    cycles: int
    unconverged: int
    regret: float
    swing: float


def solve_main_phase(
    rolls: RollTable,
    final_round: Numbers,
    target: int,
    on_progress: OnProgress | None = None,
    least_bank: Ints | None = None,
    overshoot: int = LEAST_OVERSHOOT,
    checkpoint_folder: Path | None = None,
) -> MainPhase:
    """Solve the main phase for a `target` in steps, in the precision of the `final_round` table.

    `least_bank` and `overshoot` are as in `Problem`. Finished stages are saved in
    `checkpoint_folder`, and those found there are not solved again.
    """
    seats = final_round.shape[-1]
    chances = np.zeros((*[target] * seats, seats), final_round.dtype)
    problem = Problem(
        rolls,
        np.ones(target, np.intp) if least_bank is None else least_bank,
        overshoot,
        final_round.reshape(-1, seats),
        len(final_round) - 1,
        chances.reshape(-1, seats),
        *_TOLERANCES[final_round.dtype.name],
    )
    checkpoints = Checkpoints(checkpoint_folder, problem) if checkpoint_folder else None
    count, by_stage = 0, []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for total, cycles in enumerate(_cycles_by_total(seats, target)):
            stage = checkpoints.read(total) if checkpoints else None
            if stage is None:
                stage = _solve_stage(problem, cycles, pool)
                if checkpoints:
                    checkpoints.write(total, stage)
            for mover in range(seats):
                order = np.roll(np.arange(seats), -mover)
                chances[tuple(cycles.T[order])] = stage.chances[:, mover, order]
            count += len(cycles)
            by_stage.append(stage.residuals)
            if on_progress:
                on_progress(min(count * seats, len(problem.chances)), len(problem.chances))
    residuals = np.concatenate(by_stage)
    return MainPhase(chances, count, len(residuals), *residuals.max(axis=0, initial=0).tolist())


def _solve_stage(problem: Problem, cycles: Ints, pool: ThreadPoolExecutor) -> Stage:
    """Solve one stage in parallel. Its cycles have the same total, so none depends on another."""
    batches = np.array_split(cycles, max(os.cpu_count() or 1, len(cycles) // _LARGEST_BATCH))
    solved = pool.map(partial(solve_cycles, problem), batches)
    chances, by_mover = map(np.concatenate, zip(*solved, strict=True))
    residuals = by_mover.max(axis=1)
    return Stage(chances.astype(problem.chances.dtype), residuals[residuals[:, 1] > 0])


def _cycles_by_total(seats: int, target: int) -> Iterator[Ints]:
    """Yield each stage's cycles, with shape (cycles, players), from the smallest total `to_go` up.

    The rotations of a position are the same cycle, so only the first in index order is given.
    """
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
