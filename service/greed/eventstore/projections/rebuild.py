"""Making projections from the logs: those that are new to a store, or all of them afresh."""

from collections.abc import Callable, Sequence
from secrets import token_hex
from time import monotonic
from typing import Any, NamedTuple

from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.keys import in_every_partition, partition_key, partition_of
from greed.eventstore.projections.outbox import Outbox, OutboxEntry
from greed.eventstore.projections.projector import Projector
from greed.eventstore.store import EventStore
from greed.redis_link.link import RedisLink, Script

Progress = Callable[[int, int], None]  # Streams done, and streams in all.

_BUILT = partition_key(0, "built")
_LEASE = partition_key(0, "lease:rebuild")
_LEASE_MS = 15_000
_HOLD = Script(__package__, "lease", "hold")


class RebuildUnderWay(Exception):
    """Another process holds the lease."""


class Rebuilt(NamedTuple):
    streams: int
    unreadable: list[str]


class Rebuilder:
    """A projection is marked as built only at the end, so workers finish an interrupted rebuild."""

    def __init__(
        self,
        link: RedisLink,
        outbox: Outbox,
        stores: Sequence[EventStore[Any, Any, Any]],
        projectors: Sequence[Projector],
    ) -> None:
        self._link = link
        self._outbox = outbox
        self._stores = stores
        self._projectors = projectors
        self._inline = [p for store in stores for p in store.aggregate.inline_projections]
        self._names = {p.name for p in self._inline} | {p.projection.name for p in projectors}
        self._holder = token_hex(8)
        self._renew_at = 0.0

    def unbuilt(self) -> set[str]:
        with self._link as redis:
            return self._names - {name.decode() for name in redis.smembers(_BUILT)}

    def rebuild(self, progress: Progress = lambda *_: None) -> Rebuilt:
        """Drops every projection, and makes it again. Play may go on meanwhile."""
        self._hold()
        with self._link as redis:
            redis.delete(_BUILT)
        for index in (index for projection in self._inline for index in projection.indexes):
            self._link.gather([("UNLINK", key) for key in in_every_partition(index)])
        for projector in self._projectors:
            projector.drop()
        self._outbox.forget_retired_projections()
        return self.build(progress)

    def build(self, progress: Progress = lambda *_: None) -> Rebuilt:
        """Gives every log to the projections that are not built."""
        self._hold()
        names = self.unbuilt()
        projectors = [p for p in self._projectors if p.projection.name in names]
        streams = [(store, each) for store in self._stores for each in self._list(store)]
        unreadable = []
        for done, (store, stream_id) in enumerate(streams):
            progress(done, len(streams))
            self._hold()
            try:
                _project(store, stream_id, projectors)
            except UnreadableStream as error:
                unreadable.append(str(error))
            except StreamNotFound:
                continue
        progress(len(streams), len(streams))
        self._renew_at = 0.0
        self._hold()
        with self._link as redis:
            redis.sadd(_BUILT, *self._names)
            redis.delete(_LEASE)
        self._renew_at = 0.0
        return Rebuilt(len(streams), unreadable)

    def _list(self, store: EventStore[Any, Any, Any]) -> list[str]:
        """In a large store, this alone takes longer than a lease lasts."""
        found = set()
        for stream_id in store.log.scan():
            self._hold()
            found.add(stream_id)
        return sorted(found)

    def _hold(self) -> None:
        if monotonic() >= self._renew_at:
            if not self._link.run(_HOLD, (_LEASE,), self._holder, _LEASE_MS):
                raise RebuildUnderWay
            self._renew_at = monotonic() + _LEASE_MS / 1000 / 5


def _project(
    store: EventStore[Any, Any, Any], stream_id: str, projectors: Sequence[Projector]
) -> None:
    state, events, page = store.reindex(stream_id)
    types = frozenset(map(store.aggregate.type_of, events))
    whole = OutboxEntry(
        store.aggregate.name,
        stream_id,
        1,
        page.head,
        page.tag.decode(),
        types,
        store.aggregate.labels(state),
    )
    for projector in projectors:
        projector.apply(partition_of(stream_id), whole.encode())
