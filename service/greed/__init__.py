"""Greed, a push-your-luck dice game, behind a REST API.

`Client`, `Table`, `ApiError` and `replay` are the client library, whose replies are the structs of
`greed.wire`. The other names are for writing and training bots. Together they are the only public
Python interface: every other module may change between releases.

Each name is imported when it is first used, so a program loads only the part that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from greed.ai.bots import SeededGame, advise, after_set_aside, legal_moves
    from greed.ai.position import Move, Position
    from greed.client.client import Client
    from greed.client.errors import ApiError
    from greed.client.offline import replay
    from greed.client.table import Table
    from greed.rules.house_rules import HouseRules
    from greed.rules.state import Carry, FinalRound

__all__ = [
    "ApiError",
    "Carry",
    "Client",
    "FinalRound",
    "HouseRules",
    "Move",
    "Position",
    "SeededGame",
    "Table",
    "advise",
    "after_set_aside",
    "legal_moves",
    "replay",
]

_MODULES = {
    "ApiError": "greed.client.errors",
    "Carry": "greed.rules.state",
    "Client": "greed.client.client",
    "FinalRound": "greed.rules.state",
    "HouseRules": "greed.rules.house_rules",
    "Move": "greed.ai.position",
    "Position": "greed.ai.position",
    "SeededGame": "greed.ai.bots",
    "Table": "greed.client.table",
    "advise": "greed.ai.bots",
    "after_set_aside": "greed.ai.bots",
    "legal_moves": "greed.ai.bots",
    "replay": "greed.client.offline",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'greed' has no attribute '{name}'")
    value = globals()[name] = getattr(import_module(_MODULES[name]), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
