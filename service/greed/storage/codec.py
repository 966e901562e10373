"""Events and snapshots as bytes. An event is stored exactly as clients receive it."""

import zlib
from dataclasses import fields
from typing import Any

import msgspec

from greed.rules.events import EVENT_TYPES, TYPE_NAMES, Entry, TurnStarted
from greed.rules.state import Game
from greed.times import format_time, parse_time

EVENT_FORMAT = b"1"
_SNAPSHOT_SHAPE = b"1"  # Raise it whenever Game changes: older snapshots are then rebuilt.

_FIELDS = {kind: [field.name for field in fields(kind)] for kind in TYPE_NAMES}
_decode_game = msgspec.json.Decoder(Game).decode


def to_wire(entry: Entry) -> dict[str, Any]:
    version, at, event = entry
    wire = {"version": version, "type": TYPE_NAMES[type(event)], "at": format_time(at)}
    for name in _FIELDS[type(event)]:
        wire[name] = getattr(event, name)
    if isinstance(event, TurnStarted) and event.deadline is not None:
        wire["deadline"] = format_time(event.deadline)
    return wire


def from_wire(wire: dict[str, Any]) -> Entry:
    """Raises ValueError, naming the field, if one is missing or of the wrong type."""
    kind = EVENT_TYPES[wire["type"]]
    values = {name: wire.get(name) for name in _FIELDS[kind]}
    if values.get("deadline") is not None:
        values["deadline"] = _time(wire, "deadline")
    if type(wire.get("version")) is not int:
        raise ValueError("Expected an integer at `version`")
    try:
        return Entry(wire["version"], _time(wire, "at"), msgspec.convert(values, kind))
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace(" - at `$.", " at `")) from None


def encode_entry(entry: Entry) -> bytes:
    return msgspec.json.encode(to_wire(entry))


def decode_entry(line: bytes) -> Entry:
    return from_wire(msgspec.json.decode(line))


def ends_the_game(line: bytes) -> bool:
    return b'"type":"game_finished"' in line[:64]


def encode_snapshot(game: Game, tag: bytes) -> bytes:
    body = msgspec.json.encode(game)
    return _seal(game.version, tag, body) + b"\n" + body


def decode_snapshot(snapshot: bytes, version: int, tag: bytes) -> Game | None:
    """None unless the snapshot is whole, of today's shape, and of this very head of the log."""
    seal, _, body = snapshot.partition(b"\n")
    if seal != _seal(version, tag, body):
        return None
    try:
        return _decode_game(body)
    except msgspec.DecodeError:
        return None


def _seal(version: int, tag: bytes, body: bytes) -> bytes:
    return b"%b %d %b %08x" % (_SNAPSHOT_SHAPE, version, tag, zlib.crc32(body))


def _time(wire: dict[str, Any], name: str) -> int:
    try:
        return parse_time(wire.get(name))
    except ValueError:
        raise ValueError(f"Expected an RFC 3339 time at `{name}`") from None
