"""What a finished game keeps in Redis, and how soon it is packed."""

import socket
import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from benchmarks.load import play
from benchmarks.moves import whole_games
from benchmarks.rig import Rig, greed_rig
from benchmarks.scripts import script
from greed.eventstore.keys import stream_key

_GAMES = 200


def memory(rounds: int) -> Iterator[str]:
    """Measure `used_memory`, so that keys, indexes and the allocator's rounding all count."""
    with greed_rig(workers=1) as rig:
        whole_games(rig, games=64)  # So that the partitions have their own keys beforehand.
        drop_what_expires(rig)
        before, store = used(rig), rig.store()
        scripts = [script(store) for _ in range(_GAMES)]
        play(rig, scripts)
        at_first = used(rig) - before
        drop_what_expires(rig)
        for_good = used(rig) - before
        delays = [_ms_until_packed(rig) for _ in range(5 * rounds)]
    moves, events = sum(len(s.requests) for s in scripts), sum(s.end for s in scripts)
    yield f"a finished game keeps for good: {for_good / _GAMES / 1000:.1f} KB"
    yield f"  and {(at_first - for_good) / _GAMES / 1000:.1f} KB that expires within 24 hours"
    yield f"  mean of {_GAMES}, with {moves / _GAMES:.0f} moves and {events / _GAMES:.0f} events"
    yield f"  packed {median(delays):.0f} ms after its last move; at most {max(delays):.0f} ms"


def used(rig: Rig) -> int:
    info = rig.redis.client.info("memory")
    return info["used_memory"] - info["mem_clients_normal"]


def drop_what_expires(rig: Rig) -> None:
    redis = rig.redis.client
    redis.delete(*(key for key in redis.keys("greed:{*}:*:*:*") if redis.ttl(key) > 0))


def _ms_until_packed(rig: Rig) -> float:
    game = script(rig.store())
    last = game.requests.pop()
    play(replace(rig, service=None), [game], connections=1)
    with socket.create_connection(("127.0.0.1", rig.port)) as player:
        ended = time.perf_counter()
        player.sendall(last)
        assert player.recv(65536).startswith(b"HTTP/1.1 200")
    while rig.redis.client.type(stream_key("game", game.game_id, "log")) != b"string":
        assert time.perf_counter() - ended < 30, "The game was not packed."
        time.sleep(0.001)
    return 1000 * (time.perf_counter() - ended)
