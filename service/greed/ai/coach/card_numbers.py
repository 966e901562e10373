"""Asks the solver for the numbers on a strategy card. They are points, by dice left from 1 to 6.

One row of a card stands for many scores. So a function here takes several `Turn`s, and finds what
is best for them on average.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product
from math import exp

import numpy as np

from greed.ai.between_turns.lookup import after_bank, after_bust
from greed.ai.position import Position, least_bank, scoreboard_of
from greed.ai.rolls import Floats, Ints, roll_table
from greed.ai.turn import NO_BANK, class_chances, solve_turn, turn_reach
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP, HouseRules

# The thresholds that a card may use, in steps. They get rounder as they grow, to be easier to
# remember.
_ROUND_NUMBERS = np.array([*range(1, 20), *range(20, 40, 2), 40, 50, 60, 80, 100, 120, 200])
_ROWS = 240  # The steps that are solved in each turn. Beyond them, the player is assumed to bank.
_STEPS = np.arange(_ROWS)
_MOST_TURNS = 16  # For one row of the card. Solving them is most of a card's cost.
_USUAL_LEAD = 0.4  # As a share of the target. Larger leads are rare, so they count for less.

_FIRST_BONUSES = (0, 0, 50, 150, 250, 400)
_BONUS_CHANGES = (160, -160, 80, -80, 40, -40, 20, -20)
_BONUS_ROWS = 40  # Few turns roll on with more steps, so beyond this the solver's play is assumed.
_LEAST_GAIN = 1e-7  # A smaller gain may be rounding, which differs between machines.


class Turn:
    """Seat 0's turn in a game of two. It is solved when first needed, and its arrays are in steps.

    A `Plan` would give the same chances, but under rich scoring it solves ten times as many rows as
    a card can show.
    """

    def __init__(self, start: Position) -> None:
        self.start, self.rules, self._board = start, start.rules, scoreboard_of(start)
        self.score, self.rival = self._board.scores
        self.target, self.least = self._board.target, least_bank(start) // STEP
        self.weight = exp(-(((self.score - self.rival) / self.target / _USUAL_LEAD) ** 2))

    @cached_property
    def if_bust(self) -> float:
        return float(after_bust(self._board)[0])

    @cached_property
    def banked(self) -> Floats:
        """The chance after banking, by turn points and dice left - 1."""
        chances = after_bank(self._board, np.arange(_ROWS))[..., 0]
        chances[: self.least] = NO_BANK
        beyond = (0, roll_table(self.rules.scorer).most_points), (0, DICE - chances.shape[1])
        return np.pad(chances, beyond, mode="edge")

    @cached_property
    def rolled(self) -> Floats:
        """The chance after rolling, by turn points and dice left - 1."""
        solved = solve_turn(self.rules.scorer, self.banked, self.if_bust, _ROWS)
        return np.vstack([solved, self.banked[_ROWS:]])

    def gain_by_banking(self, points: Ints) -> Floats:
        """Return how much more often banking wins than rolling, times how often the choice arises.

        The result has a row for each of `points`. It never arises at 0.
        """
        points = points * ((points >= self.least) & (points < _ROWS - 1))
        gain = self.banked[points] - self.rolled[points]
        if not banks_hot_dice(self.rules):
            # The player can still bank, by leaving out one die that they would keep to roll.
            gain[:, -1] = self.banked[points, 0] - self.rolled[points + 1, -1]
        return gain * self.frequency(points)

    def frequency(self, points: Ints) -> Floats:
        """Return roughly how often a turn like this holds these points, by dice left - 1."""
        reaches = turn_reach(self.rules.scorer).beats.take(points, mode="clip")
        fewest_points = (5, 4, 3, 2, 1, 6)  # Each die scores a step or more.
        frequency: Floats = self.weight * reaches[:, None] * (points[:, None] >= fewest_points)
        return frequency


def banks_hot_dice(rules: HouseRules) -> bool:
    """Return whether a card may bank with all six set aside. That would offer six dice."""
    return not (rules.roll_hot_dice or rules.carry_over)


def bank_thresholds(turns: Sequence[Turn]) -> tuple[int, ...]:
    """Return the turn points from which banking beats rolling, while short of the target."""
    thresholds = _thresholds(
        turns, lambda turn: turn.gain_by_banking(_STEPS * (turn.score + _STEPS < turn.target))
    )
    least = min(turn.least for turn in turns) * STEP
    return tuple(max(threshold, least) for threshold in thresholds)


def lead_thresholds(turns: Sequence[Turn]) -> tuple[int, ...]:
    """Return the lead from which opening the final round beats rolling."""

    def gain(turn: Turn) -> Floats:
        totals = turn.rival + _STEPS
        return turn.gain_by_banking((totals - turn.score) * (totals >= turn.target))

    return _thresholds(turns, gain)


def carry_thresholds(turns: Sequence[Turn]) -> tuple[int, ...]:
    """Return the points from which taking a carry-over beats rolling six fresh dice."""

    def gain(turn: Turn) -> Floats:
        # The rival has just banked the offer. Those that reach the target are rare and often bad to
        # take, so they are left out, or they would hide the threshold for all the others.
        offers = _STEPS * (turn.rival >= _STEPS) * (turn.score + _STEPS + 1 < turn.target)
        gains: Floats = (turn.rolled[offers] - turn.rolled[0, -1]) * turn.frequency(offers)
        return gains

    return _thresholds(turns, gain)


def dice_bonuses(turns: Sequence[Turn]) -> tuple[int, ...]:
    """Return the bonuses by which a player chooses the dice to keep. The smallest one is 0.

    That choice also picks the column of the table for banking, so a bonus is not simply what the
    dice are worth. Instead, a hill climb looks for the bonuses with which a whole turn played by
    the card wins most often.
    """
    by_card = _TurnsByCard(turns)
    bonuses = np.array(_FIRST_BONUSES)
    best, improved = by_card.chance(bonuses), True
    while improved:
        improved = False
        for change, column in product(_BONUS_CHANGES, np.eye(DICE, dtype=np.intp)):
            tried = bonuses + change * column
            if (chance := by_card.chance(tried)) > best + _LEAST_GAIN:
                bonuses, best, improved = tried, chance, True
    return tuple((bonuses - bonuses.min()).tolist())


def _thresholds(turns: Sequence[Turn], gain: Callable[[Turn], Floats]) -> tuple[int, ...]:
    """Return the round number from which acting gains most, for each number of dice left.

    `gain` gives the gain from acting, by `_STEPS` and dice left - 1. It is 0 where the choice does
    not arise. Of equally good numbers, the lowest is returned.
    """
    count = min(len(turns), _MOST_TURNS)
    gains = np.sum([gain(turns[at * len(turns) // count]) for at in range(count)], axis=0)
    from_each = gains[::-1].cumsum(axis=0)[::-1]
    return tuple((_ROUND_NUMBERS[from_each[_ROUND_NUMBERS].argmax(axis=0)] * STEP).tolist())


class _TurnsByCard:
    """Backward induction over some turns that are played by the card.

    As in `rolls`, points are in steps, and a column is the dice left - 1.
    """

    def __init__(self, turns: Sequence[Turn]) -> None:
        rules = turns[0].rules
        rolls, by_class = roll_table(rules.scorer), class_chances(rules.scorer)
        self._if_scoring = by_class[:, :-1]
        self._by_bust = np.outer(by_class[:, -1], [turn.if_bust for turn in turns])
        self._thresholds = np.array(bank_thresholds(turns)) // STEP
        self._chances: dict[bytes, float] = {}  # Many bonuses lead to the same choices.

        # (classes, choices), most points first. A short row repeats its last choice.
        first, end = rolls.first_choice[:-1, None], rolls.first_choice[1:, None]
        choices = np.minimum(first + np.arange((end - first).max()), end - 1)
        self._gain, self._column = np.divmod(rolls.jump[choices], DICE)

        # Each is (points, columns, turns).
        self._rolled = np.stack([turn.rolled for turn in turns], axis=2)
        banked = np.stack([turn.banked for turn in turns], axis=2)
        if not banks_hot_dice(rules):
            banked[:, -1] = NO_BANK

        # A bank takes the most points that it may.
        may_bank = np.array([True] * (DICE - 1) + [banks_hot_dice(rules)])
        gain, column_left = self._chosen(may_bank[self._column].argmax(axis=1))
        self._bank_points = np.arange(_BONUS_ROWS)[:, None] + gain  # (rows, classes)
        self._if_bank = banked[self._bank_points, column_left]  # (rows, classes, turns)

    def chance(self, bonuses: Ints) -> float:
        """Return the average chance of winning, if the turns are played with these bonuses."""
        choice = (self._gain * STEP + bonuses[self._column]).argmax(axis=1)
        if (key := choice.tobytes()) not in self._chances:
            self._chances[key] = self._chance_keeping(*self._chosen(choice))
        return self._chances[key]

    def _chance_keeping(self, gain: Ints, column: Ints) -> float:
        banks = (self._bank_points >= self._thresholds[column])[..., None]
        banks = banks & (self._if_bank != NO_BANK)
        rolled: Floats = self._rolled.copy()
        states, jump = rolled.reshape(-1, rolled.shape[2]), gain * DICE + column
        for row in reversed(range(_BONUS_ROWS)):
            after = np.where(banks[row], self._if_bank[row], states[row * DICE :].take(jump, 0))
            rolled[row] = self._if_scoring @ after + self._by_bust
        return float(rolled[0, -1].mean())

    def _chosen(self, choice: Ints) -> tuple[Ints, Ints]:
        """Return the gain and the column of one choice in each class."""
        classes = np.arange(len(choice))
        return self._gain[classes, choice], self._column[classes, choice]
