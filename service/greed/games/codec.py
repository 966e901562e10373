"""Converting a game's events to and from JSON. An event is stored exactly as clients receive it.

The JSON follows from the events' dataclasses, so a new event or field needs no change here.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin

import msgspec

from greed.rules.events import EVENT_TYPES, Entry, GameFinished, Seat, Time
from greed.rules.house_rules import HouseRules
from greed.rules.scoring import Scoring
from greed.rules.state import Step
from greed.support.text import excerpt
from greed.support.times import format_time, parse_time

# A field is left out when it has its default value, so that a game which uses no newer option has
# the log that it always had. These fields are the exceptions.
_ALWAYS_WRITTEN: dict[type, tuple[str, ...]] = {
    Seat: ("name", "ref", "level"),
    HouseRules: ("target", "opening_score", "minimum_bank", "spare_dice"),
    Step: ("points", "faces"),
}


class GameCodec:
    """The functions of this module, in the form that the event store takes them."""

    types: Mapping[str, type] = EVENT_TYPES

    def type_of(self, entry: Entry) -> str:
        return entry.event.TYPE

    def encode(self, entry: Entry) -> bytes:
        return encode_entry(entry)

    def decode(self, line: bytes) -> Entry:
        return decode_entry(line)


def encode_entry(entry: Entry) -> bytes:
    return msgspec.json.encode(entry_to_json(entry))


def decode_entry(line: bytes) -> Entry:
    data = msgspec.json.decode(line)
    try:
        return entry_from_json(data)
    except ValueError as error:
        raise ValueError(f"an event is not understood. {error}") from None


def entry_to_json(entry: Entry) -> dict[str, Any]:
    """Return the entry as the JSON object that clients receive."""
    version, at, event = entry
    return {"version": version, "type": event.TYPE, "at": format_time(at), **_to_object(event)}


def rules_to_json(rules: HouseRules | Scoring) -> dict[str, Any]:
    return _to_object(rules)


def entry_from_json(data: Any) -> Entry:
    """Raise ValueError for a type or a field that is unknown, missing or of the wrong kind."""
    if not isinstance(data, dict):
        raise ValueError("It is not an object")
    given = dict(data)
    version, name, at = (given.pop(field, None) for field in ("version", "type", "at"))
    if not isinstance(name, str):
        raise ValueError("It has no type")
    if name not in EVENT_TYPES:
        raise ValueError(f"Its type, '{excerpt(name)}', is unknown to this release")
    if type(version) is not int:
        raise ValueError("Expected an integer at `version`")
    kind: type = EVENT_TYPES[name]
    try:
        return Entry(version, _parsed_time(at, "at"), msgspec.convert(_prepared(given, kind), kind))
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace(" - at `$.", " at `")) from None


def ends_the_game(line: bytes) -> bool:
    """Return whether a stored event is `game_finished`. Only its type is decoded."""
    try:
        return _decode_type(line).type == GameFinished.TYPE
    except msgspec.DecodeError:  # Whoever decodes the whole event reports the damage.
        return False


class _Typed(msgspec.Struct):
    type: str


_decode_type = msgspec.json.Decoder(_Typed).decode


class _Field(NamedTuple):
    default: object  # The value at which it is left out, or MISSING if it is always written.
    nullable: bool
    is_time: bool
    nested: type | None  # The dataclass that it holds, alone or in a tuple.
    to_json: Callable[[Any], Any] | None


@cache
def _fields_of(kind: type) -> dict[str, _Field]:
    found = {}
    for field in fields(kind):
        parts = (field.type, *get_args(field.type))
        is_time = Time in parts
        nested = next((part for part in parts if is_dataclass(part)), None)
        to_json: Callable[[Any], Any] | None = format_time if is_time else None
        if nested:
            to_json = _to_objects if get_origin(field.type) is tuple else _to_object
        default = MISSING if field.name in _ALWAYS_WRITTEN.get(kind, ()) else field.default
        found[field.name] = _Field(default, type(None) in parts, is_time, nested, to_json)  # type: ignore[arg-type]
    return found


def _to_object(record: Any) -> dict[str, Any]:
    data = {}
    for name, field in _fields_of(record.__class__).items():
        if (value := getattr(record, name)) != field.default:
            data[name] = field.to_json(value) if field.to_json and value is not None else value
    return data


def _to_objects(records: tuple[Any, ...]) -> list[dict[str, Any]]:
    return list(map(_to_object, records))


def _prepared(data: Any, kind: type) -> Any:
    """Do what `msgspec.convert` does not: refuse unknown fields, parse times and fill in nulls."""
    if not isinstance(data, dict):
        return data
    known = _fields_of(kind)
    if unknown := data.keys() - known.keys():
        raise ValueError(f"Its field '{excerpt(min(unknown))}' is unknown to this release")
    prepared = dict(data)
    for name, field in known.items():
        if (value := data.get(name)) is None:
            if field.nullable:
                prepared[name] = None
        elif field.is_time:
            prepared[name] = _parsed_time(value, name)
        elif field.nested and isinstance(value, list):
            prepared[name] = [_prepared(each, field.nested) for each in value]
        elif field.nested:
            prepared[name] = _prepared(value, field.nested)
    return prepared


def _parsed_time(value: object, field: str) -> int:
    try:
        return parse_time(value)
    except ValueError:
        raise ValueError(f"Expected an RFC 3339 time at `{field}`") from None
