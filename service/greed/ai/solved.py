"""Which house rules have a two-seat table of their own, including those an operator has solved."""

from pathlib import Path

from greed.ai.tables import PRESET_VARIANTS, Table, Variant, read_table, shipped
from greed.rules.house_rules import STEP, HouseRules
from greed.rules.scoring import GREED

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
