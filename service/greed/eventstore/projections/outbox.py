"""A note of every append, in order for each partition, kept until every projection has seen it."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from secrets import token_hex
from typing import NamedTuple

import msgspec

from greed.eventstore.keys import PARTITIONS, in_every_partition, partition_key, partition_of
from greed.redis_link.link import RedisLink, Script

LEASE_MS = 3000

_BATCH = 500
_TAKE = Script(__package__, "lease", "trim", "take")
_ADVANCE = Script(__package__, "trim", "advance")


class OutboxEntry(msgspec.Struct, frozen=True, array_like=True):
    """Events `first` to `last` of a stream. The events themselves are in its log.

    A failover can give a version to another event, so only `tag` tells two appends apart.
    With `types` and the aggregate's `labels`, a projection can skip it without reading the log.
    """

    aggregate: str
    stream_id: str
    first: int
    last: int
    tag: str
    types: frozenset[str]
    labels: frozenset[str] = frozenset()

    def encode(self) -> bytes:
        return msgspec.json.encode(self)


decode_entry = msgspec.json.Decoder(OutboxEntry).decode


@dataclass(frozen=True)
class Projection:
    """A background projection. It sees each entry at least once, so `apply` must be idempotent.

    In a rebuild it is dropped, and then given one entry for each whole log.
    """

    name: str
    wants: Callable[[OutboxEntry], bool]
    apply: Callable[[OutboxEntry], None]
    drop: Callable[[], None] = lambda: None


class Batch(NamedTuple):
    """What follows one projection's checkpoint in one partition, leased to `holder`."""

    projection: str
    partition: int
    holder: str
    checkpoint: bytes
    entries: list[tuple[bytes, bytes]]


class Outbox:
    def __init__(self, link: RedisLink) -> None:
        self.projections: list[Projection] = []
        # Channels, unlike keys, are shared by all the databases of a server.
        self.wake_channel = f"greed:{link.database}:outbox"
        self._link = link

    def key_for(self, entry: OutboxEntry) -> str:
        return partition_key(partition_of(entry.stream_id), "outbox")

    def wake_channel_for(self, entry: OutboxEntry) -> str:
        """Empty if no projection wants the entry: then it can wait for the next poll."""
        return self.wake_channel if any(p.wants(entry) for p in self.projections) else ""

    def busy_partitions(self) -> list[int]:
        """A partition that does not answer holds up no other."""
        lengths = self._link.gather([("XLEN", k) for k in in_every_partition("outbox")], True)
        return [p for p, length in enumerate(lengths) if isinstance(length, int) and length]

    def take(self, projection: str, partition: int) -> Batch | None:
        """None if the projection has seen everything there, or another worker holds the lease."""
        holder = token_hex(8)
        keys = self._keys(projection, partition)
        found = self._link.run(_TAKE, keys, projection, self._names(), holder, LEASE_MS, _BATCH)
        if not found:
            return None
        entries = [(position, fields[1]) for position, fields in found[1]]
        return Batch(projection, partition, holder, found[0], entries)

    def advance(self, batch: Batch, position: bytes) -> bool:
        """Moves the checkpoint, ends the lease and trims the outbox. True if more entries wait."""
        keys = self._keys(batch.projection, batch.partition)
        arguments = (batch.projection, self._names(), batch.holder, batch.checkpoint, position)
        return bool(self._link.run(_ADVANCE, keys, *arguments))

    def pending_streams(self, partition: int) -> set[str]:
        """The streams that some projection has yet to see the last of."""
        return {entry.stream_id for entry in self._entries(partition)}

    def lag_seconds(self) -> dict[str, float]:
        """For each projection, the age of the oldest entry that it has yet to see."""
        with self._link as redis:
            seconds, micros = redis.time()
        lags = {}
        for name in (projection.name for projection in self.projections):
            marks = self._link.gather(
                [("HGET", k, name) for k in in_every_partition("checkpoints")]
            )
            following = self._link.gather(
                [
                    ("XRANGE", key, b"(" + (mark or b"0-0"), "+", "COUNT", 1)
                    for key, mark in zip(in_every_partition("outbox"), marks, strict=True)
                ]
            )
            times = [int(found[0][0].partition(b"-")[0]) / 1000 for found in following if found]
            lags[name] = max(0.0, seconds + micros / 1e6 - min(times)) if times else 0.0
        return lags

    def length(self) -> int:
        return sum(self._link.gather([("XLEN", key) for key in in_every_partition("outbox")]))

    def forget_retired_projections(self) -> None:
        """Their checkpoints would otherwise keep the outbox from being trimmed."""
        known = {projection.name.encode() for projection in self.projections}
        for partition in PARTITIONS:
            with self._link as redis:
                key = partition_key(partition, "checkpoints")
                if retired := set(redis.hkeys(key)) - known:
                    redis.hdel(key, *retired)

    def _entries(self, partition: int) -> Iterator[OutboxEntry]:
        after = b"0-0"
        while True:
            with self._link as redis:
                found = redis.xrange(partition_key(partition, "outbox"), b"(" + after, "+", _BATCH)
            for _, fields in found:
                with contextlib.suppress(msgspec.DecodeError):  # It will be a dead letter.
                    yield decode_entry(fields.get(b"entry", b""))
            if len(found) < _BATCH:
                return
            after = found[-1][0]

    def _names(self) -> str:
        return " ".join(projection.name for projection in self.projections)

    def _keys(self, projection: str, partition: int) -> tuple[str, ...]:
        names = ("outbox", "checkpoints", f"lease:{projection}")
        return tuple(partition_key(partition, name) for name in names)
