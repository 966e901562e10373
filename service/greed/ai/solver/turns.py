"""Compiled backward induction over several turns at once, one in each SIMD lane.

It computes what `ai.turn.solve_turn` does, and also follows the other players' chances. `simd`
describes the cells that it works on.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from greed.ai.rolls import Floats, RollTable
from greed.ai.solver.simd import (
    BUST,
    CHANNELS,
    OWN,
    VECTOR_BYTES,
    better,
    load,
    multiply_add,
    store,
)

F = TypeVar("F", bound=Callable[..., object])
Numbers = NDArray[Any]  # Of float32 or float64.

# Indexes into an array of cells: a cell of zeros, the outcome of a bust, and the start of the grid.
_NOTHING, IF_BUST, GRID = 0, 1, 2


def compiled(function: F) -> F:
    return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


@compiled
def solve_turns(rolls: RollTable, banks: Floats, if_bust: Floats) -> Floats:
    """Return every player's chance in each turn, by turn points, with all the dice to roll.

    `banks` has the chances after each bank. It has shape (turns, points, players), as does the
    result. `if_bust` has shape (turns, players). Player 0 is the mover, and maximises their own
    chance.
    """
    turns, rows, players = banks.shape
    dice, cells = len(rolls.bust), new_cells(rolls, rows, banks)
    lanes, chances = cells.shape[2], np.empty_like(banks)
    for first in range(0, turns, lanes):
        for turn in range(first, min(first + lanes, turns)):
            cells[IF_BUST, OWN, turn - first] = if_bust[turn, OWN]
            for points in range(rows):
                cells[GRID + points * dice, BUST, turn - first] = 0
                for player in range(players):
                    cells[GRID + points * dice, player, turn - first] = banks[turn, points, player]
        solve_lanes(rolls, cells, rows, min(lanes, turns - first))
        for turn in range(first, min(first + lanes, turns)):
            for points in range(rows):
                cell = cells[GRID + points * dice + dice - 1, :, turn - first]
                for player in range(players):
                    by_bust = 0 if player == OWN else cell[BUST] * if_bust[turn, player]
                    chances[turn, points, player] = cell[player] + by_bust
    return chances


@compiled
def new_cells(rolls: RollTable, rows: int, like: Numbers) -> Numbers:
    """Return the cells for a grid with this many rows, in the precision of `like`."""
    count = GRID + rows * len(rolls.bust)
    cells = np.zeros((count, CHANNELS, VECTOR_BYTES // like.itemsize), like.dtype)
    cells[IF_BUST, BUST] = 1
    return cells


@compiled
def sure_bank(rolls: RollTable, if_bust: float) -> float:
    """Return the chance above which banking beats even a roll that wins whenever it scores."""
    return float(1 - rolls.bust.min() * (1 - if_bust))


@compiled
def solve_lanes(rolls: RollTable, cells: Numbers, rows: int, lanes: int) -> None:
    """Fill in the grid with the outcome of best play from each state, in the first `lanes` lanes.

    On entry, the first cell of each row must hold the outcome of banking there.
    """
    # From row `end` on, every lane is sure to bank. A forced roll is solved in every row.
    dice, end = len(rolls.bust), rows - rolls.most_points if rolls.hot_risk else 1
    for lane in range(lanes):
        sure = sure_bank(rolls, cells[IF_BUST, OWN, lane])
        for points in range(rows - rolls.most_points, end, -1):
            if cells[GRID + (points - 1) * dice, OWN, lane] < sure:
                end = points
                break
    for row in range(GRID + end * dice, GRID + rows * dice, dice):
        for left in range(1, dice):
            store(cells, row + left, load(cells, row))
        if rolls.hot_risk:  # `ai.turn.stopping_values` explains this.
            hot = multiply_add(load(cells, _NOTHING), 1 - rolls.hot_risk, load(cells, row))
            store(cells, row + dice - 1, multiply_add(hot, rolls.hot_risk, load(cells, IF_BUST)))

    # Unsigned indices spare the loop Numba's test for negative ones.
    first_class = rolls.first_class.astype(np.uint32)
    first_choice, jump = rolls.first_choice.astype(np.uint32), rolls.jump.astype(np.uint32)
    for row in range(GRID + (end - 1) * dice, GRID - 1, -dice):
        banked, ahead = load(cells, row), cells[row:]
        for left in range(dice):
            rolled = multiply_add(load(cells, _NOTHING), rolls.bust[left], load(cells, IF_BUST))
            for kind in range(first_class[left], first_class[left + 1]):
                best = load(ahead, jump[first_choice[kind]])
                for choice in range(np.uint32(first_choice[kind] + 1), first_choice[kind + 1]):
                    best = better(best, load(ahead, jump[choice]))
                rolled = multiply_add(rolled, rolls.chance[kind], best)
            forced = rolls.hot_risk > 0 and left == dice - 1
            store(cells, row + left, rolled if forced else better(banked, rolled))
