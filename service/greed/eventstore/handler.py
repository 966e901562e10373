"""Load, decide, append: the only way in which a command changes a stream."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from greed.eventstore.aggregate import Event, Secrets, State, Stream
from greed.eventstore.errors import Contended, KeyReused, StreamNotFound
from greed.eventstore.idempotency import IdempotentRequest, RequestRecord
from greed.eventstore.store import EventStore, Outcome

Clock = Callable[[], int]  # Returns the time in milliseconds since 1970.

_ATTEMPTS = 25


class Command(Generic[State, Event, Secrets]):
    """A request to change a stream. It returns new events, or raises an exception to refuse.

    A command may be decided more than once, so it must have no side effects.
    """

    def create(self, now: int) -> Sequence[Event]:
        """Return the first events of a stream that does not exist yet."""
        raise StreamNotFound

    def decide(self, stream: Stream[State, Secrets], now: int) -> Sequence[Event]:
        """Return the events to add to an existing stream, or `[]` if there is nothing to do."""
        return []

    def new_secrets(
        self, stream: Stream[State, Secrets] | None, events: Sequence[Event]
    ) -> Secrets | None:
        """Return the secrets to store with these events, or `None` to leave them as they are."""
        return None


@dataclass(frozen=True)
class CommandHandler(Generic[State, Event, Secrets]):
    store: EventStore[State, Event, Secrets]
    clock: Clock

    def handle(
        self,
        stream_id: str,
        command: Command[State, Event, Secrets],
        request: IdempotentRequest | None = None,
    ) -> Outcome[State]:
        """Run a command, and decide it again whenever someone else appends first.

        If `request` has been handled before, return its first outcome and append nothing.
        """
        if outcome := self._try_without_loading(stream_id, command, request):
            return outcome
        for _ in range(_ATTEMPTS):
            stream = self._load(stream_id, request)
            events = [] if stream and stream.record else self._decide(command, stream)
            if stream and not events:
                # This reply acknowledges an earlier append, which no replica may have yet.
                if not self.store.is_durable(stream):
                    continue
                if stream.record and request:
                    return self._first_outcome(stream, stream.record, request)
                return Outcome(stream.state, [])
            secrets = command.new_secrets(stream, events)
            if outcome := self.store.append(stream_id, stream, events, secrets, request):
                return outcome
        raise Contended(self.store.load(stream_id).version)

    def dry_run(
        self,
        stream_id: str,
        command: Command[State, Event, Secrets],
        request: IdempotentRequest | None = None,
    ) -> Sequence[Event]:
        """Return the events that `handle` would append now, or raise the command's refusal."""
        stream = self._load(stream_id, request)
        return [] if stream and stream.record else self._decide(command, stream)

    def _load(
        self, stream_id: str, request: IdempotentRequest | None
    ) -> Stream[State, Secrets] | None:
        try:
            return self.store.load(stream_id, request)
        except StreamNotFound:
            return None

    def _decide(
        self, command: Command[State, Event, Secrets], stream: Stream[State, Secrets] | None
    ) -> Sequence[Event]:
        if stream:
            return command.decide(stream, self.clock())
        if events := command.create(self.clock()):
            return events
        raise StreamNotFound

    def _first_outcome(
        self, stream: Stream[State, Secrets], record: RequestRecord, request: IdempotentRequest
    ) -> Outcome[State]:
        if record.fingerprint != request.fingerprint():
            raise KeyReused
        log = self.store.log
        lines = log.read(stream.id, record.first - 1, record.last - record.first + 1).lines
        moved_on = stream.version != record.last
        state = log.state_at(stream.id, record.last) if moved_on else stream.state
        return Outcome(state, lines, record.salt)

    def _try_without_loading(
        self,
        stream_id: str,
        command: Command[State, Event, Secrets],
        request: IdempotentRequest | None,
    ) -> Outcome[State] | None:
        """Decide on this process's copy of the stream, to save a round trip to Redis.

        The copy may be stale, and only a successful append proves that it was not. So anything
        else, even a refusal, returns `None`, and the caller decides again on the stored stream.
        """
        if (stream := self.store.recent.get(stream_id)) is None:
            return None
        now = self.clock()
        try:
            events = command.decide(stream, now)
            secrets = command.new_secrets(stream, events) if events else None
        except Exception:
            return None
        return self.store.append(stream_id, stream, events, secrets, request) if events else None
