"""Greed, a push-your-luck dice game, behind a REST API.

The names here are for writing and training bots. They are the only public Python interface: every
module inside the package may change between releases.
"""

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
