"""Load, decide, append: the one way in which a command changes a stream."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from greed.eventstore.aggregate import Change, Event, Secrets, State, Stream
from greed.eventstore.errors import Contended, KeyReused, StreamNotFound
from greed.eventstore.idempotency import IdempotentRequest, RequestRecord
from greed.eventstore.store import EventStore

Clock = Callable[[], int]

_ATTEMPTS = 25


class Command(Generic[State, Event, Secrets]):
    """It may be decided more than once, so it changes nothing itself. It refuses by raising."""

    def create(self, now: int) -> Change[State, Event, Secrets]:
        """Called when there is no such stream."""
        raise StreamNotFound

    def decide(
        self, stream: Stream[State, Secrets], now: int
    ) -> Change[State, Event, Secrets] | None:
        """None if there is nothing to do."""
        return None


@dataclass(slots=True)
class Outcome(Generic[State]):
    """The state as a command left it, that command's events as JSON, and its salt."""

    state: State
    lines: list[bytes]
    salt: str = ""


@dataclass(frozen=True)
class CommandHandler(Generic[State, Event, Secrets]):
    """`deadlines` is decided before every command, so that a late one finds the time run out."""

    store: EventStore[State, Event, Secrets]
    clock: Clock
    deadlines: Command[State, Event, Secrets]
    after_append: Callable[[State], None] = lambda _: None

    def handle(
        self,
        stream_id: str,
        command: Command[State, Event, Secrets],
        request: IdempotentRequest | None = None,
    ) -> Outcome[State]:
        """Starts again whenever someone else appends first."""
        name, fingerprint = (request.name(), request.fingerprint()) if request else ("", "")
        for _ in range(_ATTEMPTS):
            stream, now = self._load(stream_id, name), self.clock()
            if stream is None:
                change = command.create(now)
            elif stream.record:
                return self._repeat(stream, stream.record, fingerprint)
            elif overdue := self.deadlines.decide(stream, now):
                if self.store.append(stream_id, stream, overdue):
                    self.after_append(overdue.state)
                continue
            elif decided := command.decide(stream, now):
                change = decided
            else:
                return Outcome(stream.state, [])
            if lines := self.store.append(stream_id, stream, change, name, fingerprint):
                self.after_append(change.state)
                return Outcome(change.state, lines, change.salt)
        raise Contended(self.store.load(stream_id).version)

    def _load(self, stream_id: str, request: str) -> Stream[State, Secrets] | None:
        try:
            return self.store.load(stream_id, request)
        except StreamNotFound:
            return None

    def _repeat(
        self, stream: Stream[State, Secrets], record: RequestRecord, fingerprint: str
    ) -> Outcome[State]:
        """The request's first outcome, from the log."""
        if record.fingerprint != fingerprint:
            raise KeyReused
        log = self.store.log
        lines = log.read(stream.id, record.first - 1, record.last - record.first + 1).lines
        moved_on = stream.version != record.last
        state = log.state_at(stream.id, record.last) if moved_on else stream.state
        return Outcome(state, lines, record.salt)
