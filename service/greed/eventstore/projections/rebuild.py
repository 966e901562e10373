"""Building projections from the logs: those that are new to a store, or all of them afresh."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.keys import in_every_partition, partition_key, partition_of, scan
from greed.eventstore.maintenance import Maintenance
from greed.eventstore.projections.consumers import OutboxEntry, Projection
from greed.eventstore.projections.lease import Lease
from greed.eventstore.projections.outbox import Outbox
from greed.eventstore.projections.processor import offer
from greed.eventstore.store import EventStore

Progress = Callable[[int, int], None]  # Is given the streams done, and the streams in all.

_BUILT = partition_key(0, "built")
_LEASE = partition_key(0, "lease:rebuild")
_DELETE_AT_ONCE = 200


class Rebuilt(NamedTuple):
    streams: int
    unreadable: list[str]


class Rebuilder:
    """Only one process builds at a time. Any other gets LeaseUnavailable, and should start again.

    Projections are marked as built only at the end, so a worker finishes an interrupted rebuild.
    """

    def __init__(self, outbox: Outbox, stores: Sequence[EventStore[Any, Any, Any]]) -> None:
        self._link = outbox.link
        self._outbox = outbox
        self._stores = stores
        self._inline = [each for store in stores for each in store.storage.inline_projections]

    def unbuilt(self) -> set[str]:
        """Return the names of the projections that have not been given every stored log."""
        with self._link as redis:
            built = {name.decode() for name in redis.smembers(_BUILT)}
        names = {each.name for each in self._inline} | {each.name for each in self._projections()}
        return names - built

    def build(self, progress: Progress = lambda *_: None) -> Rebuilt:
        """Give every log to the projections that are not built yet."""
        with Lease(self._link, _LEASE) as lease:
            return self._build(lease, progress) if self.unbuilt() else Rebuilt(0, [])

    def rebuild(self, progress: Progress = lambda *_: None) -> Rebuilt:
        """Delete every projection and build it again. Appends may go on meanwhile."""
        with Lease(self._link, _LEASE) as lease:
            with self._link as redis:
                redis.delete(_BUILT)
            for index in (index for projection in self._inline for index in projection.indexes):
                lease.check()
                self._link.gather([("UNLINK", key) for key in in_every_partition(index)])
            for projection in self._projections():
                self._drop(projection, lease)
            lease.check()
            return self._build(lease, progress)

    def _projections(self) -> list[Projection]:
        return [each for each in self._outbox.consumers if isinstance(each, Projection)]

    def _drop(self, projection: Projection, lease: Lease) -> None:
        for pattern in projection.keys:
            found = scan(self._link, pattern)
            while keys := list(islice(found, _DELETE_AT_ONCE)):
                lease.check()
                self._link.gather([("UNLINK", key) for key in keys])

    def _build(self, lease: Lease, progress: Progress) -> Rebuilt:
        names = self.unbuilt()
        projections = [each for each in self._projections() if each.name in names]
        streams = [(store, each) for store in self._stores for each in store.log.stream_ids()]
        unreadable = []
        for done, (store, stream_id) in enumerate(streams):
            progress(done, len(streams))
            try:
                self._project(store, stream_id, projections, lease)
            except UnreadableStream as error:
                unreadable.append(str(error))
            except StreamNotFound:
                continue
        progress(len(streams), len(streams))
        lease.renew()
        if names:
            with self._link as redis:
                redis.sadd(_BUILT, *names)
        return Rebuilt(len(streams), unreadable)

    def _project(
        self,
        store: EventStore[Any, Any, Any],
        stream_id: str,
        projections: list[Projection],
        lease: Lease,
    ) -> None:
        """Update every projection of one stream, and again if the stream grew meanwhile.

        Otherwise an update from here could overwrite a newer one that a worker had just made.
        """
        aggregate = store.aggregate
        while True:
            lease.check()
            state, events, page = Maintenance(store).reindex(stream_id)
            types = frozenset(map(aggregate.events.type_of, events))
            whole = OutboxEntry(
                aggregate.name, stream_id, 1, page.head, "", types, store.storage.labels(state)
            )
            for projection in projections:
                lease.check()
                offer(self._outbox, projection, partition_of(stream_id), whole.encode())
            if store.log.read(stream_id, limit=0).tag == page.tag:
                return
