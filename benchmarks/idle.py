"""What `greed serve` uses while nobody plays: processes, memory, connections and commands."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing

import psutil
from redis import Redis

from tests.support.client import ADA, AI, OPEN, Client
from tests.support.processes import Server

_WAITING_GAMES = 300
_SETTLE_SECONDS = 5
_ROUND_SECONDS = 2


def idle(rounds: int) -> Iterator[str]:
    """Measure on the service's own private Redis, which counts as one of its processes."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        Client(server.url) as api,
    ):
        supervisor = psutil.Process(server.process.pid)
        api.create(ADA, AI, AI, AI).play_out()
        yield f"idle after one game: {_figures(supervisor, rounds * _ROUND_SECONDS)}"
        for _ in range(_WAITING_GAMES):
            api.create(ADA, OPEN, public=True)
        figures = _figures(supervisor, rounds * _ROUND_SECONDS)
        yield f"  with {_WAITING_GAMES} games waiting for players: {figures}"


def _figures(supervisor: psutil.Process, seconds: float) -> str:
    time.sleep(_SETTLE_SECONDS)
    processes = [supervisor, *supervisor.children(recursive=True)]
    [server] = [each for each in processes if each.name().startswith(("redis", "valkey"))]
    [path] = {each.laddr for each in server.net_connections("unix")} - {""}
    with closing(Redis(unix_socket_path=path)) as redis:
        before = redis.info()
        time.sleep(seconds)
        after = redis.info()
    # Neither the benchmark's own connection nor its first INFO counts.
    connections = max(before["connected_clients"], after["connected_clients"]) - 1
    commands = after["total_commands_processed"] - before["total_commands_processed"] - 1
    megabytes = sum(each.memory_full_info().pss for each in processes) / 1e6
    return (
        f"{len(processes)} processes, {megabytes:.0f} MB (PSS), {connections} Redis connections, "
        f"{commands / seconds:.0f} Redis commands a second"
    )
