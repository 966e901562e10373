"""The outbox: a list of appends in each partition, kept until every consumer has seen them.

The append script writes the entry, so no crash can leave an event that the consumers miss. Each
consumer has a checkpoint in each partition, and a worker takes a lease before it moves one.
"""

import contextlib
from secrets import token_hex
from typing import NamedTuple

import msgspec
from redis import RedisCluster, ResponseError

from greed.eventstore.keys import (
    in_every_partition,
    partition_key,
    partition_of,
    read_partitions,
)
from greed.eventstore.projections.consumers import Consumer, OutboxEntry, decode_outbox_entry
from greed.redis_link.link import RedisLink, Script

LEASE_MS = 3000

_BATCH = 500
_TAKE = Script(__package__, "trim", "take")
_ADVANCE = Script(__package__, "trim", "advance")


class Batch(NamedTuple):
    """The entries after a consumer's checkpoint in one partition, each with its position."""

    consumer: str
    partition: int
    lease_holder: str
    checkpoint: bytes
    entries: list[tuple[bytes, bytes]]


class Outbox:
    def __init__(self, link: RedisLink) -> None:
        self.link = link
        self.consumers: list[Consumer] = []
        # Channels, unlike keys, are shared by all the databases of a server.
        self.wake_channel = f"greed:{link.database}:outbox"

    def key_for(self, entry: OutboxEntry) -> str:
        return partition_key(partition_of(entry.stream_id), "outbox")

    def wake_channel_for(self, entry: OutboxEntry) -> str:
        """Return the channel that wakes the workers, or "" if no consumer wants the entry."""
        return self.wake_channel if any(each.wants(entry) for each in self.consumers) else ""

    def busy_partitions(self) -> list[int]:
        """Return the partitions that have entries."""
        # Except on a Cluster, one command shows that there are none, which keeps polling cheap.
        starts = dict.fromkeys(in_every_partition("outbox"), 0)
        with self.link as redis, contextlib.suppress(ResponseError):
            if not isinstance(redis, RedisCluster) and not redis.xread(starts, count=1):
                return []
        return list(read_partitions(self.link, "XLEN", "outbox"))

    def take(self, consumer: str, partition: int) -> Batch | None:
        """Lease the next entries. Return `None` if there are none, or another worker has them."""
        holder = token_hex(8)
        keys = self._keys(consumer, partition)
        found = self.link.run(_TAKE, keys, consumer, self._names(), holder, LEASE_MS, _BATCH)
        if not found:
            return None
        entries = [(position, fields[1]) for position, fields in found[1]]
        return Batch(consumer, partition, holder, found[0], entries)

    def advance(self, batch: Batch, position: bytes) -> bool:
        """Move the checkpoint, end the lease and trim the outbox.

        Return whether more is waiting.
        """
        keys = self._keys(batch.consumer, batch.partition)
        arguments = (batch.consumer, self._names(), batch.lease_holder, batch.checkpoint, position)
        return bool(self.link.run(_ADVANCE, keys, *arguments))

    def pending_streams(self, partition: int) -> set[str]:
        """Return the streams that have an entry which some consumer has yet to see."""
        pending, after = set(), b"0-0"
        while True:
            with self.link as redis:
                found = redis.xrange(partition_key(partition, "outbox"), b"(" + after, "+", _BATCH)
            for _, fields in found:
                with contextlib.suppress(msgspec.DecodeError):  # It will become a dead letter.
                    pending.add(decode_outbox_entry(fields.get(b"entry", b"")).stream_id)
            if len(found) < _BATCH:
                return pending
            after = found[-1][0]

    def length(self) -> int:
        return sum(self.link.gather([("XLEN", key) for key in in_every_partition("outbox")]))

    def lag_seconds(self) -> dict[str, float]:
        """Return, for each consumer, the age of the oldest entry that it has yet to see."""
        with self.link as redis:
            seconds, micros = redis.time()
        lags = {}
        for name in (consumer.name for consumer in self.consumers):
            checkpoints = self.link.gather(
                [("HGET", key, name) for key in in_every_partition("checkpoints")]
            )
            following = self.link.gather(
                [
                    ("XRANGE", key, b"(" + (checkpoint or b"0-0"), "+", "COUNT", 1)
                    for key, checkpoint in zip(
                        in_every_partition("outbox"), checkpoints, strict=True
                    )
                ]
            )
            times = [int(found[0][0].partition(b"-")[0]) / 1000 for found in following if found]
            lags[name] = max(0.0, seconds + micros / 1e6 - min(times)) if times else 0.0
        return lags

    def _names(self) -> str:
        return " ".join(consumer.name for consumer in self.consumers)

    def _keys(self, consumer: str, partition: int) -> tuple[str, ...]:
        names = ("outbox", "checkpoints", f"lease:{consumer}")
        return tuple(partition_key(partition, name) for name in names)
