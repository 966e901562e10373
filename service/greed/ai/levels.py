"""The levels at which an AI seat can play.

`easy` and `normal` follow rules of thumb. Both set aside the dice that score most, and they differ
only in when they bank. `optimal` has a module of its own.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from greed.ai.optimal import optimal
from greed.ai.position import Move, Policy, Position, action_for, least_bank, position_of
from greed.ai.rolls import SCORINGS_CACHED, roll_table
from greed.ai.turn import solve_turn, turn_reach
from greed.rules.actions import Play
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP
from greed.rules.scoring import GREED, Scorer, options
from greed.rules.state import Game

_EASY_BANK = 150


class _Thresholds(NamedTuple):
    """The figures by which `normal` decides, in points."""

    bank_at: tuple[int, ...]  # By dice left - 1: the turn points at which rolling stops paying.
    safe_lead: int  # One turn overtakes a smaller lead more often than one time in three.


_GREED_THRESHOLDS = _Thresholds((300, 250, 400, 950, 2500, 5000), 600)


def easy(position: Position) -> Move:
    return _keep_best(position, _easy_banks)


def normal(position: Position) -> Move:
    return _keep_best(position, _normal_banks)


def _keep_best(position: Position, banks: Callable[[Position, int, int], bool]) -> Move:
    """Set aside the most points, then bank if `banks(position, turn points, dice left)` says so."""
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
    lead, thresholds = _lead(position, points), _thresholds(position.rules.scorer)
    if final := position.final_round:
        if lead <= 0 or final.seats_left == (position.seat,):
            return lead > 0
        return dice_left <= 3 or lead >= thresholds.safe_lead
    if position.scores[position.seat] + points >= position.rules.target:
        return lead >= thresholds.safe_lead
    return points >= thresholds.bank_at[dice_left - 1]


@lru_cache(maxsize=SCORINGS_CACHED)
def _thresholds(scorer: Scorer) -> _Thresholds:
    if scorer.scoring == GREED:
        return _GREED_THRESHOLDS
    reach = turn_reach(scorer)
    points = np.arange(reach.overshoot + roll_table(scorer).most_points, dtype=np.float64)
    rolling_pays = (
        solve_turn(scorer, points, 0.0, reach.overshoot) > points[: reach.overshoot, None]
    )
    return _Thresholds(
        tuple((rolling_pays.sum(axis=0) * STEP).tolist()), reach.safe_lead(1 / 3) * STEP
    )


def _lead(position: Position, points: int) -> int:
    """Return the mover's lead over the best rival if they bank `points`. It may be negative."""
    rivals = (
        score
        for seat, score in enumerate(position.scores)
        if seat != position.seat and seat not in position.resigned
    )
    return position.scores[position.seat] + points - max(rivals)


LEVELS: Mapping[str, Policy] = {"easy": easy, "normal": normal, "optimal": optimal}
DEFAULT_LEVEL = "optimal"


def next_action(game: Game) -> Play:
    """Return the next action of the AI seat on turn. Raise a Refusal if no turn is under way."""
    position = position_of(game)
    # An imported game may name a level that this version lacks, and must still be able to finish.
    policy = LEVELS.get(game.players[position.seat].level or "", LEVELS[DEFAULT_LEVEL])
    return action_for(policy(position), position.seat)
