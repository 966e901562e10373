"""Converts parsed JSON and other objects to replies, and replies back to JSON.

A client must keep whatever a newer service has added. msgspec alone would drop unknown fields. It
also cannot choose an event's struct, because its tagged unions refuse a tag that they do not know.
"""

from typing import Any, TypeVar

import msgspec

from greed.wire.base import Reply
from greed.wire.events import EVENTS, Event, UnknownEvent

AnyReply = TypeVar("AnyReply", bound=Reply)


def from_json(value: object, kind: type[AnyReply]) -> AnyReply:
    """Return parsed JSON as a reply of this kind, or raise `msgspec.ValidationError`.

    An unknown field becomes an attribute, and an event of an unknown type is an `UnknownEvent`.
    """
    reply: AnyReply = _complete(msgspec.convert(value, kind), value)
    return reply


def to_json(value: Any) -> Any:
    """Return a reply as dicts and lists, including the unknown fields that `from_json` kept."""
    if isinstance(value, tuple):
        return list(map(to_json, value))
    if not isinstance(value, Reply):
        return value
    sent = msgspec.to_builtins(value)
    return {name: to_json(getattr(value, name)) for name in sent} | vars(value)


def from_attributes(source: object, kind: type[AnyReply]) -> AnyReply:
    """Return a reply whose fields are the attributes of `source` that have the same names."""
    return msgspec.convert(source, kind, from_attributes=True)


def _complete(converted: Any, given: Any) -> Any:
    """Add to a converted value what msgspec left out of the `given` JSON."""
    if isinstance(converted, tuple):
        return tuple(map(_complete, converted, given))
    if not isinstance(converted, Reply):
        return converted
    if type(converted) is Event:
        converted = msgspec.convert(given, EVENTS.get(converted.type, UnknownEvent))
    for name, value in given.items():
        if name not in converted.__struct_fields__:
            vars(converted)[name] = value
        elif isinstance(value, (dict, list, tuple)):
            setattr(converted, name, _complete(getattr(converted, name), value))
    return converted
