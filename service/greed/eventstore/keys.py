"""Where things live in Redis.

The partition in braces is a Cluster hash tag: a stream shares one slot with its indexes and its
outbox, so one script can write them all.
"""

import re
from functools import lru_cache
from typing import NamedTuple

PARTITIONS = range(32)  # Stored keys depend on it, so it never changes.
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


def every_log(aggregate: str) -> str:
    return f"greed:{{*}}:{aggregate}:*:log"


def stream_id_in(key: str) -> str:
    return key.split(":")[3]


PROBES = in_every_partition("probe")
