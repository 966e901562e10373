"""A game's events as JSON. An event is stored exactly as clients receive it."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any

import msgspec

from greed.rules.events import EVENT_TYPES, TYPE_NAMES, Entry, Seat
from greed.rules.house_rules import HouseRules
from greed.support.text import excerpt
from greed.support.times import format_time, parse_time

_ENVELOPE = {"version", "type", "at"}
_TIMES = {"deadline", "gap_from", "gap_to"}
_NESTED = {"players", "reserved_for", "rules", "scoring", "alike"}

# Any other field is left out at its default, so a game that uses nothing new has an unchanged log.
_WRITTEN_AT_DEFAULT: dict[type, tuple[str, ...]] = {
    Seat: ("name", "ref", "level"),
    HouseRules: ("target", "opening_score", "minimum_bank", "spare_dice"),
}


def to_wire(entry: Entry) -> dict[str, Any]:
    version, at, event = entry
    return {"version": version, "type": type_of(entry), "at": format_time(at), **_written(event)}


def from_wire(wire: Any) -> Entry:
    """Raises ValueError for a type or a field that is unknown, missing or of the wrong kind."""
    if not isinstance(wire, dict):
        raise ValueError("It is not an object")
    if not isinstance(name := wire.get("type"), str):
        raise ValueError("It has no type")
    if name not in EVENT_TYPES:
        raise ValueError(f"Its type, '{excerpt(name)}', is unknown to this release")
    kind: type = EVENT_TYPES[name]
    given = {field: value for field, value in wire.items() if field not in _ENVELOPE}
    for field in _TIMES & given.keys() & _defaults(kind).keys():
        given[field] = None if given[field] is None else _time(wire, field)
    if type(wire.get("version")) is not int:
        raise ValueError("Expected an integer at `version`")
    try:
        entry = Entry(
            wire["version"], _time(wire, "at"), msgspec.convert(_nulls(kind) | given, kind)
        )
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace(" - at `$.", " at `")) from None
    _refuse_unknown_fields(given, entry.event)
    return entry


def rules_to_wire(rules: HouseRules) -> dict[str, Any]:
    return _written(rules)


def type_of(entry: Entry) -> str:
    return TYPE_NAMES[type(entry.event)]


def encode_entry(entry: Entry) -> bytes:
    return msgspec.json.encode(to_wire(entry))


def decode_entry(line: bytes) -> Entry:
    wire = msgspec.json.decode(line)
    try:
        return from_wire(wire)
    except ValueError as error:
        raise ValueError(f"an event is not understood. {error}") from None


def ends_the_game(line: bytes) -> bool:
    return b'"type":"game_finished"' in line[:64]


def may_be_on_the_clock(lines: list[bytes]) -> bool:
    return not ends_the_game(lines[-1]) and b'"turn_seconds":null' not in lines[0]


@cache
def _defaults(kind: type) -> dict[str, object]:
    """Every field, with the value at which it is left out, or MISSING."""
    always = _WRITTEN_AT_DEFAULT.get(kind, ())
    return {f.name: MISSING if f.name in always else f.default for f in fields(kind)}


@cache
def _nulls(kind: type) -> dict[str, None]:
    """A field with no default may be left out if it can be null."""
    return {name: None for name, default in _defaults(kind).items() if default is MISSING}


def _written(record: Any) -> dict[str, Any]:
    wire = {}
    for name, default in _defaults(record.__class__).items():
        if (value := getattr(record, name)) == default:
            continue
        if name in _TIMES and value is not None:
            value = format_time(value)
        elif name in _NESTED:
            value = _written(value) if is_dataclass(value) else list(map(_written, value))
        wire[name] = value
    return wire


def _refuse_unknown_fields(wire: dict[str, Any], record: Any) -> None:
    if unknown := wire.keys() - _defaults(record.__class__).keys():
        raise ValueError(f"Its field '{excerpt(min(unknown))}' is unknown to this release")
    for name in _NESTED & wire.keys():
        if is_dataclass(inner := getattr(record, name)):
            _refuse_unknown_fields(wire[name], inner)
        elif inner:
            for pair in zip(wire[name], inner, strict=True):
                _refuse_unknown_fields(*pair)


def _time(wire: dict[str, Any], name: str) -> int:
    try:
        return parse_time(wire.get(name))
    except ValueError:
        raise ValueError(f"Expected an RFC 3339 time at `{name}`") from None
