"""The lines of JSON that a program reads and writes."""

from typing import Any

import msgspec

from greed.ai.position import TAKE_CARRY, Move, Position, choices
from greed.games.codec import rules_to_wire

read_position = msgspec.json.Decoder(Position).decode
read_move = msgspec.json.Decoder(Move).decode


def position_to_wire(position: Position) -> dict[str, Any]:
    """Return the position as a body for POST /v1/advice."""
    fields = msgspec.to_builtins(position) | {"rules": rules_to_wire(position.rules)}
    fields["greed_outs"] = position.greed_outs or None
    return {name: value for name, value in fields.items() if value is not None}


def move_to_wire(move: Move) -> dict[str, Any]:
    carry_over = {"carry_over": True} if move.carry_over else {}
    return {"set_aside": move.set_aside, "then": move.then, **carry_over}


def position_line(position: Position) -> bytes:
    legal_moves = [
        {"set_aside": set_aside, "then": then, "turn_points": points, "dice_left": dice_left}
        for set_aside, then, points, dice_left in choices(position)
    ]
    if carry := position.carry:
        stakes = {"turn_points": carry.points, "dice_left": carry.dice_left}
        legal_moves.append(move_to_wire(TAKE_CARRY) | stakes)
    return msgspec.json.encode(position_to_wire(position) | {"legal_moves": legal_moves}) + b"\n"


def move_line(move: Move) -> bytes:
    return msgspec.json.encode(move_to_wire(move)) + b"\n"
