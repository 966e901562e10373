"""Solves the positions that have the same scores, and differ only in whose turn it is.

Busts pass the turn round the table with no score changing, so these positions form a cycle, in
which each depends on the next. A cycle is given as each player's `to_go`. Its solution has shape
(movers, players): every player's chance, for each player who might be on turn. Here both axes keep
the cycle's own order of players.
"""

from typing import NamedTuple

import numpy as np

from greed.ai.rolls import Floats, Ints, RollTable
from greed.ai.solver.simd import BUST, OWN
from greed.ai.solver.turns import (
    GRID,
    IF_BUST,
    Numbers,
    compiled,
    new_cells,
    solve_lanes,
    sure_bank,
)
from greed.ai.turn import NO_BANK

_PLAIN_ITERATIONS = 12  # In these, a best response replaces the one before.
_AVERAGED_ITERATIONS = 100  # In these, it is averaged with those before.


class Problem(NamedTuple):
    """The inputs and the solution so far, in a form that Numba accepts. Points are in steps."""

    rolls: RollTable
    least_bank: Ints  # (target,): the smallest bank allowed, by the mover's `to_go`.
    overshoot: int  # As in `TurnReach`.
    final_round: Numbers  # (sets of leads, players): the table, with its axes of leads flattened.
    longest_lead: int  # Any longer lead is looked up as this one.
    chances: Numbers  # (positions, players): the main phase, with its axes of `to_go` flattened.
    # A best response is computed again if the mover's chance after a bust has changed by more than
    # these allow.
    relative_tolerance: float
    absolute_tolerance: float


@compiled
def solve_cycles(problem: Problem, cycles: Ints) -> tuple[Floats, Floats]:
    """Solve cycles, given with shape (cycles, players), by iterating best responses.

    Each mover in turn plays their best response to the others, until no response would change. With
    three or more players that may never happen, so late responses are averaged into a mixed
    strategy. Every position with a smaller total `to_go` must be solved already.

    Return the chances, (cycles, movers, players), and the residuals, (cycles, movers, 2). The
    residuals are 0 if a cycle converged. Otherwise they are the regret and the swing of the mover's
    last response: what it gained the mover, and the most that it changed anyone's chance.
    """
    count, seats = cycles.shape
    chances, residuals = _initial_guess(problem, cycles), np.zeros((count, seats, 2))
    turns = np.zeros((count, seats, seats + 1))  # Each mover's row from `_best_responses`.
    assumed = np.full((count, seats), np.inf)  # The chance after a bust that each row assumed.
    for iteration in range(_PLAIN_ITERATIONS + _AVERAGED_ITERATIONS):
        weight, converged = 1 / max(1, iteration - _PLAIN_ITERATIONS + 2), True
        for mover in range(seats - 1, -1, -1):
            if_bust = chances[:, (mover + 1) % seats]
            stale = _stale(problem, if_bust[:, mover], assumed[:, mover])
            responses = _best_responses(problem, cycles, stale, mover, if_bust[:, mover])
            for row, at in enumerate(stale):
                converged, assumed[at, mover], swing = False, if_bust[at, mover], 0.0
                for part in range(seats + 1):
                    turns[at, mover, part] += weight * (
                        responses[row, part] - turns[at, mover, part]
                    )
                for player in range(seats):
                    chance = responses[row, player] + responses[row, seats] * if_bust[at, player]
                    change = chance - chances[at, mover, player]
                    chances[at, mover, player], swing = chance, max(swing, abs(change))
                    if weight < 1 and player == mover:
                        residuals[at, mover, 0] = change
                if weight < 1:
                    # An average changes so slowly that it would look converged, so force the
                    # previous mover to respond again, up to the last iteration.
                    residuals[at, mover, 1], assumed[at, mover - 1] = swing, np.inf
                if iteration or mover == 0:
                    _sum_series(turns[at], chances[at])
        if converged:
            break
    return chances, residuals


@compiled
def _stale(problem: Problem, if_bust: Floats, assumed: Floats) -> Ints:
    """Return the indexes of the cycles whose chance after a bust is no longer the one assumed."""
    stale, count = np.empty(len(if_bust), np.intp), 0
    for at, chance in enumerate(if_bust):
        slack = problem.relative_tolerance * min(chance, 1 - chance) + problem.absolute_tolerance
        if abs(chance - assumed[at]) > slack:
            stale[count] = at
            count += 1
    return stale[:count]


