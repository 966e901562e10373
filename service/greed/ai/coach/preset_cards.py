"""The presets' strategy cards, which ship ready made. Reading them does not import NumPy."""

from dataclasses import replace
from functools import cache
from importlib.resources import files

import msgspec

from greed.rules.house_rules import PRESETS, HouseRules
from greed.wire import Rules, StrategyCard

# By preset, and with each card's measured loss. `benchmarks/ai_card.py --write` writes it.
CARDS_FILE = files("greed.ai.coach") / "preset_cards.json"


def preset_card(rules: HouseRules) -> StrategyCard | None:
    """Return the card if the rules are a preset's. `pips` changes only how the dice look."""
    for name, preset in PRESETS.items():
        if replace(rules, pips=preset.pips) == preset:
            return msgspec.structs.replace(_cards()[name], rules=Rules.of(rules))
    return None


@cache
def _cards() -> dict[str, StrategyCard]:
    return msgspec.json.decode(CARDS_FILE.read_bytes(), type=dict[str, StrategyCard])
