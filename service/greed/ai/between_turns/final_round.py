"""Each player's chance between two turns of the final round. Scores are in steps.

The public functions share their arguments and their result. `to_beat` lists top scores to consider,
in increasing order. `chasers` has the scores of those still to play, in playing order. `leader` is
the index of the chaser who holds the lead, or None. A chaser can lead only if the opener has
resigned.

The result has shape (len(to_beat), 1 + len(chasers)). Column 0 is the chance that no chaser wins,
and the other columns are the chasers' chances.
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from greed.ai.position import least_bank_steps
from greed.ai.rolls import Floats, Ints, roll_table
from greed.ai.tables import Variant, is_plain_greed, shipped
from greed.ai.tables.four_seats import four_seats
from greed.ai.turn import LEAST_OVERSHOOT, NO_BANK, solve_turn, turn_reach
from greed.rules.house_rules import HouseRules

# A chaser who reaches the total that they aim for passes it by a roughly geometric number of steps.
_BEYOND_AIM = 0.78 ** np.arange(48)
_BEYOND_AIM /= _BEYOND_AIM.sum()
_HIGHEST_AIM = 96  # No chaser aims farther than this above the highest score to beat.


def chances(to_beat: Ints, chasers: Sequence[int], leader: int | None, rules: HouseRules) -> Floats:
    """Return the chances from a table if one fits, and otherwise from `any_chasers`."""
    if is_plain_greed(rules) and len(chasers) == 3 and leader is None:
        return three_chasers(to_beat, chasers)
    if is_plain_greed(rules) and len(chasers) == 2:
        rows = two_chasers(to_beat, *chasers)
        if leader is not None:
            rows[to_beat == chasers[leader]] = _two_chasers_one_leading(chasers, leader, rules)
        return rows
    return any_chasers(to_beat, chasers, leader, rules)


def two_chasers(to_beat: Ints, first: int, second: int) -> Floats:
    table = shipped(Variant(3)).final_round
    longest = len(table) - 1
    chances = np.empty((len(to_beat), 3))
    chances[:, 1:] = table[
        np.minimum(to_beat - first, longest), np.minimum(to_beat - second, longest)
    ]
    chances[:, 0] = 1 - chances[:, 1] - chances[:, 2]
    return chances


def three_chasers(to_beat: Ints, chasers: Sequence[int]) -> Floats:
    table = four_seats().final_round
    return table.chances([np.minimum(to_beat - score, table.size - 1) for score in chasers])


def _two_chasers_one_leading(chasers: Sequence[int], leader: int, rules: HouseRules) -> list[float]:
    """Return the one row of chances in which a chaser already holds the score to beat.

    Only the two chasers can win. A leader who plays first keeps their score on a bust, and plays to
    widen the lead.
    """
    first, second = chasers
    if leader:
        wins = two_chasers(np.array([second]), first, second)[0, 1]
    else:
        points = np.arange(LEAST_OVERSHOOT + roll_table(rules.scorer).most_points)
        holds = 1 - chance_to_reach(first + points + 1, second, rules)
        banks = np.where(points, holds, NO_BANK)
        wins = solve_turn(rules.scorer, banks, holds[0], LEAST_OVERSHOOT)[0, -1]
    return [0, wins, 1 - wins]


def any_chasers(
    to_beat: Ints, chasers: Sequence[int], leader: int | None, rules: HouseRules
) -> Floats:
    """Return the chances for any rules, working back from the last chaser.

    The result is exact for one chaser. With more it is an estimate: each earlier chaser is assumed
    to pick one total to aim for, and to roll until they reach it.
    """
    if not chasers:
        return np.ones((len(to_beat), 1))
    last = len(chasers) - 1
    totals = np.arange(to_beat[0], to_beat[-1] + (_HIGHEST_AIM * _scale(rules) if last else 1))
    overtakes = chance_to_reach(totals + 1, chasers[last], rules)
    if leader == last:
        overtakes[totals == chasers[last]] = 1
    chances: Floats = np.stack([1 - overtakes, overtakes], axis=1)
    for chaser in reversed(range(last)):
        chances = _add_chaser(chances, totals, chasers[chaser], chaser == leader, rules)
    return chances[to_beat - int(to_beat[0])]


def _add_chaser(later: Floats, totals: Ints, score: int, leads: bool, rules: HouseRules) -> Floats:
    """Return the chances with one more chaser, who has `score` and plays before the others.

    `later` has the chances without them, with a row for each score to beat in `totals`. The result
    has one more column.
    """
    rows = np.arange(len(totals))
    scale = _scale(rules)
    span = len(_BEYOND_AIM) * scale
    padded = later.take(np.arange(1, len(totals) + span), axis=0, mode="clip")
    # By the total aimed for: the chances once this chaser has passed it, and so holds the lead.
    once_past = sliding_window_view(padded, span, axis=0)[..., ::scale] @ _BEYOND_AIM
    passes = chance_to_reach(totals + 1, score, rules)
    worth = passes * once_past[:, 0]
    # For each score to beat, aim for the best total that is no lower.
    best_from_here = np.maximum.accumulate(worth[::-1])[::-1]
    aim = np.minimum.accumulate(np.where(worth == best_from_here, rows, rows[-1])[::-1])[::-1]

    fails = 1 - passes[aim, None]
    chances = np.hstack([fails * later[:, :1], passes[aim, None] * once_past[aim]])
    chances[:, 2:] += fails * later[:, 1:]
    if leads and totals[0] == score:
        chances[0, :2] = 0, chances[0, :2].sum()
    return chances


def chance_to_reach(totals: Ints, score: int, rules: HouseRules) -> Floats:
    """Return the best chance of getting from `score` to at least each total in one turn."""
    need = np.maximum(totals - score, least_bank_steps(rules, score))
    return turn_reach(rules.scorer).beats.take(need - 1, mode="clip")


def _scale(rules: HouseRules) -> int:
    """Return how many times farther a turn can go than under Greed's own scoring."""
    return turn_reach(rules.scorer).overshoot // LEAST_OVERSHOOT
