"""The rules that a game may vary."""

from dataclasses import dataclass
from typing import Literal

from greed.rules.scoring import FARKLE, GREED, Scorer, Scoring

STEP = 50
RANGES = {"target": (500, 20_000), "opening_score": (0, 1000), "minimum_bank": (0, 1000)}

MEANINGS = {
    "target": "The total that opens the final round.",
    "opening_score": "The least that a player on 0 may bank.",
    "minimum_bank": "The least that anyone may bank in any turn.",
    "spare_dice": (
        "Whether a fourth or fifth $, R or E, which adds nothing, may be set aside with its trio."
    ),
}

ScoringFamily = Literal["greed", "farkle", "other"]


@dataclass(frozen=True, slots=True)
class HouseRules:
    target: int = 5000
    opening_score: int = 0
    minimum_bank: int = 0
    spare_dice: bool = True
    scoring: Scoring = GREED
    pips: bool = False  # Whether the faces are shown as ordinary dice.

    @staticmethod
    def preset(name: str) -> "HouseRules":
        if not isinstance(name, str) or name not in PRESETS:
            raise ValueError(f"The presets are {' and '.join(PRESETS)}, not {name!r}.")
        return PRESETS[name]

    @property
    def scorer(self) -> Scorer:
        return Scorer(self.scoring, self.spare_dice)

    def least_bank(self, score: int) -> int:
        """The fewest turn points that a player on `score` may bank."""
        return max(STEP, self.minimum_bank, 0 if score else self.opening_score)


DEFAULT_PRESET = "greed"
PRESETS = {
    "greed": HouseRules(),
    "farkle": HouseRules(target=10_000, opening_score=500, scoring=FARKLE, pips=True),
}


def scoring_family(rules: HouseRules) -> ScoringFamily:
    """By the scoring table alone, whatever the other house rules are."""
    if rules.scoring == GREED:
        return "greed"
    return "farkle" if rules.scoring == FARKLE else "other"
