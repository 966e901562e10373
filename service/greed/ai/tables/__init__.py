"""The solved tables: their file format, and which house rules have one.

A table holds the chances at the start of a turn in the main phase, and at the start of the final
round. They depend only on how far each player is from the target, so one table also serves every
smaller target.

Each table is a NumPy `.npz` file. With two or three seats, its arrays `odds` and `ending` are the
fields of `Table`. The four-seat table is compressed: see `four_seats`. The array `recipe` is the
`Variant` that the table was solved for, as JSON. A shipped table is found by its file name, and may
lack that array. Operators keep such files, so these names must not change.
"""

import zlib
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from greed.ai.rolls import Floats
from greed.rules.house_rules import PRESETS, RANGES, STEP, HouseRules
from greed.rules.scoring import GREED, Scoring

# By number of seats.
LARGEST_TARGET = {2: RANGES["target"][1], 3: HouseRules().target, 4: HouseRules().target}

# Three-seat log odds are stored as int16, multiplied by this. That holds odds of up to 490,000 to
# one, and rounding changes a chance by 1e-4 at most.
_INT16_SCALE = 2500


@dataclass(frozen=True, slots=True)
class Variant:
    """The number of seats and the house rules that a table was solved for. Amounts are in points.

    An opening score applies at a score of 0, whose distance from the target depends on the target.
    A table with an opening score therefore serves `only_target` and no other.
    """

    seats: int
    spare_dice: bool = True
    minimum_bank: int = 0
    scoring: Scoring = GREED
    opening_score: int = 0
    only_target: int | None = None
    roll_hot_dice: bool = False
    first_to_target: bool = False

    @classmethod
    def of(cls, rules: HouseRules) -> "Variant":
        """Return the two-seat variant for these rules. Equivalent rules give equal variants."""
        first, later = rules.least_bank(0), rules.least_bank(STEP)
        spare_dice = rules.spare_dice or not rules.scoring.has_spare_dice
        variant = cls(
            2,
            spare_dice,
            later if later > STEP else 0,
            rules.scoring,
            roll_hot_dice=rules.roll_hot_dice,
            first_to_target=rules.first_to_target,
        )
        if first == later:
            return variant
        return replace(variant, opening_score=first, only_target=rules.target)

    @property
    def name(self) -> str:
        """The name of the table's file, without its suffix."""
        if self in PRESET_VARIANTS:
            return f"2_seats_{PRESET_VARIANTS[self]}"
        if self != Variant(self.seats, self.spare_dice, self.minimum_bank):
            return f"{self.seats}_seats_{sha256(msgspec.json.encode(self)).hexdigest()[:12]}"
        spare_dice = "" if self.spare_dice else "_no_spare_dice"
        minimum_bank = f"_minimum_bank_{self.minimum_bank}" if self.minimum_bank else ""
        return f"{self.seats}_seats{spare_dice}{minimum_bank}"

    @property
    def largest_target(self) -> int:
        return self.only_target or LARGEST_TARGET[self.seats]


@lru_cache(maxsize=64)
def unknown_rules(rules: HouseRules) -> tuple[str, ...]:
    """Return the names of the house rules in use that no table is solved for.

    A table records its own value of each rule that the solver knows. For every other rule it was
    solved with the default. So a new house rule needs no change here to make advice inexact.
    """
    # A table's size gives its targets, and `pips` changes only how the dice look.
    known = {field.name for field in fields(Variant)} | {"target", "pips"}
    defaults = type(rules)()
    others = (field.name for field in fields(rules) if field.name not in known)
    return tuple(name for name in others if getattr(rules, name) != getattr(defaults, name))


# The presets that have their own scoring, by variant. Each is shipped with a two-seat table.
PRESET_VARIANTS = {
    Variant.of(rules): name for name, rules in PRESETS.items() if rules.scoring != GREED
}
# Those that are shipped as a `Table`. The four-seat table is shipped too, in its own form.
SHIPPED_VARIANTS = (
    Variant(2),
    Variant(2, spare_dice=False),
    *(Variant(2, minimum_bank=least) for least in (500, 750, 1000)),
    *PRESET_VARIANTS,
    Variant(3),
)


