"""The record of when moves could be made, built from the heartbeats that API nodes write to Redis.

It is a sorted set with one member for each span of heartbeats that has no gap in it. The member is
the time of the span's first heartbeat, and its score is the time of the last. A Cluster has one
record in each partition, because its primaries fail separately.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from redis import RedisCluster

from greed.eventstore import Clock
from greed.eventstore.keys import PARTITIONS, in_every_partition, partition_of
from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.link import RedisCommand, RedisLink
from greed.rules.limits import GAP_MS

SPANS_KEPT = 100
_RECENT_MS = 500


class Span(NamedTuple):
    first: int
    last: int


class Uptime:
    def __init__(self, link: RedisLink, clock: Clock) -> None:
        self._link = link
        self._clock = clock

    def spans(self, game_id: str) -> list[Span]:
        """Return the spans in which this game could be played, oldest first."""
        (found,) = self._link.gather([_read_since(self._key_of(game_id), "-inf")])
        return merged(self._parsed(found))

    def write_heartbeat(self) -> set[int]:
        """Write a heartbeat wherever Redis takes one, unless another process has just done so.

        Return the partitions in which this heartbeat ended a gap.
        """
        now, keys = self._clock(), list(set(self._keys))
        recent = self._link.gather([_read_since(key, now - GAP_MS) for key in keys], partial=True)
        writes: list[RedisCommand] = []
        for key, found in zip(keys, recent, strict=True):
            if isinstance(found, list) and self._takes_moves(key):
                span = max(self._parsed(found), key=lambda span: span.last, default=None)
                if span is None or now - span.last > _RECENT_MS:
                    writes.append(("ZADD", key, "GT", now, span.first if span else now))
        added = self._link.gather(writes, partial=True) if writes else []
        if begun := {write[1] for write, count in zip(writes, added, strict=True) if count == 1}:
            trims = [("ZREMRANGEBYRANK", key, 0, -SPANS_KEPT - 1) for key in begun]
            self._link.gather(trims, partial=True)
        return {partition for partition in PARTITIONS if self._keys[partition] in begun}

    def start_from(self, game_id: str, last_heartbeat: int) -> None:
        """Start an empty record at the last heartbeat of an imported game's former store."""
        self._link.gather([("ZADD", self._key_of(game_id), "GT", last_heartbeat, 0)])

    def _takes_moves(self, key: str) -> bool:
        """Return False if moves are refused although Redis would take a heartbeat."""
        try:
            self._link.needs_replica(key)
        except StoreUnavailable:
            return False
        return True

    def _parsed(self, found: list[bytes]) -> list[Span]:
        """Leave out heartbeats from the future, which remain when Redis's clock is put back."""
        latest = self._clock() + GAP_MS
        spans = map(Span, map(int, found[::2]), (int(float(score)) for score in found[1::2]))
        return [span for span in spans if span.last <= latest]

    def _key_of(self, game_id: str) -> str:
        return self._keys[partition_of(game_id)]

    @cached_property
    def _keys(self) -> list[str]:
        with self._link as redis:
            shared = not isinstance(redis, RedisCluster)
        return ["greed:uptime"] * len(PARTITIONS) if shared else in_every_partition("uptime")


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sort the spans, and join those with no gap between them, as when two nodes start at once."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and span.first - joined[-1].last <= GAP_MS:
            joined[-1] = Span(joined[-1].first, max(joined[-1].last, span.last))
        else:
            joined.append(span)
    return joined


def _read_since(key: str, since: int | str) -> RedisCommand:
    return "ZRANGEBYSCORE", key, since, "+inf", "WITHSCORES"
