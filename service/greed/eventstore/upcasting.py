"""Reading events that were stored in an older format as if they were in today's."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

Upcaster = Callable[[dict[str, Any]], dict[str, Any]]


def check_format(stored: bytes, current: int) -> int:
    """Raises ValueError unless an event stored in this format can be read."""
    if not stored.isdigit() or int(stored) < 1:
        raise ValueError("an event's format is damaged")
    if int(stored) > current:
        raise ValueError(f"a newer release stored it, in format {int(stored)}")
    return int(stored)


def upcast(upcasters: Sequence[Upcaster], stored_format: bytes, line: bytes) -> bytes:
    steps = upcasters[check_format(stored_format, len(upcasters) + 1) - 1 :]
    if not steps:
        return line
    event = msgspec.json.decode(line)
    for step in steps:
        event = step(event)
    return msgspec.json.encode(event)
