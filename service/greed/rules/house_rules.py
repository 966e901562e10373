"""The rules that a game may vary."""

from dataclasses import dataclass, replace
from typing import Literal

from greed.rules.faces import DICE
from greed.rules.scoring import FARKLE, FARKLE_DOUBLING, FARKLE_FLAT, GREED, Scorer, Scoring

STEP = 50
RANGES = {
    "target": (500, 20_000),
    "opening_score": (0, 1000),
    "minimum_bank": (0, 1000),
    "greed_out_penalty": (0, 1000),
}
GREED_OUTS_TO_PENALTY = 3

# The rules that are a number or a switch, explained for players. Each one gets an entry in the
# API's rule book and a command-line flag from here.
MEANINGS = {
    "target": "The first player to bank a total this high starts the final round.",
    "opening_score": "A player who has no points yet must score this much in one turn to bank.",
    "minimum_bank": "Every player must score this much in a turn before they may bank.",
    "spare_dice": (
        "A die that adds no points, such as a fourth R, may be set aside with its trio. "
        "It then counts toward a hot roll."
    ),
    "roll_hot_dice": "A player who has set all six dice aside must roll again, and may not bank.",
    "first_to_target": "There is no final round. The first player to bank the target wins.",
    "greed_out_penalty": (
        "A player who greeds out three turns in a row loses this many points, but never goes "
        "below 0."
    ),
    "carry_over": (
        "After a bank, the next player may start by rolling the dice that were left, with that "
        "turn's points at stake. The player who banked keeps those points."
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
    roll_hot_dice: bool = False
    first_to_target: bool = False
    greed_out_penalty: int = 0
    carry_over: bool = False

    @staticmethod
    def preset(name: str) -> "HouseRules":
        if not isinstance(name, str) or name not in PRESETS:
            raise ValueError(f"The presets are {', '.join(PRESETS)}. There is no {name!r}.")
        return PRESETS[name]

    @property
    def scorer(self) -> Scorer:
        return Scorer(self.scoring, self.spare_dice, self.roll_hot_dice)

    def least_bank(self, score: int) -> int:
        """Return the fewest turn points that a player on `score` may bank."""
        return max(STEP, self.minimum_bank, 0 if score else self.opening_score)

    def must_roll(self, dice_left: int) -> bool:
        """Return whether a set-aside that leaves this many dice forces another roll."""
        return self.roll_hot_dice and dice_left == DICE


DEFAULT_PRESET = "greed"
_FARKLE_RULES = HouseRules(target=10_000, opening_score=500, scoring=FARKLE, pips=True)
PRESETS = {
    "greed": HouseRules(),
    "farkle": _FARKLE_RULES,
    "farkle_flat": replace(_FARKLE_RULES, scoring=FARKLE_FLAT),
    "farkle_doubling": replace(_FARKLE_RULES, scoring=FARKLE_DOUBLING),
}


def scoring_family(rules: HouseRules) -> ScoringFamily:
    """Return the standings that a game counts in. Only its scoring table decides this."""
    if rules.scoring == GREED:
        return "greed"
    return "farkle" if rules.scoring == FARKLE else "other"
