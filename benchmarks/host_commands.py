"""What `greed status`, `games`, `logs` and `remove` cost at 100,000 games, relative to 1,000."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from benchmarks.rig import scratch_redis
from greed.eventstore.keys import stream_keys
from greed.eventstore.packing import pack
from greed.eventstore.projections.inline import script_arguments
from greed.games.aggregate import GAME_STORAGE
from greed.games.projections.by_time import BY_TIME
from greed.redis_link.link import RedisCommand
from greed.redis_link.urls import link_to
from tests.faults.stores import cluster_of_three
from tests.support.client import ADA, BOB
from tests.support.processes import GREED, RedisServer, environment
from tests.support.stack import Stack, memory_link

_FEW, _MANY, _AT_ONCE = 1000, 100_000, 500
# GNU time reports a command's peak memory. `os.wait4` would count this process's, from the fork.
_TIME = ("/usr/bin/time", "--format", "%U %S %M")


class _Cost(NamedTuple):
    cpu_seconds: float
    megabytes: float
    slowest_ms: float  # Of the commands that Redis ran. This includes any wait for a processor.
    costliest_ms: float  # The highest mean time of any kind of command.


def host_commands(_: int) -> Iterator[str]:
    """Run each command once at each size, because the long ones take minutes."""
    with scratch_redis(durable=True) as redis:
        yield from _compare("one Redis", redis.url, [redis], redis.url)
    with (
        tempfile.TemporaryDirectory() as folder,
        cluster_of_three(Path(folder)) as cluster,
        scratch_redis(durable=False) as queue,
    ):
        yield from _compare("a Cluster of three", cluster.url, cluster.nodes, queue.url)


def _compare(name: str, url: str, servers: list[RedisServer], queue_url: str) -> Iterator[str]:
    results = []
    for count in (_FEW, _MANY - _FEW):
        game_id = _add_games(url, count)
        commands = {
            "status": ["status"],
            "games": ["games"],
            "games --name": ["games", "--name", "nobody"],
            "logs": ["logs"],
            "remove": ["remove", game_id, "--yes"],
        }
        settings = environment(GREED_REDIS_URL=url, GREED_QUEUE_URL=queue_url)
        results.append({k: _cost(words, settings, servers) for k, words in commands.items()})
    yield f"on {name}, with {_FEW:,} and {_MANY:,} games:"
    for command, few in results[0].items():
        many = results[1][command]
        yield (
            f"  {command}: CPU {few.cpu_seconds:.1f} and {many.cpu_seconds:.1f} s, memory "
            f"{few.megabytes:.0f} and {many.megabytes:.0f} MB, Redis's slowest command "
            f"{few.slowest_ms:.1f} and {many.slowest_ms:.1f} ms, its costliest kind "
            f"{few.costliest_ms:.2f} and {many.costliest_ms:.2f} ms on average"
        )


def _cost(words: list[str], settings: dict[str, str], servers: list[RedisServer]) -> _Cost:
    for server in servers:
        server.client.config_set("slowlog-log-slower-than", 200, "slowlog-max-len", 10_000)
        server.client.slowlog_reset()
        server.client.config_resetstat()
    done = subprocess.run(
        [*_TIME, *GREED, *words], env=settings, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    assert b"Error" not in done.stderr, done.stderr
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    stats = chain.from_iterable(server.client.info("commandstats").values() for server in servers)
    costliest = max(each["usec_per_call"] for each in stats)
    slow = chain.from_iterable(server.client.slowlog_get(-1) for server in servers)
    slowest = max((each["duration"] for each in slow), default=0)
    return _Cost(user + system, kilobytes / 1000, slowest / 1000, costliest / 1000)


def _add_games(url: str, count: int) -> str:
    """Store copies of one whole game, packed and with no snapshot, and return the id of one."""
    source = Stack(memory_link())
    (table := source.api.create(ADA, BOB, seed="benchmark")).play_out()
    game, _, page = source.service.store.log.fold(table.id)
    secrets = source.redis.get(stream_keys("game", table.id).secrets)

    def copy(game_id: str, age: int) -> Iterator[RedisCommand]:
        lines = [page.lines[0].replace(table.id.encode(), game_id.encode()), *page.lines[1:]]
        keys = stream_keys("game", game_id)
        yield "SET", keys.log, pack(lines, 1, page.tag, GAME_STORAGE.pack_dictionary)
        yield "SET", keys.secrets, secrets
        indexes, changes = script_arguments(BY_TIME, game_id, None, game)
        for key, operation, score in zip(indexes, changes[::3], changes[2::3], strict=True):
            if operation == "ZADD":
                yield "ZADD", key, int(score) - age, game_id

    with closing(link_to(url, timeout=60)) as link:
        if (rebuilder := Stack(link).service.rebuilder).unbuilt():
            rebuilder.build()
        for first in range(0, count, _AT_ONCE):
            ids = [token_hex(16) for _ in range(_AT_ONCE)]
            link.gather([it for age, each in enumerate(ids, first) for it in copy(each, age)])
    return ids[0]
