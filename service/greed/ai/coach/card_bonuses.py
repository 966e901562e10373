"""Finds a card's bonuses for the dice left, by which a player chooses the dice to keep.

That choice also picks the column of the table for banking, so a bonus is not simply what the dice
are worth. Instead, a hill climb looks for the bonuses with which a whole turn played by the card
wins most often.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from greed.ai.coach.card_numbers import bank_thresholds, roll_and_bank_chances
from greed.ai.optimal import chances_if_bust
from greed.ai.position import Position
from greed.ai.rolls import Floats, Ints, roll_table
from greed.ai.turn import NO_BANK, class_chances
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP

_FIRST_GUESS = (0, 0, 50, 150, 250, 400)
_CHANGES = (160, -160, 80, -80, 40, -40, 20, -20)
_ROWS = 40  # Steps. Few turns roll on with more, so beyond this the solver's own play is assumed.
_LEAST_GAIN = 1e-7  # A smaller gain may be rounding, which differs between machines.


def dice_bonuses(starts: Sequence[Position]) -> tuple[int, ...]:
    """Return the best bonuses in points, by dice left. The smallest one is 0."""
    turns = _TurnsByCard(starts)
    bonuses = np.array(_FIRST_GUESS)
    best, improved = turns.chance(bonuses), True
    while improved:
        improved = False
        for change, column in product(_CHANGES, np.eye(DICE, dtype=np.intp)):
            tried = bonuses + change * column
            if (chance := turns.chance(tried)) > best + _LEAST_GAIN:
                bonuses, best, improved = tried, chance, True
    return tuple((bonuses - bonuses.min()).tolist())


class _TurnsByCard:
    """Backward induction over a turn that is played by the card, from each of some starts.

    As in `rolls`, points are in steps, and a column is the dice left - 1.
    """

    def __init__(self, starts: Sequence[Position]) -> None:
        rules = starts[0].rules
        rolls, by_class = roll_table(rules.scorer), class_chances(rules.scorer)
        self._if_scoring = by_class[:, :-1]
        self._by_bust = np.outer(by_class[:, -1], [chances_if_bust(start)[0] for start in starts])
        self._thresholds = np.array(bank_thresholds(starts)) // STEP

        # (classes, choices), most points first. A short row repeats its last choice.
        first, end = rolls.first_choice[:-1, None], rolls.first_choice[1:, None]
        choices = np.minimum(first + np.arange((end - first).max()), end - 1)
        self._gain, self._column = np.divmod(rolls.jump[choices], DICE)

        # Each is (points, columns, starts).
        self._rolled = np.empty((_ROWS + rolls.most_points, DICE, len(starts)))
        banked = np.empty_like(self._rolled)
        for index, start in enumerate(starts):
            for points, column in np.ndindex(len(banked), DICE):
                chances = roll_and_bank_chances(start, points * STEP, column + 1)
                self._rolled[points, column, index] = chances["roll"]
                banked[points, column, index] = chances.get("bank", NO_BANK)

        # A bank takes the most points that it may.
        may_bank = np.array([not rules.must_roll(column + 1) for column in range(DICE)])
        gain, column_left = self._chosen(may_bank[self._column].argmax(axis=1))
        self._bank_points = np.arange(_ROWS)[:, None] + gain  # (rows, classes)
        self._if_bank = banked[self._bank_points, column_left]  # (rows, classes, starts)

    def chance(self, bonuses: Ints) -> float:
        """Return the average chance of winning, if this turn is played with these bonuses."""
        gain, column = self._chosen((self._gain * STEP + bonuses[self._column]).argmax(axis=1))
        banks = (self._bank_points >= self._thresholds[column])[..., None]
        banks = banks & (self._if_bank != NO_BANK)
        rolled: Floats = self._rolled.copy()
        for row in reversed(range(_ROWS)):
            after = np.where(banks[row], self._if_bank[row], rolled[row + gain, column])
            rolled[row] = self._if_scoring @ after + self._by_bust
        return float(rolled[0, -1].mean())

    def _chosen(self, choice: Ints) -> tuple[Ints, Ints]:
        """Return the gain and the column of one choice in each class."""
        classes = np.arange(len(choice))
        return self._gain[classes, choice], self._column[classes, choice]
