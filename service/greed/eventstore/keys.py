"""The names of the store's keys in Redis, and finding them.

Streams are spread over 32 partitions. A key has its partition in braces, which is a Redis Cluster
hash tag: a stream shares a slot with its indexes and its outbox, so one script can write them all.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from redis import RedisCluster

from greed.redis_link.link import RedisLink

PARTITIONS = range(32)  # Stored keys depend on this, so it must never change.
STREAM_ID = re.compile(r"[0-9a-f]{32}")


class StreamKeys(NamedTuple):
    log: str
    snapshot: str
    secrets: str
    requests: str
    past_snapshots: str


def partition_of(stream_id: str) -> int:
    return int(stream_id[:2], 16) % len(PARTITIONS)


def partition_key(partition: int, name: str) -> str:
    return f"greed:{{{partition}}}:{name}"


def in_every_partition(name: str) -> list[str]:
    return [partition_key(partition, name) for partition in PARTITIONS]


def stream_key(aggregate: str, stream_id: str, part: str) -> str:
    return partition_key(partition_of(stream_id), f"{aggregate}:{stream_id}:{part}")


@lru_cache(maxsize=256)
def stream_keys(aggregate: str, stream_id: str) -> StreamKeys:
    return StreamKeys._make(stream_key(aggregate, stream_id, part) for part in StreamKeys._fields)


def stream_key_pattern(aggregate: str, part: str) -> str:
    """Return a SCAN pattern that matches this part of every stream of the aggregate."""
    return f"greed:{{*}}:{aggregate}:*:{part}"


def stream_id_in(key: str) -> str:
    return key.split(":")[3]


def scan(link: RedisLink, pattern: str) -> Iterator[bytes]:
    """Yield each key that matches, at least once."""
    with link as redis:
        found = redis.scan_iter(match=pattern, count=1000)
    while True:
        with link:  # Released before the yield, because the caller may need the only connection.
            key = next(found, None)
        if key is None:
            return
        yield key


def stream_ids_with(link: RedisLink, aggregate: str, part: str) -> list[str]:
    """Return the ids of the aggregate's streams that have a key for this part, in order."""
    found = scan(link, stream_key_pattern(aggregate, part))
    return sorted(filter(STREAM_ID.fullmatch, {stream_id_in(k.decode("latin-1")) for k in found}))


def read_partitions(link: RedisLink, command: str, name: str, *arguments: Any) -> dict[int, Any]:
    """Run a command on the key `name` of each partition, and return the replies that are not empty.

    A partition that fails is left out, so that it holds up no other.
    """
    names = in_every_partition(name)
    if not may_exist(link, names):
        return {}
    replies = link.gather([(command, key, *arguments) for key in names], partial=True)
    return {
        partition: reply
        for partition, reply in enumerate(replies)
        if reply and not isinstance(reply, Exception)
    }


def may_exist(link: RedisLink, names: Sequence[str]) -> bool:
    """Return False if one command shows that none of the keys exists, which keeps polling cheap.

    A Cluster cannot answer for several partitions at once, so there the answer is always True.
    """
    with link as redis:
        return isinstance(redis, RedisCluster) or bool(redis.exists(*names))


PROBES = in_every_partition("probe")  # Health checks write to these.
