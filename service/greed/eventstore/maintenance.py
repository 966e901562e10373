"""Work on streams that no command does: packing, reindexing, removing, and copying for a backup."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Generic

import msgspec

from greed.eventstore.aggregate import Event, Secrets, State
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.idempotency import RECORD_MS, RequestRecord, decode_record
from greed.eventstore.keys import stream_key
from greed.eventstore.live.feed import channel_of
from greed.eventstore.log import Page
from greed.eventstore.packing import pack
from greed.eventstore.projections.inline import script_arguments
from greed.eventstore.side_values import CACHE_MS
from greed.eventstore.store import EventStore
from greed.redis_link.link import Script

_REINDEX = Script(__package__, "head", "indexes", "reindex")
_PACK = Script(__package__, "head", "pack")

_Head = tuple[int | str, bytes]  # The version and tag of a log's last event.
_NO_LOG: _Head = (0, b"")
_ANY_HEAD: _Head = ("", b"")


class Maintenance(Generic[State, Event, Secrets]):
    def __init__(self, store: EventStore[State, Event, Secrets]) -> None:
        self._store = store
        self._link, self._log, self._storage = store.link, store.log, store.storage

    def pack(self, stream_id: str) -> None:
        """Compress a log that has ended, and let its caches expire.

        Nothing can be appended after.
        """
        keys, storage = self._log.keys_of(stream_id), self._storage
        if (page := self._log.read(stream_id)).packed:
            return
        with self._log.catching_damage(stream_id):
            packed = pack(page.lines, storage.format, page.tag, storage.pack_dictionary)
        caches = (keys.snapshot, *self._keys(stream_id, storage.caches))
        self._link.run(_PACK, (keys.log, *caches), page.head, page.tag, packed, CACHE_MS)

    def reindex(self, stream_id: str) -> tuple[State, list[Event], Page]:
        """Write the stream's entries in the inline projections again. Return what was folded."""
        while True:
            state, events, page = self._log.fold(stream_id)
            if self._write(stream_id, (page.head, page.tag), None, state, delete=False):
                return state, events, page

    def remove(self, stream_id: str, when: Callable[[State], bool] = lambda _: True) -> bool:
        """Remove a stream and its index entries if `when` agrees. Return whether it is gone."""
        try:
            state, _, page = self._log.fold(stream_id)
        except StreamNotFound:
            self.remove_leftovers(stream_id)
            return True
        return when(state) and self._write(stream_id, (page.head, page.tag), state, None)

    def erase(
        self, stream_id: str, before: State | None = None, after: State | None = None
    ) -> None:
        """Remove a stream whatever its log holds, even if that is damaged or has just grown.

        The inline projections are told of a change from `before` to `after`.
        """
        self._write(stream_id, _ANY_HEAD, before, after)
        self._log.unreadable.forget(stream_id)

    def remove_leftovers(self, stream_id: str) -> None:
        """Remove the other keys of a stream whose log has been lost. Do nothing if it has a log."""
        self._write(stream_id, _NO_LOG, None, None)

    def recheck_unreadable(self) -> None:
        """Stop reporting the unreadable streams that can be read again, or that are gone."""
        for stream_id in self._log.unreadable.ids():
            with contextlib.suppress(UnreadableStream):
                with contextlib.suppress(StreamNotFound):
                    self._store.head(stream_id)
                    self.request_records(stream_id)
                    self.reindex(stream_id)  # A rebuild meanwhile would have left it out.
                self._log.unreadable.forget(stream_id)

    def request_records(self, stream_id: str) -> dict[str, RequestRecord]:
        with self._link as redis:
            key = self._log.keys_of(stream_id).requests
            found = redis.hgetall(key) if redis.type(key) in (b"hash", b"none") else None
        with self._log.catching_damage(stream_id):
            if found is None:
                raise ValueError("its requests are damaged")
            return {request.decode(): decode_record(record) for request, record in found.items()}

    def restore_request_records(self, stream_id: str, records: dict[str, RequestRecord]) -> None:
        key = self._log.keys_of(stream_id).requests
        with self._link as redis:
            batch = redis.pipeline(transaction=False)
            for request, record in records.items():
                batch.hsetnx(key, request, msgspec.json.encode(record))
            batch.pexpire(key, RECORD_MS).execute()

    def _write(
        self,
        stream_id: str,
        head: _Head,
        before: State | None,
        after: State | None,
        delete: bool = True,
    ) -> bool:
        """Move the indexes from one state to another. With `delete`, also delete the stream.

        Return False, with nothing changed, unless the log ends at this `head`.
        """
        storage, keys = self._storage, self._log.keys_of(stream_id)
        others = self._keys(stream_id, [*storage.side_values, *storage.caches])
        deleted = [*keys, *others] if delete else []
        index_keys, changes = script_arguments(storage.inline_projections, stream_id, before, after)
        names, channel = (keys.log, *deleted, *index_keys), channel_of(self._link, stream_id)
        return bool(self._link.run(_REINDEX, names, *head, len(deleted), channel, *changes))

    def _keys(self, stream_id: str, names: Sequence[str]) -> list[str]:
        return [stream_key(self._store.aggregate.name, stream_id, name) for name in names]
