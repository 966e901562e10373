"""All that the event store needs to know about one kind of stream."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from greed.eventstore.idempotency import RequestRecord
from greed.eventstore.projections.inline import InlineProjection
from greed.eventstore.upcasting import Upcaster

State = TypeVar("State")
Event = TypeVar("Event")
Secrets = TypeVar("Secrets")


@dataclass(frozen=True, kw_only=True)
class Aggregate(Generic[State, Event, Secrets]):
    name: str
    state_type: type[State]
    event_types: Mapping[str, type]
    secrets_type: type[Secrets]  # What is kept beside the log, and never shown.
    evolve: Callable[[State | None, Event], State]
    type_of: Callable[[Event], str]
    encode: Callable[[Event], bytes]  # To one line of JSON.
    decode: Callable[[bytes], Event]  # Raises ValueError for anything that it does not know.
    upcasters: Sequence[Upcaster] = ()  # From format 1 to 2, from 2 to 3, and so on.
    revision: int = 1  # Raise it when `evolve` changes its answers: snapshots are then refolded.
    inline_projections: Sequence[InlineProjection[State]] = ()
    labels: Callable[[State], frozenset[str]] = lambda _: frozenset()  # For its outbox entries.
    side_keys: Sequence[str] = ()  # Further keys of a stream, which go when it does.
    caches: Sequence[
        str
    ] = ()  # The same, but they can be made again, and expire once it is packed.
    pack_dictionary: bytes = b""  # Typical events. Packs depend on it, so it never changes.

    @property
    def format(self) -> int:
        return len(self.upcasters) + 1


@dataclass(slots=True)
class Stream(Generic[State, Secrets]):
    """An aggregate as it was loaded, with the record of a request that has been made before."""

    id: str
    version: int
    tag: bytes
    state: State
    secrets: Secrets
    record: RequestRecord | None = None


@dataclass(slots=True)
class Change(Generic[State, Event, Secrets]):
    """New events, the state after them, and the secrets if they change too.

    `salt` goes in the request's record, so that a repeat can derive the same credentials.
    """

    state: State
    events: Sequence[Event]
    secrets: Secrets | None = None
    salt: str = ""
