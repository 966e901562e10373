"""Converting events to and from JSON, and reading those that are stored in an older format."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar, get_args

import msgspec

Event = TypeVar("Event")

Upcaster = Callable[[dict[str, Any]], dict[str, Any]]


class EventCodec(Protocol[Event]):
    @property
    def types(self) -> Mapping[str, type]:
        """Every event class, by the name that it is stored under."""

    def type_of(self, event: Event) -> str: ...

    def encode(self, event: Event) -> bytes:
        """Return the event as one line of JSON."""

    def decode(self, line: bytes) -> Event:
        """Raise ValueError for an event or a field that this release does not know."""


class StructCodec(EventCodec[Any]):
    """The codec for a union of tagged msgspec structs. An event is stored under its tag."""

    def __init__(self, union: Any) -> None:
        self._classes = get_args(union) or (union,)
        self._decoder = msgspec.json.Decoder(union)

    @property
    def types(self) -> Mapping[str, type]:
        return {self.type_of(kind): kind for kind in self._classes}

    def type_of(self, event: Any) -> str:
        return str(event.__struct_config__.tag)

    def encode(self, event: Any) -> bytes:
        return msgspec.json.encode(event)

    def decode(self, line: bytes) -> Any:
        return self._decoder.decode(line)


def check_format(stored: bytes, current: int) -> int:
    """Return the stored format as a number, or raise ValueError if this release cannot read it."""
    if not stored.isdigit() or int(stored) < 1:
        raise ValueError("an event's format is damaged")
    if int(stored) > current:
        raise ValueError(f"a newer release stored it, in format {int(stored)}")
    return int(stored)


def upcast(upcasters: Sequence[Upcaster], stored_format: bytes, line: bytes) -> bytes:
    """Return a stored event in the current format."""
    steps = upcasters[check_format(stored_format, len(upcasters) + 1) - 1 :]
    if not steps:
        return line
    event = msgspec.json.decode(line)
    for step in steps:
        event = step(event)
    return msgspec.json.encode(event)
