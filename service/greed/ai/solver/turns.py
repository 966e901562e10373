"""Turns worked out backwards, several at once. They know dice only as `Throws`."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from greed.ai.solver.cells import BUST, CHANNELS, OWN, VECTOR_BYTES, better, load, plus_share, store
from greed.ai.throws import Floats, Throws

F = TypeVar("F", bound=Callable[..., object])
Numbers = NDArray[Any]  # Of either precision.

# The grid of a turn, by points and dice left less one, follows these two cells.
_NOTHING, IF_BUST, GRID = 0, 1, 2


def compiled(function: F) -> F:
    return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


@compiled
def best_turns(throws: Throws, banks: Floats, if_bust: Floats) -> Floats:
    """Every player's chance in each turn, with so many points in hand and all the dice to throw.

    `banks` is by turn, points and player, and so is the result. `if_bust` is by turn and player.
    The mover is the first player.
    """
    turns, rows, players = banks.shape
    dice, cells = len(throws.bust), new_cells(throws, rows, banks)
    lanes, chances = cells.shape[2], np.empty_like(banks)
    for first in range(0, turns, lanes):
        for turn in range(first, min(first + lanes, turns)):
            cells[IF_BUST, OWN, turn - first] = if_bust[turn, OWN]
            for points in range(rows):
                cells[GRID + points * dice, BUST, turn - first] = 0
                for player in range(players):
                    cells[GRID + points * dice, player, turn - first] = banks[turn, points, player]
        work_back_abreast(throws, cells, rows, min(lanes, turns - first))
        for turn in range(first, min(first + lanes, turns)):
            for points in range(rows):
                cell = cells[GRID + points * dice + dice - 1, :, turn - first]
                for player in range(players):
                    by_bust = 0 if player == OWN else cell[BUST] * if_bust[turn, player]
                    chances[turn, points, player] = cell[player] + by_bust
    return chances


@compiled
def new_cells(throws: Throws, rows: int, like: Numbers) -> Numbers:
    count = GRID + rows * len(throws.bust)
    cells = np.zeros((count, CHANNELS, VECTOR_BYTES // like.itemsize), like.dtype)
    cells[IF_BUST, BUST] = 1
    return cells


@compiled
def sure_bank(throws: Throws, if_bust: float) -> float:
    """A bank that is worth this much beats even a roll that wins whenever it scores."""
    return float(1 - throws.bust.min() * (1 - if_bust))


@compiled
def work_back_abreast(throws: Throws, cells: Numbers, rows: int, lanes: int) -> None:
    """Fill in the grid. On entry, the first cell of each row holds what a bank there leads to."""
    dice, end = len(throws.bust), 1
    for lane in range(lanes):
        sure = sure_bank(throws, cells[IF_BUST, OWN, lane])
        for points in range(rows - throws.most_points, end, -1):
            if cells[GRID + (points - 1) * dice, OWN, lane] < sure:
                end = points
                break
    for row in range(GRID + end * dice, GRID + rows * dice, dice):
        for left in range(1, dice):
            store(cells, row + left, load(cells, row))

    # Unsigned indices spare the loop Numba's test for negative ones.
    first_class = throws.first_class.astype(np.uint32)
    first_choice, jump = throws.first_choice.astype(np.uint32), throws.jump.astype(np.uint32)
    for row in range(GRID + (end - 1) * dice, GRID - 1, -dice):
        banked, ahead = load(cells, row), cells[row:]
        for left in range(dice):
            rolled = plus_share(load(cells, _NOTHING), throws.bust[left], load(cells, IF_BUST))
            for kind in range(first_class[left], first_class[left + 1]):
                best = load(ahead, jump[first_choice[kind]])
                for choice in range(np.uint32(first_choice[kind] + 1), first_choice[kind + 1]):
                    best = better(best, load(ahead, jump[choice]))
                rolled = plus_share(rolled, throws.chance[kind], best)
            store(cells, row + left, better(banked, rolled))
