"""Which house rules have an exact two-seat table: a shipped one, or one of the operator's."""

from pathlib import Path

from greed.ai.tables import FARKLE_RECIPE, Recipe, Solution, read_solved, shipped
from greed.rules.house_rules import STEP, HouseRules
from greed.rules.scoring import GREED

_added: dict[Recipe, Solution] = {}


def read_tables(folder: Path | None) -> None:
    """In place of any read before. Raises ValueError, naming the file that cannot be used."""
    try:
        paths = sorted(folder.iterdir()) if folder else []
        tables = [table for path in paths if path.suffix == ".npz" and (table := read_solved(path))]
    except OSError as error:
        raise ValueError(f"Cannot read {error.filename}: {error.strerror}.") from None
    _added.clear()
    _added.update(sorted(tables, key=lambda each: len(each[1].odds)))  # The largest of each wins.


def is_plain_greed(rules: HouseRules) -> bool:
    """Greed's own scoring, and any points may be banked."""
    return rules.scoring == GREED and rules.least_bank(0) == STEP


def solved(rules: HouseRules) -> Solution | None:
    """Apart from the tables for Greed's own scoring that are shipped."""
    recipe = Recipe.of(rules)
    if recipe == FARKLE_RECIPE:
        return shipped(recipe)
    table = _added.get(recipe)
    return table if table and len(table.odds) >= rules.target // STEP else None


def needs_estimate(rules: HouseRules) -> bool:
    """Whether the AI must first work out a table of its own, which costs tens of ordinary turns."""
    return rules.scoring != GREED and solved(rules) is None
