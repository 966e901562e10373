"""The rules that a game may vary."""

from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class HouseRules:
    target: int = 5000
    opening_score: int = 0
    minimum_bank: int = 0
    spare_dice: bool = True

    def least_bank(self, score: int) -> int:
        """The fewest turn points that a player on `score` may bank."""
        return max(STEP, self.minimum_bank, 0 if score else self.opening_score)
