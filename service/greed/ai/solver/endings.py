"""The final round, as the chances of its opener and then each chaser, by the opener's leads."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from greed.ai.chase import LEAST_OVERSHOOT
from greed.ai.solver.kernels import best_turn
from greed.ai.throws import Floats, Throws
from greed.ai.turn_grid import NO_BANK

_LONGEST_CHASE = 768


def solve_chase(throws: Throws) -> Floats:
    """The best chance of scoring at least so many points in one turn."""
    chase = np.ones(_LONGEST_CHASE)
    for need in range(1, _LONGEST_CHASE):
        payoff = np.ones(need + throws.most_points)
        payoff[:need] = NO_BANK
        chase[need] = best_turn(throws, payoff, 0.0)[0].sum()
    return chase


def one_chaser(chase: Floats, least_bank: int = 1) -> Floats:
    overtakes = chase[np.maximum(np.arange(1, len(chase)), least_bank)]
    return np.stack([1 - overtakes, overtakes], axis=-1)


def two_chasers(throws: Throws, chase: Floats, leads: int) -> Floats:
    """The first chaser must weigh overtaking the opener against holding off the second."""
    holds = one_chaser(chase)[:, 0]
    ending = np.empty((leads, leads, 3))

    def fill(first: int) -> None:
        margins = np.arange(-first, LEAST_OVERSHOOT + throws.most_points)
        for second in range(leads):
            payoff = np.where(margins > 0, holds.take(second + margins, mode="clip"), NO_BANK)
            banked, bust = best_turn(throws, payoff, 0.0)
            overtakes, wins = banked.sum(), (banked * payoff[: len(banked)]).sum()
            last = overtakes - wins + bust * chase[second + 1]
            ending[first, second] = bust * holds[second], wins, last

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(fill, range(leads)))
    return ending