@compiled
def _initial_guess(problem: Problem, cycles: Ints) -> Floats:
    """Extrapolate the chances from solved neighbours, with shape (cycles, movers, players).

    It assumes that the mixed finite difference of the chances is 0, along the scores of up to three
    players who have most to go. The guess is usually so close that each mover responds only once.
    """
    count, seats = cycles.shape
    size, chances = len(problem.least_bank), np.zeros((count, seats, seats))
    for at in range(count):
        to_go, least = cycles[at], 0
        for player in range(seats):
            least = player if to_go[player] < to_go[least] else least
        along = 0  # A bit mask of the players to extrapolate along.
        for player in range(seats):
            along |= (to_go[player] > 0 and (seats <= 3 or player != least)) << player
        nearer = along  # Each subset of them in turn is moved one step nearer the target.
        while nearer:
            for mover in range(seats):
                position, sign = 0, -1
                for player in range(mover - seats, mover):
                    step = nearer >> player % seats & 1
                    position, sign = position * size + to_go[player] - step, sign * (1 - 2 * step)
                for after in range(seats):
                    guess = sign * problem.chances[position, after]
                    chances[at, mover, mover + after - seats] += guess
            nearer = nearer - 1 & along
    return chances.clip(0, 1)


@compiled
def _best_responses(
    problem: Problem, cycles: Ints, chosen: Ints, mover: int, if_bust: Floats
) -> Floats:
    """Solve the mover's turn in the `chosen` cycles. The result has shape (chosen, players + 1).

    A row holds, for each player, the chance that the mover banks and that player goes on to win.
    Its last entry is the chance of a bust. `if_bust` is the mover's chance after a bust, by cycle.
    """
    rolls, seats = problem.rolls, cycles.shape[1]
    most_rows = len(problem.least_bank) + problem.overshoot + rolls.most_points
    cells = new_cells(rolls, most_rows if len(chosen) else 0, problem.chances)
    responses = np.empty((len(chosen), seats + 1))
    for first in range(0, len(chosen), cells.shape[2]):
        batch, rows = chosen[first : first + cells.shape[2]], 0
        for at in batch:
            rows = max(rows, _farthest(problem, cycles[at], mover, if_bust[at]) + rolls.most_points)
        for lane, at in enumerate(batch):
            cells[IF_BUST, OWN, lane] = if_bust[at]
            _fill_banks(problem, cycles[at], mover, cells, lane, rows)
        solve_lanes(rolls, cells, rows, len(batch))
        start = cells[GRID + len(rolls.bust) - 1]
        for lane, at in enumerate(batch):
            for after in range(seats):
                responses[first + lane, (mover + after) % seats] = start[after, lane]
            responses[first + lane, mover] -= min(start[BUST, lane] * if_bust[at], start[OWN, lane])
            responses[first + lane, seats] = start[BUST, lane]
    return responses


@compiled
def _farthest(problem: Problem, to_go: Ints, mover: int, if_bust: float) -> int:
    """Return turn points from which the mover always banks, which bounds the grid.

    Past the target a larger bank is never worse, so the first bank that is surely best will do.
    """
    own, sure = int(to_go[mover]), sure_bank(problem.rolls, if_bust)
    least = max(own + 1, problem.least_bank[own])
    if problem.rolls.hot_risk:  # No bank is sure, because hot dice cannot be banked.
        return own + problem.overshoot
    for points in range(least, own + problem.overshoot, 4):
        if problem.final_round[_final_round_row(problem, to_go, mover, points), OWN] >= sure:
            return points
    return own + problem.overshoot


@compiled
def _fill_banks(
    problem: Problem, to_go: Ints, mover: int, cells: Numbers, lane: int, rows: int
) -> None:
    """Write the outcome of banking into the first cell of each row, in one lane."""
    size, seats, dice = len(problem.least_bank), len(to_go), len(problem.rolls.bust)
    others, own = 0, to_go[mover]
    for after in range(1, seats):
        others = others * size + to_go[(mover + after) % seats]
    for points in range(1, own + 1):
        at = others * size + own - points
        for after in range(seats):
            cells[GRID + points * dice, after, lane] = problem.chances[at, after - 1]
    for points in range(own + 1, rows):
        at = _final_round_row(problem, to_go, mover, points)
        for after in range(seats):
            cells[GRID + points * dice, after, lane] = problem.final_round[at, after]
    for points in range(rows):
        cells[GRID + points * dice, BUST, lane] = 0
    for points in range(problem.least_bank[own]):
        cells[GRID + points * dice, OWN, lane] = NO_BANK


@compiled
def _final_round_row(problem: Problem, to_go: Ints, mover: int, points: int) -> int:
    """Return the row of `problem.final_round` for a bank of `points` that reaches the target."""
    at = 0
    for chaser in range(mover + 1 - len(to_go), mover):
        # If the smallest bank allowed exceeds the lead, the chaser must score that instead.
        lead = max(to_go[chaser] + points - to_go[mover], problem.least_bank[to_go[chaser]] - 1)
        at = at * (problem.longest_lead + 1) + min(lead, problem.longest_lead)
    return at


@compiled
def _sum_series(turns: Floats, chances: Floats) -> None:
    """Set one cycle's `chances` from its movers' `turns`.

    Everyone may bust any number of times before someone banks, which gives a geometric series.
    """
    seats = len(turns)
    for first in range(seats):
        for player in range(seats):
            total, all_bust = 0.0, 1.0
            for mover in range(first - seats, first):
                total += all_bust * turns[mover, player]
                all_bust *= turns[mover, seats]
            chances[first, player] = total / (1 - all_bust)
