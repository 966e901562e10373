"""A turn as a grid of points by dice left, worked out backwards. Points are in steps."""

from functools import lru_cache

import numpy as np

from greed.ai.throws import TABLES_KEPT, Floats, greed_throws
from greed.rules.faces import DICE
from greed.rules.scoring import Scorer

NO_BANK = -1.0


def work_back(scorer: Scorer, payoff: Floats, if_bust: float, end: int) -> Floats:
    """What rolling on is worth, by points and dice less one, if every turn banks from `end` on.

    `payoff` is what each bank is worth, up to a best roll past `end`.
    """
    throws, mix = greed_throws(scorer), roll_mix(scorer)
    value, jump, starts = payoff.repeat(DICE), throws.jump, throws.first_choice[:-1]
    best = np.full(len(starts) + 1, if_bust)
    scoring, all_rolled = best[:-1], np.empty((end, DICE))
    # The hot loop of every AI turn: four NumPy calls a step.
    for row in reversed(range(end)):
        ahead, rolled = value[row * DICE :], all_rolled[row]
        np.maximum.reduceat(ahead[jump], starts, out=scoring)
        mix.dot(best, out=rolled)
        here = ahead[:DICE]
        np.maximum(here, rolled, out=here)
    return all_rolled


@lru_cache(maxsize=TABLES_KEPT)
def roll_mix(scorer: Scorer) -> Floats:
    """For each number of dice, the chance of each class of roll, and last of a bust."""
    throws = greed_throws(scorer)
    mix = np.zeros((DICE, len(throws.chance) + 1))
    mix[np.arange(DICE).repeat(np.diff(throws.first_class)), np.arange(len(throws.chance))] = (
        throws.chance
    )
    mix[:, -1] = throws.bust
    return mix
