"""Asks the solver for a strategy card's thresholds. They are points, by dice left from 1 to 6.

One row of a card stands for many scores. So a function here takes several `starts`, which are
two-seat positions at the start of seat 0's turn, and finds what is best for them on average.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import exp

from greed.ai.optimal import ranked_moves
from greed.ai.position import Position, Then, least_bank
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP
from greed.rules.state import Carry

_DICE_LEFT = range(1, DICE + 1)
# The thresholds that a card may use. They get rounder as they grow, to be easier to remember.
_ROUND_NUMBERS = (
    *range(STEP, 1000, STEP),
    *range(1000, 2000, 100),
    *(2000, 2500, 3000, 4000, 5000, 6000, 10_000),
)
_MOST_STARTS = 16  # For one row. Each needs a turn to be solved, which is most of a card's cost.
_USUAL_LEAD = 0.4  # As a share of the target. Larger leads are rare, so they count for less.

# Given a start, a number and the dice left: the win chance gained by acting on that number, or None
# if the question does not arise.
_Gain = Callable[[Position, int, int], float | None]


def bank_thresholds(starts: Sequence[Position]) -> tuple[int, ...]:
    """Return the turn points from which banking beats rolling, while short of the target."""

    def gain(start: Position, points: int, dice: int) -> float | None:
        if start.scores[0] + points >= start.rules.target:
            return None
        return _gain_by_banking(start, points, dice)

    return _thresholds(starts, gain, least=min(map(least_bank, starts)))


def lead_thresholds(starts: Sequence[Position]) -> tuple[int, ...]:
    """Return the lead from which opening the final round beats rolling."""

    def gain(start: Position, lead: int, dice: int) -> float | None:
        score, rival = start.scores
        if rival + lead < start.rules.target:
            return None
        return _gain_by_banking(start, rival + lead - score, dice)

    return _thresholds(starts, gain)


def carry_thresholds(starts: Sequence[Position]) -> tuple[int, ...]:
    """Return the points from which taking a carry-over beats rolling six fresh dice."""

    def gain(start: Position, points: int, dice: int) -> float:
        moves = ranked_moves(replace(start, carry=Carry(points, dice)))
        chances = {move.carry_over: move.win_probability for move in moves}
        return chances[True] - chances[False]

    return _thresholds(starts, gain)


def _thresholds(starts: Sequence[Position], gain: _Gain, least: int = STEP) -> tuple[int, ...]:
    """Return the first round number at which acting is no worse on average than not acting.

    If there is none, return the first one beyond those at which the question arises.
    """
    count = min(len(starts), _MOST_STARTS)
    starts = [starts[at * len(starts) // count] for at in range(count)]
    numbers = [number for number in _ROUND_NUMBERS if number >= least]

    def threshold(dice: int) -> int:
        too_low = 0
        for number in numbers:
            gains = [
                _weight(start) * gained
                for start in starts
                if (gained := gain(start, number, dice)) is not None
            ]
            if gains and sum(gains) >= 0:
                return number
            if gains:
                too_low = number
        return next((number for number in numbers if number > too_low), numbers[-1])

    return tuple(map(threshold, _DICE_LEFT))


def _weight(start: Position) -> float:
    lead = (start.scores[0] - start.scores[1]) / start.rules.target
    return exp(-((lead / _USUAL_LEAD) ** 2))


def _gain_by_banking(start: Position, points: int, dice: int) -> float | None:
    """Return how much more often banking wins than rolling, or None if it is not allowed."""
    if start.rules.must_roll(dice):
        # The player can still bank, by leaving out one die that they would keep in order to roll.
        chances = roll_and_bank_chances(start, points, 1)
        chances["roll"] = roll_and_bank_chances(start, points + STEP, dice)["roll"]
    else:
        chances = roll_and_bank_chances(start, points, dice)
    return chances["bank"] - chances["roll"] if "bank" in chances else None


def roll_and_bank_chances(start: Position, points: int, dice: int) -> dict[Then, float]:
    """Return the chance after rolling and, if it is allowed, after banking these points."""
    moves = ranked_moves(replace(start, turn_points=points, dice_left=dice))
    return {move.then: move.win_probability for move in moves}
