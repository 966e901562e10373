"""The solved tables, and the form in which they are stored.

Start-of-turn chances are stored as logarithms of odds, which keeps long shots as precise as even
games. Axes are points to go, less one, from the seat about to start a turn.
"""

import zlib
from dataclasses import dataclass, fields, replace
from functools import cache
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from greed.ai.throws import Floats
from greed.rules.house_rules import PRESETS, RANGES, STEP, HouseRules
from greed.rules.scoring import GREED, Scoring

LARGEST_TARGET = {2: RANGES["target"][1], 3: HouseRules().target, 4: HouseRules().target}

_INT16_SCALE = 2500  # Odds up to 490,000 to one, in steps that move a chance by 1e-4 at most.


@dataclass(frozen=True, slots=True)
class Recipe:
    """The game that a table solves.

    It serves every target up to its size, unless an opening score ties it to `only_target`.
    """

    seats: int
    spare_dice: bool = True
    minimum_bank: int = 0
    scoring: Scoring = GREED
    opening_score: int = 0
    only_target: int | None = None

    @classmethod
    def of(cls, rules: HouseRules) -> "Recipe":
        """For two seats. Rules that make the same game give the same recipe."""
        first, later = rules.least_bank(0), rules.least_bank(STEP)
        spare_dice = rules.spare_dice or not rules.scoring.has_spare_dice
        recipe = cls(2, spare_dice, later if later > STEP else 0, rules.scoring)
        if first == later:
            return recipe
        return replace(recipe, opening_score=first, only_target=rules.target)

    @property
    def name(self) -> str:
        if self == FARKLE_RECIPE:
            return "2_seats_farkle"
        if self.scoring != GREED or self.opening_score:
            return f"{self.seats}_seats_{sha256(msgspec.json.encode(self)).hexdigest()[:12]}"
        spare_dice = "" if self.spare_dice else "_no_spare_dice"
        minimum_bank = f"_minimum_bank_{self.minimum_bank}" if self.minimum_bank else ""
        return f"{self.seats}_seats{spare_dice}{minimum_bank}"

    @property
    def largest_target(self) -> int:
        return self.only_target or LARGEST_TARGET[self.seats]


def unknown_rules(rules: HouseRules) -> list[str]:
    """Return the names of the house rules in use that no table is solved for.

    A table records its own value of each rule that the solver knows. For every other rule it was
    solved with the default. So a new house rule needs no change here to make advice inexact.
    """
    # A table's size gives its targets, and `pips` changes only how the dice look.
    known = {field.name for field in fields(Recipe)} | {"target", "pips"}
    defaults = type(rules)()
    others = (field.name for field in fields(rules) if field.name not in known)
    return [name for name in others if getattr(rules, name) != getattr(defaults, name)]


FARKLE_RECIPE = Recipe.of(PRESETS["farkle"])
RECIPES = (
    Recipe(2),
    Recipe(2, spare_dice=False),
    *(Recipe(2, minimum_bank=least) for least in (500, 750, 1000)),
    FARKLE_RECIPE,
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

    def save(self, path: Path, recipe: Recipe) -> None:
        save_arrays(path, recipe, {"odds": self.odds, "ending": self.ending})


def save_arrays(path: Path, recipe: Recipe, arrays: dict[str, Any]) -> None:
    solves = np.frombuffer(msgspec.json.encode(recipe), np.uint8)
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, recipe=solves, **arrays)
    unfinished.replace(path)


def read_solved(path: Path) -> tuple[Recipe, Solution] | None:
    """None for a table of more than two seats. Raises ValueError unless `greed solve` wrote it."""
    file = BytesIO(path.read_bytes())
    try:
        if ZipFile(file).testzip() is None:
            file.seek(0)
            arrays = np.load(file, allow_pickle=False)
            recipe = msgspec.json.decode(arrays["recipe"].tobytes(), type=Recipe)
            if recipe.seats > 2:
                return None
            odds = arrays["odds"]
            if odds.shape == (len(odds), len(odds), 1) and np.isfinite(odds).all():
                return recipe, Solution(odds, arrays["ending"])
    except (ValueError, TypeError, KeyError, RuntimeError, EOFError, BadZipFile, zlib.error):
        pass
    raise ValueError(f"{path} is damaged, or is not a table from `greed solve --rules`.")


@cache
def shipped(recipe: Recipe) -> Solution:
    path = files(__name__) / f"{recipe.name}.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        table = Solution(arrays["odds"], arrays["ending"])
    table.odds.flags.writeable = table.ending.flags.writeable = False
    return table
