"""Loading and appending to the streams of one aggregate, each in one round trip to Redis."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Any, Generic

import msgspec

from greed.eventstore.aggregate import Aggregate, Event, Secrets, State, Storage, Stream
from greed.eventstore.codec import check_format
from greed.eventstore.errors import UnreadableStream
from greed.eventstore.idempotency import RECORD_MS, IdempotentRequest, RequestRecord, decode_record
from greed.eventstore.keys import STREAM_ID
from greed.eventstore.live.feed import channel_of
from greed.eventstore.log import LogReader, checked_head
from greed.eventstore.projections.consumers import OutboxEntry
from greed.eventstore.projections.inline import script_arguments
from greed.eventstore.projections.outbox import Outbox
from greed.eventstore.recent import RecentStreams
from greed.eventstore.side_values import SideValues
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink, Script

APPEND = Script(__package__, "head", "indexes", "append", durable=True)
_HOLDS = Script(__package__, "head", "holds", durable=True)
_LOAD = Script(__package__, "head", "load")

_APPENDED, _PACKED = 1, 2  # Replies of append.lua.


@dataclass(slots=True)
class Outcome(Generic[State]):
    """What a command led to: the state after it, and in `lines` each of its events as JSON.

    `salt` is the one that was stored with the request: see `IdempotentRequest`.
    `appended` is False for a repeat, and for a command that had nothing to do.
    """

    state: State
    lines: list[bytes]
    salt: str = ""
    appended: bool = field(default=False, compare=False)


@dataclass(slots=True)
class Head(Generic[Secrets]):
    """What is stored about a stream's latest version, before any folding."""

    version: int
    tag: bytes
    snapshot: bytes
    secrets: Secrets
    record: RequestRecord | None


class EventStore(Generic[State, Event, Secrets]):
    """Loads streams and appends to them. `log` reads their events."""

    def __init__(
        self,
        link: RedisLink,
        outbox: Outbox,
        aggregate: Aggregate[State, Event],
        storage: Storage[State, Secrets] | None = None,
    ) -> None:
        self.link = link
        self.aggregate = aggregate
        self.storage = storage = storage or Storage()
        self.log = LogReader(link, aggregate, storage)
        self.recent = RecentStreams[State, Secrets]()
        self._outbox = outbox
        kind: Any = storage.secrets_type
        self._secrets_decoder = kind and msgspec.json.Decoder(kind | None)

    def load(
        self, stream_id: str, request: IdempotentRequest | None = None
    ) -> Stream[State, Secrets]:
        """Return the stream as it stands, with the record of `request` if it has one."""
        try:
            head = self.head(stream_id, request)
            state = self.log.snapshots.decode(head.snapshot, head.version, head.tag)
            if state is None:
                state = self._fold_and_snapshot(stream_id, head)
        except UnreadableStream:
            self.recent.forget(stream_id)
            raise
        stream = Stream(stream_id, head.version, head.tag, state, head.secrets, head.record)
        self.recent.refresh(stream)
        return stream

    def head(self, stream_id: str, request: IdempotentRequest | None = None) -> Head[Secrets]:
        """Read what `load` reads, without working out the state."""
        name = request.record_name() if request else ""
        reply = self.link.run(_LOAD, self.log.keys_of(stream_id)[:4], name)
        with self.log.catching_damage(stream_id):
            version, tag, event_format, snapshot, secrets, record = checked_head(reply)
            check_format(event_format, self.storage.format)
            try:
                secrets = self._secrets_decoder and self._secrets_decoder.decode(secrets)
                return Head(
                    version, tag, snapshot, secrets, decode_record(record) if record else None
                )
            except msgspec.DecodeError:
                raise ValueError("its secrets or its requests are lost or damaged") from None

    def secrets(self, stream_id: str) -> Secrets:
        """Read only the secrets, with one GET. If that fails, `head` raises the right error."""
        with contextlib.suppress(StoreError, msgspec.DecodeError), self.link as redis:
            stored = redis.get(self.log.keys_of(stream_id).secrets)
            return self._secrets_decoder.decode(stored or b"")  # type: ignore[no-any-return]
        return self.head(stream_id).secrets

    def append(
        self,
        stream_id: str,
        before: Stream[State, Secrets] | None,
        events: Sequence[Event],
        secrets: Secrets | None = None,
        request: IdempotentRequest | None = None,
    ) -> Outcome[State] | None:
        """Add events to a stream that was loaded as `before`, or start one if that is `None`.

        One script writes the events, the new snapshot, the inline projections and an outbox entry.
        Return `None`, with nothing written, if the stream has changed since it was loaded.
        """
        if not (before or STREAM_ID.fullmatch(stream_id)):
            raise ValueError(f"A stream's id must be 32 lower-case hex digits, not {stream_id!r}.")
        aggregate, storage, tag = self.aggregate, self.storage, token_urlsafe(6).encode()
        version, old_state = (before.version, before.state) if before else (0, None)
        state = aggregate.fold(events, old_state)
        if not events:
            return Outcome(state, [])
        lines = list(map(aggregate.events.encode, events))
        first, last = version + 1, version + len(lines)
        types = frozenset(map(aggregate.events.type_of, events))
        labels = storage.labels(state)
        if before:
            labels |= storage.labels(before.state)
        entry = OutboxEntry(aggregate.name, stream_id, first, last, tag.decode(), types, labels)
        index_keys, index_changes = script_arguments(
            [*storage.inline_projections, *storage.counters], stream_id, old_state, state
        )
        record = request and RequestRecord(request.fingerprint(), first, last, request.salt)
        writes_secrets = storage.secrets_type and (secrets is not None or not before)
        reply = self.link.run(
            APPEND,
            (*self.log.keys_of(stream_id)[:4], self._outbox.key_for(entry), *index_keys),
            version,
            before.tag if before else b"",
            tag,
            storage.format,
            self.log.snapshots.encode(state, last, tag),
            msgspec.json.encode(secrets) if writes_secrets else b"",
            request.record_name() if request else "",
            msgspec.json.encode(record),
            RECORD_MS,
            entry.encode(),
            self._outbox.wake_channel_for(entry),
            channel_of(self.link, stream_id),
            *index_changes,
            *lines,
        )
        if reply == _APPENDED:
            kept: Any = before.secrets if before and secrets is None else secrets
            self.recent.add(Stream(stream_id, last, tag, state, kept))
        elif not (reply == _PACKED and before and self._log_has_lines(stream_id, version, lines)):
            self.recent.forget(stream_id)
            return None
        return Outcome(state, lines, request.salt if request else "", appended=True)

    def is_durable(self, stream: Stream[State, Secrets]) -> bool:
        """Wait until a replica has the version that was loaded, if an append would wait too.

        Return False if a failover has taken that version away.
        """
        log = self.log.keys_of(stream.id).log
        if not self.link.needs_replica(log):
            return True
        return bool(self.link.run(_HOLDS, (log,), stream.version, stream.tag))

    def _log_has_lines(self, stream_id: str, after: int, lines: list[bytes]) -> bool:
        """Recognise an append that was resent by its events, because a packed log has no tags."""
        return self.log.read(stream_id, after, len(lines)).lines == lines

    def _fold_and_snapshot(self, stream_id: str, head: Head[Secrets]) -> State:
        state = self.log.state_at(stream_id, head.version)
        if snapshot := self.log.snapshots.encode(state, head.version, head.tag):
            with contextlib.suppress(StoreUnavailable):  # A full Redis can still be read.
                SideValues(self.log).cache(stream_id, "snapshot", snapshot)
        return state
