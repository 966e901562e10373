"""Timers: an index of the time at which each stream needs the server to act.

A worker claims a stream that is overdue by moving its time a little into the future. If the worker
dies, the stream falls due again. The next append to the stream sets its real time.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

from greed.eventstore.keys import (
    STREAM_ID,
    in_every_partition,
    partition_key,
    partition_of,
    read_partitions,
)
from greed.eventstore.projections.inline import IndexChange, InlineProjection, State
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink, Script

LEASE_MS = 2000
_LONGEST_LEASE_MS = 60_000
_CLAIM = Script(__package__, "claim")
_FIRST_WITH_SCORE = ("-inf", "+inf", "WITHSCORES", "LIMIT", 0, 1)


@dataclass(frozen=True)
class Timers(Generic[State]):
    """`due` names a sorted set of times, and `attempts` a hash that counts each stream's claims."""

    due: str
    attempts: str
    due_at: Callable[[State], int | None] = lambda _: None

    @property
    def projection(self) -> InlineProjection[State]:
        """The inline projection that sets each stream's timer from `due_at`."""
        return InlineProjection(self.due, (self.due, self.attempts), self._changes)

    def set(self, link: RedisLink, stream_id: str, at: int) -> None:
        """Set a timer by hand, unless it is set already."""
        with link as redis:
            redis.zadd(partition_key(partition_of(stream_id), self.due), {stream_id: at}, nx=True)

    def clear(self, link: RedisLink, stream_id: str) -> None:
        partition = partition_of(stream_id)
        attempts, due = partition_key(partition, self.attempts), partition_key(partition, self.due)
        link.gather([("HDEL", attempts, stream_id), ("ZREM", due, stream_id)])

    def earliest(self, link: RedisLink) -> int | None:
        """Return the time at which the next stream falls due, or `None` if no timer is set."""
        found = read_partitions(link, "ZRANGEBYSCORE", self.due, *_FIRST_WITH_SCORE)
        return min((int(float(score)) for _, score in found.values()), default=None)

    def overdue(self, link: RedisLink, now: int, limit: int) -> list[list[str]]:
        """Return up to `limit` streams from each partition that are due and not claimed."""
        found = read_partitions(link, "ZRANGEBYSCORE", self.due, "-inf", now, "LIMIT", 0, limit)
        return list(map(stream_ids_in, found.values()))

    def due_by(self, link: RedisLink, partition: int, latest: int) -> list[str]:
        """Return every stream of one partition that falls due by `latest`, soonest first."""
        key = partition_key(partition, self.due)
        return stream_ids_in(link.gather([("ZRANGEBYSCORE", key, "-inf", latest)])[0])

    def claim(self, link: RedisLink, stream_ids: Iterable[str], now: int) -> Iterator[str]:
        """Yield those that are still overdue. Nobody else gets them until the lease runs out."""
        by_partition = defaultdict(list)
        for stream_id in stream_ids:
            by_partition[partition_of(stream_id)].append(stream_id)
        failure = None
        for partition, wanted in by_partition.items():
            keys = partition_key(partition, self.due), partition_key(partition, self.attempts)
            try:
                claimed = link.run(_CLAIM, keys, now, LEASE_MS, _LONGEST_LEASE_MS, *wanted)
            except (StoreUnavailable, StoreError) as error:
                failure = error  # Raised last, so that one partition holds up no other.
            else:
                yield from (stream_id.decode() for stream_id in claimed)
        if failure:
            raise failure

    def count_overdue(self, link: RedisLink, now: int) -> int:
        """Count the streams that are past their time, whether or not they are claimed."""
        timers = in_every_partition(self.due)
        late = link.gather([("ZCOUNT", key, "-inf", now) for key in timers])
        claimed = link.gather([("HKEYS", key) for key in in_every_partition(self.attempts)])
        leases = link.gather(
            [
                ("ZSCORE", key, each)
                for key, ids in zip(timers, claimed, strict=True)
                for each in ids
            ]
        )
        return int(sum(late)) + sum(until is None or until > now for until in leases)

    def _changes(self, stream_id: str, _: State | None, after: State | None) -> list[IndexChange]:
        due = None if after is None else self.due_at(after)
        return [
            IndexChange("ZREM" if due is None else "ZADD", self.due, stream_id, due or 0),
            IndexChange("HDEL", self.attempts, stream_id),
        ]


def stream_ids_in(members: list[bytes]) -> list[str]:
    """Return the members of an index as stream ids, leaving out any that are damaged."""
    return list(filter(STREAM_ID.fullmatch, (each.decode(errors="replace") for each in members)))
