"""The levels at which an AI seat can play.

`easy` and `normal` follow rules of thumb. Both set aside the dice that score most, and they differ
only in when they bank and when they take a carry-over. `optimal` has a module of its own.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from greed.ai.optimal import optimal
from greed.ai.position import (
    FRESH_ROLL,
    TAKE_CARRY,
    Move,
    Policy,
    Position,
    action_for,
    choices,
    least_bank,
    penalty_at_stake,
    position_of,
)
from greed.ai.rolls import SCORINGS_CACHED, Floats, roll_table
from greed.ai.turn import beats_by_dice, solve_turn, turn_reach
from greed.rules.actions import Play
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP
from greed.rules.scoring import GREED, Scorer
from greed.rules.state import Carry, Game

_EASY_BANK = 150
_EASY_CARRY_DICE = 3  # `easy` takes a carry-over that has at least this many dice.


class _Thresholds(NamedTuple):
    """The figures by which `normal` decides, in points."""

    bank_at: tuple[int, ...]  # By dice left - 1: the turn points at which rolling stops paying.
    safe_lead: int  # One turn overtakes a smaller lead more often than one time in three.


_GREED_THRESHOLDS = _Thresholds((300, 250, 400, 950, 2500, 5000), 600)


def easy(position: Position) -> Move:
    if position.carry:
        return TAKE_CARRY if position.carry.dice_left >= _EASY_CARRY_DICE else FRESH_ROLL
    return _keep_best(position, _easy_banks)


def normal(position: Position) -> Move:
    if position.carry:
        return TAKE_CARRY if _normal_takes(position, position.carry) else FRESH_ROLL
    return _keep_best(position, _normal_banks)


def _keep_best(position: Position, banks: Callable[[Position, int, int], bool]) -> Move:
    """Set aside the most points, then bank if `banks(position, turn points, dice left)` says so.

    A bank that wins at once comes first, even if it must keep fewer dice to avoid a forced roll.
    """
    moves = list(choices(position))
    for set_aside, then, points, _ in moves:
        if then == "bank" and _wins_at_once(position, points):
            return Move(set_aside, then)
    set_aside, then, points, dice_left = moves[0]
    if then == "bank" and banks(position, points, dice_left):
        return Move(set_aside, "bank")
    return Move(set_aside, "roll")


def _wins_at_once(position: Position, points: int) -> bool:
    if final := position.final_round:
        return final.seats_left == (position.seat,) and _lead(position, points) > 0
    rules = position.rules
    return rules.first_to_target and position.scores[position.seat] + points >= rules.target


def _easy_banks(position: Position, points: int, dice_left: int) -> bool:
    if position.final_round:
        return _lead(position, points) > 0
    return points >= _EASY_BANK


def _normal_banks(position: Position, points: int, dice_left: int) -> bool:
    lead, thresholds = _lead(position, points), _thresholds(position.rules.scorer)
    if position.final_round:
        return lead > 0 and (dice_left <= 3 or lead >= thresholds.safe_lead)
    if position.scores[position.seat] + points >= position.rules.target:
        return lead >= thresholds.safe_lead
    return points + penalty_at_stake(position) >= thresholds.bank_at[dice_left - 1]


def _normal_takes(position: Position, carry: Carry) -> bool:
    """Return whether the offer scores more on average than a fresh turn.

    In the final round, return whether it is more likely to take the lead.
    """
    scorer, offer = position.rules.scorer, carry.points // STEP
    if position.final_round:
        to_beat = max(-_lead(position, 0), least_bank(position) - STEP) // STEP
        fresh, taken = beats_by_dice(scorer).take([to_beat, to_beat - offer], axis=0, mode="clip")
    else:
        fresh, taken = _average_scores(scorer).take([0, offer], axis=0, mode="clip")
    return bool(taken[carry.dice_left - 1] >= fresh[DICE - 1])


@lru_cache(maxsize=SCORINGS_CACHED)
def _thresholds(scorer: Scorer) -> _Thresholds:
    if scorer.scoring == GREED:
        return _GREED_THRESHOLDS
    averages = _average_scores(scorer)
    rolling_pays = averages > np.arange(len(averages))[:, None]
    return _Thresholds(
        tuple((rolling_pays.sum(axis=0) * STEP).tolist()),
        turn_reach(scorer).safe_lead(1 / 3) * STEP,
    )


@lru_cache(maxsize=SCORINGS_CACHED)
def _average_scores(scorer: Scorer) -> Floats:
    """Return the highest average bank after rolling, in steps, by turn points and dice - 1."""
    end = turn_reach(scorer).overshoot
    points = np.arange(end + roll_table(scorer).most_points, dtype=np.float64)
    return solve_turn(scorer, points, 0.0, end)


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
