"""How far one turn can go under a scoring table. Points are in steps."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from greed.ai.tables import Recipe, shipped
from greed.ai.throws import TABLES_KEPT, Floats, greed_throws
from greed.ai.turn_grid import roll_mix
from greed.rules.faces import DICE
from greed.rules.scoring import GREED, Scorer

LEAST_OVERSHOOT = 128
_GREED_FARTHEST = 600  # One turn scores this much less than once in 1e20.
_SAFE_LEAD, _HOPELESS = 1e-3, 1e-5


class Chase(NamedTuple):
    beats: Floats  # By lead: the best chance of scoring more than that in one turn.
    overshoot: int  # A turn must bank this far past its goal: next to nothing is left to gain.
    farthest: int  # A goal beyond this is as good as out of reach.

    def lead_beaten(self, chance: float) -> int:
        """The least lead that is beaten no more often than this."""
        return int(np.argmax(self.beats <= chance))


@lru_cache(maxsize=TABLES_KEPT)
def chase_for(scorer: Scorer) -> Chase:
    if scorer.scoring == GREED:
        beats = shipped(Recipe(2, scorer.spare_dice)).ending[:, 0].astype(np.float64)
        return Chase(beats, LEAST_OVERSHOOT, _GREED_FARTHEST)
    beats = _beats(scorer)
    return Chase(beats, max(LEAST_OVERSHOOT, int(np.argmax(beats < _SAFE_LEAD))), len(beats))


def _beats(scorer: Scorer) -> Floats:
    """The chance depends only on the points still needed, so one pass gives every lead."""
    throws, mix = greed_throws(scorer), roll_mix(scorer)
    starts, best = throws.first_choice[:-1], np.zeros(len(throws.chance) + 1)
    value, row = np.ones((throws.most_points + 1) * DICE), 0
    beats: list[float] = []
    while len(beats) < 2 * LEAST_OVERSHOOT or beats[-1] > _HOPELESS:
        if not row:
            value, row = np.concatenate([np.empty(512 * DICE), value]), 512
        row -= 1
        ahead = value[row * DICE :]
        np.maximum.reduceat(ahead[throws.jump], starts, out=best[:-1])
        beats.append(mix.dot(best, out=ahead[:DICE])[-1])
    return np.array(beats)
