"""When each stream needs the server to act: an inline projection, and leases on what is overdue."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

from greed.eventstore.keys import STREAM_ID, in_every_partition, partition_key, partition_of
from greed.eventstore.projections.inline import IndexChange, InlineProjection, State
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink, Script

LEASE_MS = 2000
_LONGEST_LEASE_MS = 60_000
_CLAIM = Script(__package__, "claim")


@dataclass(frozen=True)
class Timers(Generic[State]):
    """`due` is a sorted set of times. `attempts` counts the leases that came to nothing."""

    due: str
    attempts: str
    due_at: Callable[[State], int | None] = lambda _: None

    @property
    def projection(self) -> InlineProjection[State]:
        return InlineProjection(self.due, (self.due, self.attempts), self._changes)

    def set(self, link: RedisLink, stream_id: str, at: int) -> None:
        """For timers that a background projection keeps. One that is set stays as it is."""
        with link as redis:
            redis.zadd(partition_key(partition_of(stream_id), self.due), {stream_id: at}, nx=True)

    def clear(self, link: RedisLink, stream_id: str) -> None:
        partition = partition_of(stream_id)
        attempts, due = partition_key(partition, self.attempts), partition_key(partition, self.due)
        link.gather([("HDEL", attempts, stream_id), ("ZREM", due, stream_id)])

    def overdue(self, link: RedisLink, now: int, most_each: int) -> list[list[str]]:
        """For each partition that answers, the streams that are due and not leased."""
        return members_by_score(link, self.due, now, most_each)

    def due_by(self, link: RedisLink, partition: int, latest: int) -> list[str]:
        """Every stream of one partition that falls due by then, soonest first."""
        key = partition_key(partition, self.due)
        return _stream_ids(link.gather([("ZRANGEBYSCORE", key, "-inf", latest)])[0])

    def claim(self, link: RedisLink, stream_ids: Iterable[str], now: int) -> Iterator[str]:
        """Those that are still overdue. Nobody else gets them until their lease has run out."""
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
        """Streams past their time, whether or not they are leased."""
        late = [("ZRANGEBYSCORE", key, "-inf", now) for key in in_every_partition(self.due)]
        leased = [("HKEYS", key) for key in in_every_partition(self.attempts)]
        return len({member for found in link.gather([*late, *leased]) for member in found})

    def _changes(self, stream_id: str, _: State | None, after: State | None) -> list[IndexChange]:
        due = None if after is None else self.due_at(after)
        return [
            IndexChange("ZREM" if due is None else "ZADD", self.due, stream_id, due or 0),
            IndexChange("HDEL", self.attempts, stream_id),
        ]


def members_by_score(link: RedisLink, index: str, up_to: int, most_each: int) -> list[list[str]]:
    """The stream ids in a sorted set of each partition that answers, lowest first."""
    asked = [
        ("ZRANGEBYSCORE", key, "-inf", up_to, "LIMIT", 0, most_each)
        for key in in_every_partition(index)
    ]
    return [
        _stream_ids(found) for found in link.gather(asked, partial=True) if isinstance(found, list)
    ]


def _stream_ids(members: list[bytes]) -> list[str]:
    return list(filter(STREAM_ID.fullmatch, (each.decode(errors="replace") for each in members)))
