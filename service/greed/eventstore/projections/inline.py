"""Inline projections: index changes that are written in the same atomic step as their events."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from greed.eventstore.keys import partition_key, partition_of

State = TypeVar("State")


class IndexChange(NamedTuple):
    """`name` is that of a key in the stream's own partition."""

    command: Literal["ZADD", "ZREM", "HDEL", "UNLINK"]
    name: str
    member: str
    score: int = 0


@dataclass(frozen=True)
class InlineProjection(Generic[State]):
    """`changes` is given a stream's id, its state before, and its state after.

    There is no state before a stream is created or rebuilt, and none after it is removed.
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
    """The keys and the arguments that indexes.lua takes."""
    partition = partition_of(stream_id)
    keys: list[str] = []
    arguments: list[str | int] = []
    for projection in projections:
        for command, index, member, score in projection.changes(stream_id, before, after):
            keys.append(partition_key(partition, index))
            arguments += command, member, score
    return keys, arguments
