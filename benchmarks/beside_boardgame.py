"""Server CPU for a move, beside boardgame.io running a like game."""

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
    yield "server CPU a move (for Greed, the API, a worker and Redis), beside boardgame.io"
    for name, durable in (("in memory", False), ("on disk", True)):
        with greed_rig(durable, workers=1) as greed, _server(durable) as (server, port):
            ours, theirs = alternate(
                rounds, lambda: sum(whole_games(greed)[1:]), lambda: _cpu_ms(server, port)
            )
        yield f"  {name}: {compared(ours, theirs)}"


@contextmanager
def _server(durable: bool) -> Iterator[tuple[psutil.Process, int]]:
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
    """The matches are created and joined first, so that only moves are counted, as for Greed."""
    command = ["node", "players.cjs", str(port), str(GAMES)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=_FOLDER, env=_PRODUCTION, **pipes) as players:
        assert players.stdout.readline() == b"seated\n"
        before = cpu_seconds(server)
        players.stdin.write(b"go\n")
        players.stdin.flush()
        moves = int(players.stdout.readline())
        return 1000 * (cpu_seconds(server) - before) / moves
