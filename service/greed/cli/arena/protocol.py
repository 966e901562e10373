"""The lines of JSON that a program reads and writes."""

from typing import Any

import msgspec

from greed.ai.position import Move, Position, choices
from greed.games.codec import rules_to_wire

read_position = msgspec.json.Decoder(Position).decode
read_move = msgspec.json.Decoder(Move).decode


def position_to_wire(position: Position) -> dict[str, Any]:
    """Return the position as a body for POST /v1/advice."""
    fields = msgspec.to_builtins(position) | {"rules": rules_to_wire(position.rules)}
    return {name: value for name, value in fields.items() if value is not None}


def position_line(position: Position) -> bytes:
    legal_moves = [
        {"set_aside": set_aside, "then": then, "turn_points": points, "dice_left": dice_left}
        for set_aside, then, points, dice_left in choices(position)
    ]
    return msgspec.json.encode(position_to_wire(position) | {"legal_moves": legal_moves}) + b"\n"


def move_line(move: Move) -> bytes:
    return msgspec.json.encode({"set_aside": move.set_aside, "then": move.then}) + b"\n"
