"""Reading a stream's log, packed or not: as lines of JSON, as events, or folded into a state."""

import contextlib
import zlib
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple

import msgspec

from greed.eventstore import keys
from greed.eventstore.aggregate import Aggregate, Event, State, Storage
from greed.eventstore.codec import upcast
from greed.eventstore.errors import StreamNotFound
from greed.eventstore.packing import unpack
from greed.eventstore.snapshots import SnapshotCodec
from greed.eventstore.unreadable import UnreadableStreams
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink, Script

ALL = 2**31
SNAPSHOT_EVERY = 250
NEAR_SNAPSHOT_EVERY = 16
EVENTS_PER_READ = 200

_PAST_SNAPSHOT_SECONDS = 24 * 3600
_BAD_DATA = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    RecursionError,
    msgspec.DecodeError,
)
_READ = Script(__package__, "head", "read")
_split_json = msgspec.json.Decoder(list[msgspec.Raw]).decode


class Page(NamedTuple):
    """Some events as JSON, in the current format. The other fields describe the whole log."""

    lines: list[bytes]
    head: int  # The version of its last event.
    tag: bytes
    last: bytes
    packed: bool


class LogReader(Generic[State, Event]):
    """Its methods raise StreamNotFound, or UnreadableStream for a log that makes no sense."""

    def __init__(
        self, link: RedisLink, aggregate: Aggregate[State, Event], storage: Storage[State, Any]
    ) -> None:
        self.link = link
        self.aggregate = aggregate
        self.storage = storage
        self.snapshots = SnapshotCodec(aggregate, storage)
        self.unreadable = UnreadableStreams(link, aggregate.name)

    def keys_of(self, stream_id: str) -> keys.StreamKeys:
        if not keys.STREAM_ID.fullmatch(stream_id):
            raise StreamNotFound
        return keys.stream_keys(self.aggregate.name, stream_id)

    def exists(self, stream_id: str) -> bool:
        with self.link as redis:
            return bool(redis.exists(self.keys_of(stream_id).log))

    def stream_ids(self) -> list[str]:
        """List every stream, by scanning for the logs themselves, since an index could be wrong."""
        return keys.stream_ids_with(self.link, self.aggregate.name, "log")

    def read(self, stream_id: str, after: int = 0, limit: int = ALL) -> Page:
        """Return up to `limit` of the events that follow version `after`.

        A long range takes several calls to Redis, so that none holds up other clients.
        """
        page = self._read_once(stream_id, after, max(0, min(limit, EVENTS_PER_READ)))
        lines, end = page.lines, min(after + limit, page.head)
        while (left := end - after - len(lines)) > 0:
            # Each read of a packed log unpacks all of it, so take the rest at once.
            count = left if page.packed else min(left, EVENTS_PER_READ)
            if not (more := self._read_once(stream_id, after + len(lines), count).lines):
                raise StoreUnavailable("failing over")  # The log has become shorter.
            lines += more
        return page

    def events(self, stream_id: str, up_to: int = ALL, after: int = 0) -> list[Event]:
        """Return the decoded events from version `after + 1` to version `up_to`."""
        lines = self.read(stream_id, after, up_to - after).lines
        with self.catching_damage(stream_id):
            return list(map(self.aggregate.events.decode, lines))

    def fold(self, stream_id: str) -> tuple[State, list[Event], Page]:
        """Work out the state from the whole log, without reading or writing a snapshot."""
        page = self.read(stream_id)
        with self.catching_damage(stream_id):
            events = list(map(self.aggregate.events.decode, page.lines))
            return self.aggregate.fold(events), events, page

    def state_at(self, stream_id: str, version: int) -> State:
        """Return the state after event `version`, or after the last event if the log is shorter.

        It leaves a snapshot every 250 events, so that stepping through a long log stays quick.
        """
        done, state, lines = self._from_past_snapshot(stream_id, version)
        with self.catching_damage(stream_id):
            for at, line in enumerate(lines, done + 1):
                state = self.aggregate.evolve(state, self.aggregate.events.decode(line))
                if at % SNAPSHOT_EVERY == 0:
                    self._save_past_snapshot(stream_id, state, at, line)
        assert state is not None
        return state

    def save_snapshot_if_due(
        self, stream_id: str, state: State, version: int, appended: list[bytes]
    ) -> None:
        """Leave a snapshot about every 16 events, so that `state_at` has very few to fold.

        Call it with the new state after each append to a stream whose commands read past states.
        """
        if version % NEAR_SNAPSHOT_EVERY < len(appended):
            self._save_past_snapshot(stream_id, state, version, appended[-1])

    @contextlib.contextmanager
    def catching_damage(self, stream_id: str) -> Iterator[None]:
        """Turn any failure to decode or fold inside the block into UnreadableStream."""
        try:
            yield
        except _BAD_DATA as error:
            raise self.unreadable.report(stream_id, error) from None

    def _read_once(self, stream_id: str, after: int, limit: int) -> Page:
        reply = self.link.run(_READ, self.keys_of(stream_id)[:1], after + 1, limit)
        with self.catching_damage(stream_id):
            head, tag, last_format, packed, last, *stored = checked_head(reply)
            if packed:
                lines = unpack(packed, self.storage.pack_dictionary)
                last, lines = lines[-1], lines[after : after + limit]
                formats = [last_format] * len(lines)
            else:
                formats, lines = stored[::2], stored[1::2]
            upcasters = self.storage.upcasters
            if set(formats) != {b"%d" % self.storage.format}:  # Spares a call for each event.
                lines = [upcast(upcasters, *event) for event in zip(formats, lines, strict=True)]
            # The lines go into replies as they are, so check that each is at least valid JSON.
            if len(_split_json(b"[%b]" % b",".join(lines))) != max(0, min(limit, head - after)):
                raise ValueError("an event is missing")
            return Page(lines, head, tag, upcast(upcasters, last_format, last), bool(packed))

    def _from_past_snapshot(
        self, stream_id: str, version: int
    ) -> tuple[int, State | None, list[bytes]]:
        """Return a version to start folding from, its state, and the events up to `version`."""
        at, snapshot = self._latest_past_snapshot(stream_id, version)
        if at and (lines := self.read(stream_id, at - 1, version - at + 1).lines):
            state = self.snapshots.decode(snapshot, at, _checksum(lines[0]))
            if state is not None:
                return at, state, lines[1:]
        return 0, None, self.read(stream_id, 0, version).lines

    def _latest_past_snapshot(self, stream_id: str, version: int) -> tuple[int, bytes]:
        """Return the version and the bytes of the latest snapshot up to `version`, or else 0."""
        if version < NEAR_SNAPSHOT_EVERY:
            return 0, b""
        key = self.keys_of(stream_id).past_snapshots
        with contextlib.suppress(StoreError), self.link as redis:
            near = range(version, version - 2 * NEAR_SNAPSHOT_EVERY, -1)
            for at, snapshot in zip(near, redis.hmget(key, near), strict=True):
                if snapshot:
                    return at, snapshot
            saved = [int(at) for at in redis.hkeys(key) if at.isdigit() and int(at) <= version]
            if saved:
                return max(saved), redis.hget(key, max(saved)) or b""
        return 0, b""

    def _save_past_snapshot(self, stream_id: str, state: State, version: int, line: bytes) -> None:
        """Tag it with its event's checksum, because a failover can give a version to another."""
        if snapshot := self.snapshots.encode(state, version, _checksum(line)):
            key = self.keys_of(stream_id).past_snapshots
            with contextlib.suppress(StoreUnavailable, StoreError), self.link as redis:
                batch = redis.pipeline(transaction=False)
                batch.hset(key, version, snapshot).expire(key, _PAST_SNAPSHOT_SECONDS).execute()


def checked_head(reply: list[Any]) -> list[Any]:
    """Return a script's reply, unless its first value says that the log is missing or damaged."""
    if reply[0] == 0:
        raise StreamNotFound
    if reply[0] < 0:
        raise ValueError("its log is damaged")
    return reply


def _checksum(line: bytes) -> bytes:
    return b"%08x" % zlib.crc32(line)
