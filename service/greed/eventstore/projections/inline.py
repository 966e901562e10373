"""Inline projections: indexes that are written in the same atomic step as the events."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from greed.eventstore.keys import partition_key, partition_of

State = TypeVar("State")


class IndexChange(NamedTuple):
    """One write to the key called `name` in the stream's own partition."""

    operation: Literal["ZADD", "ZREM", "HDEL", "HINCRBY", "UNLINK"]
    name: str
    member: str
    score: int = 0


@dataclass(frozen=True)
class InlineProjection(Generic[State]):
    """`changes` is given a stream's id and its states before and after, and returns what to write.

    The state before is `None` for a new stream and in a rebuild. The state after is `None` when the
    stream is removed. `indexes` names the keys that a rebuild deletes first.
    """

    name: str
    indexes: Sequence[str]
    changes: Callable[[str, State | None, State | None], Iterable[IndexChange]]


def script_arguments(
    projections: Sequence[InlineProjection[State]],
    stream_id: str,
    before: State | None,
    after: State | None,
) -> tuple[list[str], list[str | int]]:
    """Return the projections' changes as the keys and arguments that indexes.lua takes."""
    partition = partition_of(stream_id)
    keys: list[str] = []
    arguments: list[str | int] = []
    for projection in projections:
        for operation, name, member, score in projection.changes(stream_id, before, after):
            keys.append(partition_key(partition, name))
            arguments += operation, member, score
    return keys, arguments
