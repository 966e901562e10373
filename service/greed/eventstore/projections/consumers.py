"""The two kinds of consumer of the outbox, and the entries that they are offered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec


class OutboxEntry(msgspec.Struct, frozen=True, array_like=True):
    """A note that events `first` to `last` were appended to a stream. The events are in its log.

    With their `types` and the aggregate's `labels`, a consumer can skip it without reading the log.
    """

    aggregate: str
    stream_id: str
    first: int
    last: int
    tag: str
    types: frozenset[str]
    labels: frozenset[str] = frozenset()

    def encode(self) -> bytes:
        return msgspec.json.encode(self)


decode_outbox_entry = msgspec.json.Decoder(OutboxEntry).decode


@dataclass(frozen=True)
class Projection:
    """Data that is derived from the logs, and can be deleted and derived again.

    `update` is given a stream's id, and must make the data for that stream match its log. It is not
    told which events are new, because it may be called any number of times: it must set values, and
    never add to them. A rebuild deletes the Redis keys that match the SCAN patterns in `keys`, and
    then updates every stream whose whole log it `wants`.
    """

    name: str
    wants: Callable[[OutboxEntry], bool]
    update: Callable[[str], None]
    keys: Sequence[str] = ()

    def consume(self, entry: OutboxEntry) -> None:
        self.update(entry.stream_id)


@dataclass(frozen=True)
class Reactor:
    """Acts on new events, for instance by notifying someone. A rebuild does not involve it.

    `react` is given each entry at least once, so it must recognise what it has already done. A
    stream's entries come in order, except that one which failed comes again later.
    """

    name: str
    wants: Callable[[OutboxEntry], bool]
    react: Callable[[OutboxEntry], None]

    def consume(self, entry: OutboxEntry) -> None:
        self.react(entry)


Consumer = Projection | Reactor
