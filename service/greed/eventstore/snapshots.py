"""Folded states, kept to save folding. One that cannot be trusted is as good as none."""

import zlib
from typing import Any, Generic

import msgspec

from greed.eventstore.aggregate import Aggregate, State


class SnapshotCodec(Generic[State]):
    """Seals a state with its place in one history, and with all that its writer understood.

    A snapshot from a release that knows other events or fields is therefore never used. The log
    is folded instead, and that refuses whatever this release does not know.
    """

    def __init__(self, aggregate: Aggregate[State, Any, Any]) -> None:
        types = msgspec.json.schema_components(
            [aggregate.state_type, *aggregate.event_types.values()]
        )
        known = [aggregate.format, aggregate.revision, list(aggregate.event_types), types]
        self._shape = zlib.crc32(msgspec.json.encode(known, order="sorted"))
        self._decode = msgspec.json.Decoder(aggregate.state_type).decode

    def encode(self, state: State, version: int, tag: bytes) -> bytes:
        body = msgspec.json.encode(state)
        return self._seal(version, tag, body) + b"\n" + body

    def decode(self, snapshot: bytes, version: int, tag: bytes) -> State | None:
        seal, _, body = snapshot.partition(b"\n")
        if seal != self._seal(version, tag, body):
            return None
        try:
            return self._decode(body)
        except msgspec.DecodeError:
            return None

    def _seal(self, version: int, tag: bytes, body: bytes) -> bytes:
        return b"%08x %d %b %08x" % (self._shape, version, tag, zlib.crc32(body))
