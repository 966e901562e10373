"""The levels at which an AI seat can play."""

from collections.abc import Mapping

from greed.ai.optimal import optimal
from greed.ai.position import Policy, command_for, position_of
from greed.ai.rules_of_thumb import easy, normal
from greed.rules.commands import Bank, Roll
from greed.rules.state import Game

LEVELS: Mapping[str, Policy] = {"easy": easy, "normal": normal, "optimal": optimal}
DEFAULT_LEVEL = "optimal"


def next_command(game: Game) -> Roll | Bank:
    """The next step of the AI seat on turn. Raises a Refusal unless a turn is under way."""
    position = position_of(game)
    # An imported game may name a level that this version lacks, and must still be able to finish.
    policy = LEVELS.get(game.players[position.seat].level or "", LEVELS[DEFAULT_LEVEL])
    return command_for(policy(position), position.seat)
