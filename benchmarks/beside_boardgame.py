"""Compares the server CPU time of a move with boardgame.io, which runs the same rules."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.moves import GAMES, whole_games
from benchmarks.rig import alternate, compared, cpu_seconds, greed_rig
from tests.support.processes import free_port

_FOLDER = Path(__file__).with_name("boardgame")
_PRODUCTION = os.environ | {"NODE_ENV": "production"}


def boardgame(rounds: int) -> Iterator[str]:
    if not shutil.which("npm"):
        yield "boardgame.io was not measured: it needs Node and npm"
        return
    if not (_FOLDER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent", "--no-audit"], cwd=_FOLDER, check=True)
    yield "server CPU time for a move: Greed (API, worker and Redis) against boardgame.io"
    for name, durable in (("in memory", False), ("on disk", True)):
        with greed_rig(durable, workers=1) as greed, _boardgame_server(durable) as (server, port):
            ours, theirs = alternate(
                rounds, lambda: sum(whole_games(greed)[1:]), lambda: _cpu_ms(server, port)
            )
        yield f"  {name}: {compared(ours, theirs)}"


@contextmanager
def _boardgame_server(durable: bool) -> Iterator[tuple[psutil.Process, int]]:
    with tempfile.TemporaryDirectory() as folder:
        port = free_port()
        command = ["node", "server.cjs", str(port), *([folder] if durable else [])]
        with subprocess.Popen(
            command, cwd=_FOLDER, env=_PRODUCTION, stdout=subprocess.PIPE
        ) as node:
            try:
                assert node.stdout.readline() == b"ready\n"
                yield psutil.Process(node.pid), port
            finally:
                node.kill()


def _cpu_ms(server: psutil.Process, port: int) -> float:
    """Play whole games on boardgame.io, and return its CPU time for one move.

    The games are created and joined first, so that only moves are counted, as they are for Greed.
    """
    command = ["node", "players.cjs", str(port), str(GAMES)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=_FOLDER, env=_PRODUCTION, **pipes) as players:
        assert players.stdout.readline() == b"seated\n"
        before = cpu_seconds(server)
        players.stdin.write(b"go\n")
        players.stdin.flush()
        moves = int(players.stdout.readline())
        return 1000 * (cpu_seconds(server) - before) / moves
