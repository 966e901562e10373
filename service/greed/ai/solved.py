"""Which house rules have an exact two-seat table: a shipped one, or one of the operator's."""

from pathlib import Path

from greed.ai.tables import FARKLE_RECIPE, Recipe, Solution, read_solved, shipped
from greed.rules.house_rules import STEP, HouseRules

_added: dict[Recipe, Solution] = {}


def add_tables(folder: Path) -> None:
    """Before any advice is given. Raises ValueError for a file that is not a solved table."""
    for path in sorted(folder.iterdir()):
        if path.suffix == ".npz":
            recipe, table = read_solved(path)
            if recipe not in _added or len(table.odds) > len(_added[recipe].odds):
                _added[recipe] = table


def solved(rules: HouseRules) -> Solution | None:
    """Apart from the tables for Greed's own scoring that are shipped."""
    recipe = Recipe.of(rules)
    if recipe == FARKLE_RECIPE:
        return shipped(recipe)
    table = _added.get(recipe)
    return table if table and len(table.odds) >= rules.target // STEP else None
