"""The solved tables, and the form in which they are stored.

Start-of-turn chances are stored as logarithms of odds, which keeps long shots as precise as even
games. Axes are points to go, less one, from the seat about to start a turn.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from greed.ai.throws import Floats
from greed.rules.house_rules import RANGES, HouseRules

LARGEST_TARGET = {2: RANGES["target"][1], 3: HouseRules().target}

_INT16_SCALE = 2500  # Odds up to 490,000 to one, in steps that move a chance by 1e-4 at most.


@dataclass(frozen=True, slots=True)
class Recipe:
    """The game that a table solves."""

    seats: int
    spare_dice: bool = True
    minimum_bank: int = 0

    @property
    def name(self) -> str:
        spare_dice = "" if self.spare_dice else "_no_spare_dice"
        minimum_bank = f"_minimum_bank_{self.minimum_bank}" if self.minimum_bank else ""
        return f"{self.seats}_seats{spare_dice}{minimum_bank}"


RECIPES = (
    Recipe(2),
    Recipe(2, spare_dice=False),
    *(Recipe(2, minimum_bank=least) for least in (500, 750, 1000)),
    Recipe(3),
)


@dataclass(frozen=True, slots=True)
class Solution:
    odds: NDArray[Any]  # The last axis: each later seat's odds against the mover.
    ending: NDArray[Any]  # Once the target is banked: each chaser's chance, by the opener's leads.

    @classmethod
    def of(cls, chances: Floats, ending: Floats) -> "Solution":
        odds = np.log(chances[..., 1:] / chances[..., :1])
        chasers = ending[..., 1:].astype(np.float32)
        if chances.shape[-1] == 2:
            return cls(odds.astype(np.float32), chasers)
        most = np.iinfo(np.int16).max
        return cls(np.rint(odds * _INT16_SCALE).clip(-most, most).astype(np.int16), chasers)

    def chances(self, index: Any) -> Floats:
        """Each seat's chance at the start of a turn, on the last axis."""
        stored = self.odds[index]
        scale = _INT16_SCALE if stored.dtype == np.int16 else 1
        weights = np.ones((*stored.shape[:-1], stored.shape[-1] + 1))
        weights[..., 1:] = np.exp(stored.astype(np.float64) / scale)
        chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
        return chances

    def save(self, folder: Path, recipe: Recipe) -> Path:
        path = folder / f"{recipe.name}.npz"
        np.savez_compressed(path, odds=self.odds, ending=self.ending)
        return path


@cache
def shipped(recipe: Recipe) -> Solution:
    path = files(__name__) / f"{recipe.name}.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        table = Solution(arrays["odds"], arrays["ending"])
    table.odds.flags.writeable = table.ending.flags.writeable = False
    return table
