"""Reading a stream's log, packed or not: as lines of JSON, as events, or folded."""

import contextlib
import zlib
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple

import msgspec

from greed.eventstore import keys
from greed.eventstore.aggregate import Aggregate, Event, State
from greed.eventstore.errors import StreamNotFound
from greed.eventstore.packing import unpack
from greed.eventstore.snapshots import SnapshotCodec
from greed.eventstore.unreadable import UnreadableStreams
from greed.eventstore.upcasting import upcast
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink, Script

ALL = 2**31
SNAPSHOT_EVERY = 250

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
    """Events in today's format, and the log's last version, tag and event as they were read."""

    lines: list[bytes]
    head: int
    tag: bytes
    last: bytes
    packed: bool


class LogReader(Generic[State, Event]):
    """Raises StreamNotFound, or UnreadableStream for what is damaged or from a newer release."""

    def __init__(self, link: RedisLink, aggregate: Aggregate[State, Event, Any]) -> None:
        self._link = link
        self._aggregate = aggregate
        self.snapshots = SnapshotCodec(aggregate)
        self.unreadable = UnreadableStreams(link, aggregate.name)

    def keys_of(self, stream_id: str) -> keys.StreamKeys:
        if not keys.STREAM_ID.fullmatch(stream_id):
            raise StreamNotFound
        return keys.stream_keys(self._aggregate.name, stream_id)

    def stream_ids(self) -> list[str]:
        return sorted(set(self.scan()))

    def scan(self) -> Iterator[str]:
        """Every stream at least once, found by its log, since no index is the truth."""
        with self._link as redis:
            logs = redis.scan_iter(match=keys.every_log(self._aggregate.name), count=1000)
        while True:
            with self._link:  # Not across the yield: the caller may need the only connection.
                if (log := next(logs, None)) is None:
                    return
            if keys.STREAM_ID.fullmatch(found := keys.stream_id_in(log.decode("latin-1"))):
                yield found

    def read(self, stream_id: str, after: int = 0, limit: int = ALL) -> Page:
        found = self._link.run(_READ, self.keys_of(stream_id)[:1], after + 1, min(limit, ALL))
        with self.reading(stream_id):
            head, tag, last_format, packed, last, *stored = checked_head(found)
            if packed:
                lines = unpack(packed, self._aggregate.pack_dictionary)
                last, lines = lines[-1], lines[after : after + limit]
                formats = [last_format] * len(lines)
            else:
                formats, lines = stored[::2], stored[1::2]
            upcasters = self._aggregate.upcasters
            lines = [upcast(upcasters, *event) for event in zip(formats, lines, strict=True)]
            # Lines go into replies unparsed, so each must at least be JSON.
            if len(_split_json(b"[%b]" % b",".join(lines))) != max(0, min(limit, head - after)):
                raise ValueError("an event is missing")
            return Page(lines, head, tag, upcast(upcasters, last_format, last), bool(packed))

    def events(self, stream_id: str, up_to: int = ALL, after: int = 0) -> list[Event]:
        lines = self.read(stream_id, after, up_to - after).lines
        with self.reading(stream_id):
            return list(map(self._aggregate.decode, lines))

    def fold(self, stream_id: str) -> tuple[State, list[Event], Page]:
        """The state from the whole log, with no snapshot read or written."""
        page, state = self.read(stream_id), None
        with self.reading(stream_id):
            events = list(map(self._aggregate.decode, page.lines))
            for event in events:
                state = self._aggregate.evolve(state, event)
        assert state is not None
        return state, events, page

    def state_at(self, stream_id: str, version: int) -> State:
        """The state after event `version`, or after the last if the log is shorter."""
        done, state, lines = self._from_past_snapshot(stream_id, version)
        with self.reading(stream_id):
            for at, line in enumerate(lines, done + 1):
                state = self._aggregate.evolve(state, self._aggregate.decode(line))
                if at % SNAPSHOT_EVERY == 0:
                    self._keep_past_snapshot(stream_id, state, at, line)
        assert state is not None
        return state

    @contextlib.contextmanager
    def reading(self, stream_id: str) -> Iterator[None]:
        """Inside, a failure to make sense of the stream's data is the stream's fault."""
        try:
            yield
        except _BAD_DATA as error:
            raise self.unreadable.note(stream_id, error) from None

    def _from_past_snapshot(
        self, stream_id: str, version: int
    ) -> tuple[int, State | None, list[bytes]]:
        """Where folding can start, the state there, and the events from there to `version`."""
        kept: dict[bytes, bytes] = {}
        if version >= SNAPSHOT_EVERY:
            with contextlib.suppress(StoreError), self._link as redis:
                kept = redis.hgetall(self.keys_of(stream_id).past_snapshots)
        at = max((int(at) for at in kept if at.isdigit() and int(at) <= version), default=0)
        if at and (lines := self.read(stream_id, at - 1, version - at + 1).lines):
            state = self.snapshots.decode(kept[b"%d" % at], at, _digest(lines[0]))
            if state is not None:
                return at, state, lines[1:]
        return 0, None, self.read(stream_id, 0, version).lines

    def _keep_past_snapshot(self, stream_id: str, state: State, version: int, line: bytes) -> None:
        """Sealed with its own event, so that it cannot be taken for another history's."""
        key = self.keys_of(stream_id).past_snapshots
        with contextlib.suppress(StoreUnavailable, StoreError), self._link as redis:
            batch = redis.pipeline(transaction=False)
            batch.hset(key, version, self.snapshots.encode(state, version, _digest(line)))
            batch.expire(key, _PAST_SNAPSHOT_SECONDS).execute()


def checked_head(reply: list[Any]) -> list[Any]:
    """A script's reply, which starts with the version that head.lua found."""
    if reply[0] == 0:
        raise StreamNotFound
    if reply[0] < 0:
        raise ValueError("its log is damaged")
    return reply


def _digest(line: bytes) -> bytes:
    return b"%08x" % zlib.crc32(line)
