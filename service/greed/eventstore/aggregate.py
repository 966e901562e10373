"""One kind of stream, the way that it is stored, and a stream as it is loaded."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from greed.eventstore.codec import EventCodec, Upcaster
from greed.eventstore.idempotency import RequestRecord
from greed.eventstore.projections.inline import InlineProjection

State = TypeVar("State")
Event = TypeVar("Event")
Secrets = TypeVar("Secrets")


@dataclass(frozen=True)
class Aggregate(Generic[State, Event]):
    """One kind of stream, such as a game: its events, and the state that they lead to.

    `evolve` returns a new state from the state before an event, which is `None` before the first.
    It must not modify the state that it is given.
    """

    name: str
    events: EventCodec[Event]
    evolve: Callable[[State | None, Event], State]

    def fold(self, events: Iterable[Event], state: State | None = None) -> State:
        """Return the state after `events`, starting from `state`."""
        for event in events:
            state = self.evolve(state, event)
        if state is None:
            raise ValueError("a stream needs at least one event")
        return state


@dataclass(frozen=True, kw_only=True)
class Storage(Generic[State, Secrets]):
    """How a store keeps an aggregate's streams. By default it keeps only their logs."""

    # With the state's type, the store keeps a snapshot, so that a load need not fold the log.
    state_type: type[State] | None = None
    # Raise this when `evolve` gives a new result for old events, so that snapshots are discarded.
    revision: int = 1
    # The first converts a stored event from format 1 to 2, the next from 2 to 3, and so on.
    upcasters: Sequence[Upcaster] = ()
    # The type of a value that commands need but that must stay out of the log, such as a password.
    secrets_type: type[Secrets] | None = None

    inline_projections: Sequence[InlineProjection[State]] = ()
    # These are written by appends alone, and never by a rebuild or a removal, so they may count.
    counters: Sequence[InlineProjection[State]] = ()
    # Returns words to put on outbox entries, by which a consumer can skip a stream unread.
    labels: Callable[[State], frozenset[str]] = lambda _: frozenset()

    # The names of further keys that are removed with a stream. Caches also expire once it is
    # packed.
    side_values: Sequence[str] = ()
    caches: Sequence[str] = ()
    # Typical events, which help to compress a log. Packed logs need it, so it must never change.
    pack_dictionary: bytes = b""

    @property
    def format(self) -> int:
        """The format in which new events are stored."""
        return len(self.upcasters) + 1


@dataclass(frozen=True, slots=True)
class Stream(Generic[State, Secrets]):
    """A stream at one moment.

    `version` counts its events, and `tag` is the random mark of the append that wrote the last.
    `record` is set if the request that it was loaded for has been handled before.
    """

    id: str
    version: int
    tag: bytes
    state: State
    secrets: Secrets
    record: RequestRecord | None = None
