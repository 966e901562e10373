"""Each player's chance in the final round, between two turns.

Results have a row for each bar, the total to beat, and a column for whoever set it and then for
each chaser. A chaser can be the leader already, if the opener has resigned.
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from greed.ai.chase import LEAST_OVERSHOOT, chase_for
from greed.ai.solved import is_plain_greed
from greed.ai.standing import least_steps
from greed.ai.tables import Recipe, shipped
from greed.ai.tables.four_seats import four_seats
from greed.ai.throws import Floats, Ints, greed_throws
from greed.ai.turn_grid import NO_BANK, work_back
from greed.rules.house_rules import HouseRules

# A chaser who reaches their aim lands beyond it, by a roughly geometric number of steps.
_BEYOND_AIM = 0.78 ** np.arange(48)
_BEYOND_AIM /= _BEYOND_AIM.sum()
_HIGHEST_AIM = 96  # In steps over the highest bar.


def chased(bars: Ints, chasers: Sequence[int], leader: int | None, rules: HouseRules) -> Floats:
    """`bars` must not fall. `leader` is an index of `chasers`, if one of them leads."""
    if is_plain_greed(rules) and len(chasers) == 3 and leader is None:
        return three_chasers(bars, chasers)
    if is_plain_greed(rules) and len(chasers) == 2:
        chances = two_chasers(bars, *chasers)
        if leader is not None:
            chances[bars == chasers[leader]] = _two_with_the_lead(chasers, leader, rules)
        return chances
    return any_chasers(bars, chasers, leader, rules)


def two_chasers(bars: Ints, first: int, second: int) -> Floats:
    ending = shipped(Recipe(3)).ending
    longest = len(ending) - 1
    chances = np.empty((len(bars), 3))
    chances[:, 1:] = ending[np.minimum(bars - first, longest), np.minimum(bars - second, longest)]
    chances[:, 0] = 1 - chances[:, 1] - chances[:, 2]
    return chances


def three_chasers(bars: Ints, chasers: Sequence[int]) -> Floats:
    ending = four_seats().ending
    return ending.chances([np.minimum(bars - score, ending.size - 1) for score in chasers])


def _two_with_the_lead(chasers: Sequence[int], leader: int, rules: HouseRules) -> list[float]:
    """Only the two chasers can win. A leader who plays first adds to a lead that is safe."""
    first, second = chasers
    if leader:
        wins = two_chasers(np.array([second]), first, second)[0, 1]
    else:
        points = np.arange(LEAST_OVERSHOOT + greed_throws(rules.scorer).most_points)
        holds = 1 - _reaches(first + points + 1, second, rules)
        banks = np.where(points, holds, NO_BANK)
        wins = work_back(rules.scorer, banks, holds[0], LEAST_OVERSHOOT)[0, -1]
    return [0, wins, 1 - wins]


def any_chasers(
    bars: Ints, chasers: Sequence[int], leader: int | None, rules: HouseRules
) -> Floats:
    """Exact for one chaser. Earlier ones are taken to fix on the best total to aim for."""
    if not chasers:
        return np.ones((len(bars), 1))
    last = len(chasers) - 1
    totals = np.arange(bars[0], bars[-1] + (_HIGHEST_AIM * _stride(rules) if last else 1))
    overtakes = _reaches(totals + 1, chasers[last], rules)
    if leader == last:
        overtakes[totals == chasers[last]] = 1
    chances: Floats = np.stack([1 - overtakes, overtakes], axis=1)
    for chaser in reversed(range(last)):
        chances = _a_turn_earlier(chances, totals, chasers[chaser], chaser == leader, rules)
    return chances[bars - int(bars[0])]


def _a_turn_earlier(
    later: Floats, totals: Ints, score: int, leads: bool, rules: HouseRules
) -> Floats:
    rows = np.arange(len(totals))
    stride = _stride(rules)
    reach = len(_BEYOND_AIM) * stride
    padded = later.take(np.arange(1, len(totals) + reach), axis=0, mode="clip")
    once_past = sliding_window_view(padded, reach, axis=0)[..., ::stride] @ _BEYOND_AIM
    passes = _reaches(totals + 1, score, rules)
    worth = passes * once_past[:, 0]
    best_from_here = np.maximum.accumulate(worth[::-1])[::-1]
    aim = np.minimum.accumulate(np.where(worth == best_from_here, rows, rows[-1])[::-1])[::-1]

    fails = 1 - passes[aim, None]
    chances = np.hstack([fails * later[:, :1], passes[aim, None] * once_past[aim]])
    chances[:, 2:] += fails * later[:, 1:]
    if leads and totals[0] == score:
        chances[0, :2] = 0, chances[0, :2].sum()
    return chances


def _reaches(totals: Ints, score: int, rules: HouseRules) -> Floats:
    """The best chance of banking at least each total in one turn."""
    need = np.maximum(totals - score, least_steps(rules, score))
    return chase_for(rules.scorer).beats.take(need - 1, mode="clip")


def _stride(rules: HouseRules) -> int:
    """How many times farther than under Greed's own scoring a turn can go."""
    return chase_for(rules.scorer).overshoot // LEAST_OVERSHOOT
