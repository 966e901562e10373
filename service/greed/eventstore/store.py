"""One aggregate's streams: each loaded in one round trip, and changed in one atomic step."""

import contextlib
from collections.abc import Callable, Sequence
from secrets import token_urlsafe
from typing import Generic

import msgspec

from greed.eventstore import keys
from greed.eventstore.aggregate import Aggregate, Change, Event, Secrets, State, Stream
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.idempotency import RECORD_MS, RequestRecord, decode_record
from greed.eventstore.live.feed import channel_of
from greed.eventstore.log import LogReader, Page, checked_head
from greed.eventstore.packing import pack
from greed.eventstore.projections import inline as indexes
from greed.eventstore.projections.outbox import Outbox, OutboxEntry
from greed.eventstore.upcasting import check_format
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink, Script

APPEND = Script(__package__, "head", "indexes", "append")
_LOAD = Script(__package__, "head", "load")
_INDEX = Script(__package__, "head", "indexes", "index")
_PACK = Script(__package__, "head", "pack")
_FIX = Script(__package__, "fix")
_CACHE = Script(__package__, "cache")

_CACHE_MS = 3_600_000
_APPENDED, _PACKED = 1, 2


class EventStore(Generic[State, Event, Secrets]):
    def __init__(
        self, link: RedisLink, outbox: Outbox, aggregate: Aggregate[State, Event, Secrets]
    ) -> None:
        self.aggregate = aggregate
        self.log = LogReader(link, aggregate)
        self._link = link
        self._outbox = outbox
        self._decode_secrets = msgspec.json.Decoder(aggregate.secrets_type).decode

    def load(self, stream_id: str, request: str = "") -> Stream[State, Secrets]:
        """The stream as it stands, with the record of `request` if that has been made before."""
        version, tag, snapshot, secrets, record = self._fetch(stream_id, request)
        state = self.log.snapshots.decode(snapshot, version, tag)
        if state is None:
            state = self.log.state_at(stream_id, version)
            # A store that takes no writes can still be read.
            with contextlib.suppress(StoreUnavailable):
                self.cache(stream_id, "snapshot", self.log.snapshots.encode(state, version, tag))
        return Stream(stream_id, version, tag, state, secrets, record)

    def secrets(self, stream_id: str) -> tuple[int, Secrets]:
        """The stream's version, and its secrets at that version. It folds and caches nothing."""
        version, _, _, secrets, _ = self._fetch(stream_id, "")
        return version, secrets

    def peek_secrets(self, stream_id: str) -> Secrets:
        """As `secrets`, in one plain read for as long as all is well."""
        with contextlib.suppress(StoreError, msgspec.DecodeError), self._link as redis:
            return self._decode_secrets(redis.get(self.log.keys_of(stream_id).secrets) or b"")
        return self.secrets(stream_id)[1]

    def append(
        self,
        stream_id: str,
        before: Stream[State, Secrets] | None,
        change: Change[State, Event, Secrets],
        request: str = "",
        fingerprint: str = "",
    ) -> list[bytes] | None:
        """The events as stored; or None, with nothing changed, if the log has moved on.

        Safe to resend: a random tag lets the script recognise its own earlier run.
        """
        aggregate, tag = self.aggregate, token_urlsafe(6).encode()
        version = before.version if before else 0
        lines = list(map(aggregate.encode, change.events))
        last = version + len(lines)
        types = frozenset(map(aggregate.type_of, change.events))
        labels = aggregate.labels(change.state)
        labels |= aggregate.labels(before.state) if before else labels
        entry = OutboxEntry(
            aggregate.name, stream_id, version + 1, last, tag.decode(), types, labels
        )
        index_keys, index_changes = indexes.script_arguments(
            aggregate.inline_projections, stream_id, before.state if before else None, change.state
        )
        record = RequestRecord(fingerprint, version + 1, last, change.salt)
        result = self._link.run(
            APPEND,
            (*self.log.keys_of(stream_id)[:4], self._outbox.key_for(entry), *index_keys),
            version,
            before.tag if before else b"",
            tag,
            aggregate.format,
            self.log.snapshots.encode(change.state, last, tag),
            b"" if change.secrets is None else msgspec.json.encode(change.secrets),
            request,
            msgspec.json.encode(record),
            RECORD_MS,
            entry.encode(),
            self._outbox.wake_channel_for(entry),
            channel_of(self._link, stream_id),
            *index_changes,
            *lines,
        )
        if result == _PACKED and before:
            # A pack keeps no tags, so a resent append is known by its events.
            return lines if self.log.read(stream_id, version, len(lines)).lines == lines else None
        return lines if result == _APPENDED else None

    def pack(self, stream_id: str) -> None:
        """Compresses a log that has ended, and lets its caches expire. Nothing can follow it."""
        names, aggregate = self.log.keys_of(stream_id), self.aggregate
        if (page := self.log.read(stream_id)).packed:
            return
        with self.log.reading(stream_id):
            packed = pack(page.lines, aggregate.format, page.tag, aggregate.pack_dictionary)
        caches = (names.snapshot, *self._keys(stream_id, aggregate.caches))
        self._link.run(_PACK, (names.log, *caches), page.head, page.tag, packed, _CACHE_MS)

    def cache(self, stream_id: str, part: str, value: bytes, ms: int = _CACHE_MS) -> None:
        """Keeps something made from the log for a while, unless the stream has been removed."""
        key = keys.stream_key(self.aggregate.name, stream_id, part)
        self._link.run(_CACHE, (self.log.keys_of(stream_id).log, key), value, ms)

    def fix(self, stream_id: str, part: str, value: bytes) -> bytes:
        """Sets a side key for good, unless it is set. Gives the value that holds."""
        key = keys.stream_key(self.aggregate.name, stream_id, part)
        if not (fixed := self._link.run(_FIX, (self.log.keys_of(stream_id).log, key), value)):
            raise StreamNotFound
        return bytes(fixed)

    def side_value(self, stream_id: str, part: str) -> bytes | None:
        with self._link as redis:
            key = keys.stream_key(self.aggregate.name, stream_id, part)
            found: bytes | None = redis.get(key)
        return found

    def reindex(self, stream_id: str) -> tuple[State, list[Event], Page]:
        """Writes the stream's entries in the inline projections, and gives what it folded."""
        while True:
            state, events, page = self.log.fold(stream_id)
            if self._index(stream_id, page, None, state, ()):
                return state, events, page

    def remove(self, stream_id: str, when: Callable[[State], bool] = lambda _: True) -> bool:
        """Removes a stream, or what a lost one has left behind, with its index entries."""
        try:
            state, _, page = self.log.fold(stream_id)
        except StreamNotFound:
            self.remove_leftovers(stream_id)
            return True
        return when(state) and self._index(stream_id, page, state, None, self._every_key(stream_id))

    def remove_leftovers(self, stream_id: str) -> None:
        """Does nothing unless the stream's log is gone."""
        self._index(stream_id, None, None, None, self._every_key(stream_id))

    def recheck_unreadable(self) -> None:
        """Forgets the unreadable streams that have been mended, removed or caught up with."""
        for stream_id in self.log.unreadable.ids():
            with contextlib.suppress(UnreadableStream):
                with contextlib.suppress(StreamNotFound):
                    self.secrets(stream_id)
                    self.records(stream_id)
                    self.reindex(stream_id)  # A rebuild will have left it out.
                self.log.unreadable.forget(stream_id)

    def records(self, stream_id: str) -> dict[str, RequestRecord]:
        with self._link as redis:
            key = self.log.keys_of(stream_id).requests
            found = redis.hgetall(key) if redis.type(key) in (b"hash", b"none") else None
        with self.log.reading(stream_id):
            if found is None:
                raise ValueError("its requests are damaged")
            return {request.decode(): decode_record(record) for request, record in found.items()}

    def restore_records(self, stream_id: str, records: dict[str, RequestRecord]) -> None:
        key = self.log.keys_of(stream_id).requests
        with self._link as redis:
            batch = redis.pipeline(transaction=False)
            for request, record in records.items():
                batch.hsetnx(key, request, msgspec.json.encode(record))
            batch.pexpire(key, RECORD_MS).execute()

    def _fetch(
        self, stream_id: str, request: str
    ) -> tuple[int, bytes, bytes, Secrets, RequestRecord | None]:
        found = self._link.run(_LOAD, self.log.keys_of(stream_id)[:4], request)
        with self.log.reading(stream_id):
            version, tag, event_format, snapshot, secrets, record = checked_head(found)
            check_format(event_format, self.aggregate.format)
            try:
                repeated = decode_record(record) if record else None
                return version, tag, snapshot, self._decode_secrets(secrets), repeated
            except msgspec.DecodeError:
                raise ValueError("its secrets or its requests are lost or damaged") from None

    def _index(
        self,
        stream_id: str,
        read: Page | None,
        before: State | None,
        after: State | None,
        delete: Sequence[str],
    ) -> bool:
        """False, with nothing changed, if the log has moved on since it was `read`."""
        index_keys, changes = indexes.script_arguments(
            self.aggregate.inline_projections, stream_id, before, after
        )
        names = (self.log.keys_of(stream_id).log, *delete, *index_keys)
        head = (read.head, read.tag) if read else (0, b"")
        return bool(self._link.run(_INDEX, names, *head, len(delete), *changes))

    def _keys(self, stream_id: str, parts: Sequence[str]) -> list[str]:
        return [keys.stream_key(self.aggregate.name, stream_id, part) for part in parts]

    def _every_key(self, stream_id: str) -> list[str]:
        parts = [*self.aggregate.side_keys, *self.aggregate.caches]
        return [*self.log.keys_of(stream_id), *self._keys(stream_id, parts)]
