"""The `easy` and `normal` levels. Both keep the best scoring set; they differ in when they bank."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from greed.ai.chase import chase_for
from greed.ai.position import Move, Position, least_bank
from greed.ai.throws import TABLES_KEPT, greed_throws
from greed.ai.turn_grid import work_back
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP
from greed.rules.scoring import GREED, Scorer, options

_EASY_BANK = 150


class _Habits(NamedTuple):
    bank_at: tuple[int, ...]  # By dice left less one: about where one more roll stops paying.
    thin_lead: int  # A lead under this is overtaken in one turn more often than one time in three.


_UNDER_GREED = _Habits((300, 250, 400, 950, 2500, 5000), 600)


def easy(position: Position) -> Move:
    return _keep_best(position, _easy_banks)


def normal(position: Position) -> Move:
    return _keep_best(position, _normal_banks)


def _keep_best(position: Position, banks: Callable[[Position, int, int], bool]) -> Move:
    set_aside, points, dice_left = None, position.turn_points, position.dice_left or DICE
    if position.roll is not None:
        set_aside, gain, dice_left = options(position.roll, position.rules.scorer)[0]
        points += gain
    if points >= least_bank(position) and banks(position, points, dice_left):
        return Move(set_aside, "bank")
    return Move(set_aside, "roll")


def _easy_banks(position: Position, points: int, dice_left: int) -> bool:
    if position.final_round:
        return _lead(position, points) > 0
    return points >= _EASY_BANK


def _normal_banks(position: Position, points: int, dice_left: int) -> bool:
    lead, habits = _lead(position, points), _habits(position.rules.scorer)
    if final := position.final_round:
        if lead <= 0 or final.seats_left == (position.seat,):
            return lead > 0
        return dice_left <= 3 or lead >= habits.thin_lead
    if position.scores[position.seat] + points >= position.rules.target:
        return lead >= habits.thin_lead
    return points >= habits.bank_at[dice_left - 1]


@lru_cache(maxsize=TABLES_KEPT)
def _habits(scorer: Scorer) -> _Habits:
    if scorer.scoring == GREED:
        return _UNDER_GREED
    chase = chase_for(scorer)
    points = np.arange(chase.overshoot + greed_throws(scorer).most_points, dtype=np.float64)
    pays = work_back(scorer, points, 0.0, chase.overshoot) > points[: chase.overshoot, None]
    return _Habits(tuple((pays.sum(axis=0) * STEP).tolist()), chase.lead_beaten(1 / 3) * STEP)


def _lead(position: Position, points: int) -> int:
    rivals = (
        score
        for seat, score in enumerate(position.scores)
        if seat != position.seat and seat not in position.resigned
    )
    return position.scores[position.seat] + points - max(rivals)
