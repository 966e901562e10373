"""Runs a Python policy as a program, so that it can be timed, killed and started again.

python -m greed.cli.arena.host MODULE:FUNCTION [TABLES]
"""

import os
import sys
from pathlib import Path

import click

from greed.ai.bots.public import checked_move
from greed.cli.arena.players import load_policy
from greed.cli.arena.protocol import move_line, read_position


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
        position = read_position(line)
        move = policy(position)
        try:
            move = checked_move(move, at_offer=position.carry is not None)
        except (TypeError, ValueError) as error:
            sys.exit(f"It returned {move!r}. {error}")
        moves.write(move_line(move))


if __name__ == "__main__":
    main(*sys.argv[1:])
