"""The functions of `import greed`. Each checks its arguments, which the AI's own calls need not."""

from dataclasses import replace
from typing import TYPE_CHECKING

from greed.ai import position as unchecked
from greed.ai.bots import arguments
from greed.ai.position import Move, Position
from greed.rules.refusals import InvalidRequest

if TYPE_CHECKING:
    from greed.ai.advice import Advice


def legal_moves(position: Position) -> list[Move]:
    """Each distinct legal move once, most points first. Empty if the roll greeds out."""
    arguments.check_turn(position)
    if not isinstance(position.roll, tuple | str | None):
        raise arguments.wrong_type("roll", "a tuple", position.roll)
    return unchecked.legal_moves(position)


def after_set_aside(position: Position, move: Move) -> Position:
    """The position once the move's dice are set aside, before it rolls or banks.

    Raises ValueError if those dice cannot be set aside.
    """
    arguments.check_turn(position)
    arguments.check_set_aside(move)
    return unchecked.after_set_aside(position, move)


def advise(position: Position) -> "Advice":
    """Every legal move with its chance of winning, best first, as from POST /v1/advice.

    Raises ValueError for a position that no game can reach.
    """
    from greed.ai import advice  # It brings in NumPy.

    arguments.check_position_types(position)
    # NumPy's narrow ints would overflow.
    scores, turn_points = tuple(map(int, position.scores)), int(position.turn_points)
    try:
        return advice.advise(replace(position, scores=scores, turn_points=turn_points))
    except InvalidRequest as refusal:
        raise ValueError(f"{refusal.field}: {refusal.detail}") from None
