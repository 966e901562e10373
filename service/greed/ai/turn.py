"""Backward induction over one turn, and how far one turn can go. Points are in steps.

`rolls` describes the grid of states. `solver.turns` is a compiled version of the same induction.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from greed.ai.rolls import SCORINGS_CACHED, Floats, RollTable, roll_table
from greed.ai.tables import Variant, shipped
from greed.rules.faces import DICE
from greed.rules.scoring import GREED, Scorer

NO_BANK = -1.0  # The payoff of a bank that the rules forbid. Rolling is always worth more.
LEAST_OVERSHOOT = 128  # See `TurnReach.overshoot`. Richer scoring than Greed's needs more.
_GREED_FARTHEST = 600  # Under Greed's scoring, fewer than one turn in 1e20 scores this much.
_SAFE_LEAD = 1e-3  # A lead that is overtaken less often than this is not worth adding to.
_HOPELESS = 1e-5  # A lead that is overtaken less often than this is out of reach.


def solve_turn(scorer: Scorer, payoff: Floats, if_bust: float, end: int) -> Floats:
    """Return the value of rolling in each state, with best play afterwards. The shape is (end, 6).

    The result is indexed by turn points, then by dice to roll - 1. `payoff[points]` is the value of
    banking, and `if_bust` is the value of a bust. The player is assumed to bank at `end` points or
    more, so `payoff` must have at least `end + most_points` entries. If the value of a bank
    depends on the dice left, `payoff` has a column for each number of dice.
    """
    rolls, by_class = roll_table(scorer), class_chances(scorer)
    value = stopping_values(rolls, payoff.reshape(len(payoff), -1), if_bust, end).ravel()
    jump, starts = rolls.jump, rolls.first_choice[:-1]
    best = np.full(len(starts) + 1, if_bust)
    scoring, all_rolled = best[:-1], np.empty((end, DICE))
    # This is the hot loop of every AI turn. For each row, it takes the best choice in each class of
    # roll, averages over the classes, and keeps the better of rolling and banking.
    for row in reversed(range(end)):
        ahead, rolled = value[row * DICE :], all_rolled[row]
        np.maximum.reduceat(ahead[jump], starts, out=scoring)
        by_class.dot(best, out=rolled)
        here = ahead[:DICE]
        np.maximum(here, rolled, out=here)
    return all_rolled


def stopping_values(rolls: RollTable, payoff: Floats, if_bust: Floats | float, end: int) -> Floats:
    """Return a new grid with the value of stopping in each state. The shape is (rows, 6, ...).

    `payoff` has shape (rows, 1 or 6, ...). Where hot dice must be rolled, they cannot be banked in
    the rows that are solved. From row `end` on, the player is assumed to roll them and then stop as
    soon as possible, and the few points that this adds are ignored.
    """
    values = payoff.repeat(DICE // payoff.shape[1], axis=1)
    if rolls.hot_risk:
        values[:end, -1] = NO_BANK
        values[end:, -1] += rolls.hot_risk * (if_bust - values[end:, -1])
    return values


@lru_cache(maxsize=SCORINGS_CACHED)
def class_chances(scorer: Scorer) -> Floats:
    """Return the chance of each class of roll, by dice rolled - 1. The shape is (6, classes + 1).

    The last column is the chance of a bust.
    """
    rolls = roll_table(scorer)
    by_class = np.zeros((DICE, len(rolls.chance) + 1))
    by_class[np.arange(DICE).repeat(np.diff(rolls.first_class)), np.arange(len(rolls.chance))] = (
        rolls.chance
    )
    by_class[:, -1] = rolls.bust
    return by_class


class TurnReach(NamedTuple):
    """How many steps one turn can score under some scoring table."""

    beats: Floats  # `beats[lead]` is the best chance of scoring more than `lead` in one turn.
    overshoot: int  # A turn is assumed to bank this far past its goal, as more gains very little.
    farthest: int  # A goal farther away than this is treated as out of reach.

    def safe_lead(self, chance: float) -> int:
        """Return the smallest lead that one turn overtakes with at most this chance."""
        return int(np.argmax(self.beats <= chance))


@lru_cache(maxsize=SCORINGS_CACHED)
def turn_reach(scorer: Scorer) -> TurnReach:
    if scorer.scoring == GREED and not scorer.roll_hot_dice:
        beats = shipped(Variant(2, scorer.spare_dice)).final_round[:, 0].astype(np.float64)
        return TurnReach(beats, LEAST_OVERSHOOT, _GREED_FARTHEST)
    beats = beats_by_dice(scorer)[:, -1]
    return TurnReach(beats, max(LEAST_OVERSHOOT, int(np.argmax(beats < _SAFE_LEAD))), len(beats))


@lru_cache(maxsize=SCORINGS_CACHED)
def beats_by_dice(scorer: Scorer) -> Floats:
    """Return the best chance of scoring more than each lead, by dice to roll - 1.

    The shape is (leads, 6), and it ends at the lead that is hopeless to chase.

    The chance depends only on the points still needed, so one backward pass gives every lead. The
    number of rows is not known beforehand, so the grid grows at its front, 512 rows at a time.
    """
    rolls, by_class = roll_table(scorer), class_chances(scorer)
    starts, best = rolls.first_choice[:-1], np.zeros(len(rolls.chance) + 1)
    value, row = stopping_values(rolls, np.ones((rolls.most_points + 1, 1)), 0.0, 0).ravel(), 0
    beats: list[Floats] = []
    while len(beats) < 2 * LEAST_OVERSHOOT or beats[-1][-1] > _HOPELESS:
        if not row:
            value, row = np.concatenate([np.empty(512 * DICE), value]), 512
        row -= 1
        ahead = value[row * DICE :]
        np.maximum.reduceat(ahead[rolls.jump], starts, out=best[:-1])
        beats.append(by_class.dot(best, out=ahead[:DICE]).copy())
    return np.array(beats)
