"""The lines of JSON that a program reads and writes.

This module is also such a program. It plays a Python policy, which can then be timed, killed and
started again:

    python -m greed.cli.arena.protocol MODULE:FUNCTION [TABLES]
"""

import os
import sys
from pathlib import Path
from typing import Any

import click
import msgspec

from greed.ai.bots import NotAMove, choose_move
from greed.ai.position import TAKE_CARRY, Move, Position, choices
from greed.cli.arena.players import load_policy
from greed.games.codec import rules_to_json

read_position = msgspec.json.Decoder(Position).decode
read_move = msgspec.json.Decoder(Move).decode


def position_to_json(position: Position) -> dict[str, Any]:
    """Return the position as a body for POST /v1/advice."""
    fields = msgspec.to_builtins(position) | {"rules": rules_to_json(position.rules)}
    fields["greed_outs"] = position.greed_outs or None
    return {name: value for name, value in fields.items() if value is not None}


def move_to_json(move: Move) -> dict[str, Any]:
    carry_over = {"carry_over": True} if move.carry_over else {}
    return {"set_aside": move.set_aside, "then": move.then, **carry_over}


def position_line(position: Position) -> bytes:
    legal_moves = [
        {"set_aside": set_aside, "then": then, "turn_points": points, "dice_left": dice_left}
        for set_aside, then, points, dice_left in choices(position)
    ]
    if carry := position.carry:
        stakes = {"turn_points": carry.points, "dice_left": carry.dice_left}
        legal_moves.append(move_to_json(TAKE_CARRY) | stakes)
    return msgspec.json.encode(position_to_json(position) | {"legal_moves": legal_moves}) + b"\n"


def move_line(move: Move) -> bytes:
    return msgspec.json.encode(move_to_json(move)) + b"\n"


def command_for_policy(name: str, tables: Path | None) -> list[str]:
    # -P, so that a file in the current folder cannot stand in for a module of ours.
    return [sys.executable, "-P", "-u", "-m", __name__, name, *([str(tables)] if tables else [])]


def main(name: str, tables: str | None = None) -> None:
    # Keep stdin and stdout for the protocol. The policy reads nothing, and prints to stderr.
    positions, moves = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if tables:
        from greed.ai.advice import use_tables  # NumPy would slow every restart.

        use_tables(Path(tables))
    try:
        policy = load_policy(name)
    except click.ClickException as error:
        sys.exit(error.message)
    for line in positions:
        try:
            moves.write(move_line(choose_move(read_position(line), policy)))
        except NotAMove as error:
            sys.exit(f"It {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])
