"""Snapshots: states that are stored to save folding. One that cannot be trusted is ignored."""

import zlib
from typing import Any, Generic

import msgspec

from greed.eventstore.aggregate import Aggregate, State, Storage


class SnapshotCodec(Generic[State]):
    """Writes a state as JSON, under a header with its version, tag, checksum and schema hash.

    The schema hash covers the state and every event. So a snapshot from a release that knows other
    events or fields is never used. The log is folded instead, which refuses what is unknown.
    """

    def __init__(self, aggregate: Aggregate[State, Any], storage: Storage[State, Any]) -> None:
        self._decoder = None
        if storage.state_type:
            events = aggregate.events.types
            schemas = msgspec.json.schema_components([storage.state_type, *events.values()])
            known = [storage.format, storage.revision, list(events), schemas]
            self._schema_hash = zlib.crc32(msgspec.json.encode(known, order="sorted"))
            self._decoder = msgspec.json.Decoder(storage.state_type)

    def encode(self, state: State, version: int, tag: bytes) -> bytes:
        """Return the snapshot, or `b""` if the store keeps none."""
        if not self._decoder:
            return b""
        body = msgspec.json.encode(state)
        return self._header(version, tag, body) + b"\n" + body

    def decode(self, snapshot: bytes, version: int, tag: bytes) -> State | None:
        """Return the state, or `None` unless the snapshot is sound and is of this very version."""
        header, _, body = snapshot.partition(b"\n")
        if not self._decoder or header != self._header(version, tag, body):
            return None
        try:
            return self._decoder.decode(body)
        except msgspec.DecodeError:
            return None

    def _header(self, version: int, tag: bytes, body: bytes) -> bytes:
        return b"%08x %d %b %08x" % (self._schema_hash, version, tag, zlib.crc32(body))