@dataclass(frozen=True, slots=True)
class Table:
    """A solution for two or three seats.

    `odds` has one axis of `to_go` for each player, from the one about to start a turn. Its last
    axis holds the log of each later player's odds against that one. Log odds keep long shots as
    precise as even games.

    `final_round` has one axis for the opener's lead over each chaser, in steps. Its last axis holds
    each chaser's chance of winning.
    """

    odds: NDArray[Any]
    final_round: NDArray[Any]

    @classmethod
    def of(cls, chances: Floats, final_round: Floats) -> "Table":
        """Build a table from the solver's arrays, whose last axis holds every player's chance."""
        odds = np.log(chances[..., 1:] / chances[..., :1])
        chasers = final_round[..., 1:].astype(np.float32)
        if chances.shape[-1] == 2:
            return cls(odds.astype(np.float32), chasers)
        most = np.iinfo(np.int16).max
        return cls(np.rint(odds * _INT16_SCALE).clip(-most, most).astype(np.int16), chasers)

    def chances(self, index: Any) -> Floats:
        """Return the players' chances, on the last axis. `index` has a `to_go` for each player."""
        stored = self.odds[index]
        scale = _INT16_SCALE if stored.dtype == np.int16 else 1
        weights = np.ones((*stored.shape[:-1], stored.shape[-1] + 1))
        weights[..., 1:] = np.exp(stored.astype(np.float64) / scale)
        chances: Floats = weights / weights.sum(axis=-1, keepdims=True)
        return chances

    def save(self, path: Path, variant: Variant) -> None:
        save_arrays(path, variant, {"odds": self.odds, "ending": self.final_round})


def save_arrays(path: Path, variant: Variant, arrays: dict[str, Any]) -> None:
    """Write a table's file. It appears at `path` only once it is complete."""
    solves = np.frombuffer(msgspec.json.encode(variant), np.uint8)
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, recipe=solves, **arrays)
    unfinished.replace(path)


def read_table(path: Path) -> tuple[Variant, Table] | None:
    """Read a two-seat table and its variant, or return None if the file is for more seats.

    Raise ValueError if the file is damaged, or if `greed solve` did not write it.
    """
    file = BytesIO(path.read_bytes())
    try:
        if ZipFile(file).testzip() is None:
            file.seek(0)
            arrays = np.load(file, allow_pickle=False)
            variant = msgspec.json.decode(arrays["recipe"].tobytes(), type=Variant)
            if variant.seats > 2:
                return None
            odds = arrays["odds"]
            if odds.shape == (len(odds), len(odds), 1) and np.isfinite(odds).all():
                return variant, Table(odds, arrays["ending"])
    except (ValueError, TypeError, KeyError, RuntimeError, EOFError, BadZipFile, zlib.error):
        pass
    raise ValueError(f"{path} is damaged, or is not a table from `greed solve --rules`.")


@cache
def shipped(variant: Variant) -> Table:
    """Return a table that comes with the package. Its arrays are shared, so they are read-only."""
    path = files(__name__) / f"{variant.name}.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        table = Table(arrays["odds"], arrays["ending"])
    table.odds.flags.writeable = table.final_round.flags.writeable = False
    return table


_operator_tables: dict[Variant, Table] = {}


def load_operator_tables(folder: Path | None) -> None:
    """Replace the operator's tables with those in `folder`.

    Raise ValueError, naming the file, if one cannot be used.
    """
    try:
        paths = sorted(folder.iterdir()) if folder else []
        tables = [table for path in paths if path.suffix == ".npz" and (table := read_table(path))]
    except OSError as error:
        raise ValueError(f"Cannot read {error.filename}: {error.strerror}.") from None
    _operator_tables.clear()
    # Sorted by size, so that the largest table for each variant is the one that is kept.
    _operator_tables.update(sorted(tables, key=lambda each: len(each[1].odds)))


def is_plain_greed(rules: HouseRules) -> bool:
    """Return whether the rules have Greed's own scoring and final round, and allow any bank."""
    return rules.scoring == GREED and rules.least_bank(0) == STEP and not rules.first_to_target


def own_table(rules: HouseRules) -> Table | None:
    """Return a preset's table or an operator's table if one fits these rules, or else None.

    Only the rules that the solver knows are compared: see `unknown_rules` for the others.
    `between_turns.main_phase` chooses among the shipped tables for Greed's own scoring.
    """
    variant = Variant.of(rules)
    if variant in PRESET_VARIANTS:
        return shipped(variant)
    table = _operator_tables.get(variant)
    return table if table and len(table.odds) >= rules.target // STEP else None


def needs_estimate(rules: HouseRules) -> bool:
    """Return whether the AI must first estimate a table, which costs as much as tens of turns."""
    return (rules.scoring != GREED or rules.first_to_target) and own_table(rules) is None
