"""Greed, a push-your-luck dice game, behind a REST API.

The names here are for writing and training bots. They are the only public Python interface: every
module inside the package may change between releases.

Each name is imported when it is first used, so a program loads only the part that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from greed.ai.bots import SeededGame, advise, after_set_aside, legal_moves
    from greed.ai.position import Move, Position
    from greed.rules.house_rules import HouseRules
    from greed.rules.state import Carry, FinalRound

__all__ = [
    "Carry",
    "FinalRound",
    "HouseRules",
    "Move",
    "Position",
    "SeededGame",
    "advise",
    "after_set_aside",
    "legal_moves",
]

_MODULES = {
    "Carry": "greed.rules.state",
    "FinalRound": "greed.rules.state",
    "HouseRules": "greed.rules.house_rules",
    "Move": "greed.ai.position",
    "Position": "greed.ai.position",
    "SeededGame": "greed.ai.bots",
    "advise": "greed.ai.bots",
    "after_set_aside": "greed.ai.bots",
    "legal_moves": "greed.ai.bots",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'greed' has no attribute '{name}'")
    value = globals()[name] = getattr(import_module(_MODULES[name]), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
