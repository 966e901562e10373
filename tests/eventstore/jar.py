"""A savings jar: a whole aggregate, with nothing of Greed in it, and a store to keep it in."""

from dataclasses import dataclass, replace

import msgspec

from greed.eventstore.aggregate import Aggregate, Change
from greed.eventstore.handler import Command, CommandHandler
from greed.eventstore.keys import in_every_partition
from greed.eventstore.projections.inline import IndexChange, InlineProjection
from greed.eventstore.projections.outbox import Outbox, Projection
from greed.eventstore.projections.projector import Projector
from greed.eventstore.projections.rebuild import Rebuilder
from greed.eventstore.projections.timers import Timers
from greed.eventstore.store import APPEND, EventStore
from tests.support.stack import Clock, dump


class Opened(msgspec.Struct, tag=True, forbid_unknown_fields=True):
    closes_at: int | None = None


class Added(msgspec.Struct, tag=True, forbid_unknown_fields=True):
    cents: int


class Closed(msgspec.Struct, tag=True, forbid_unknown_fields=True):
    pass


@dataclass(frozen=True)
class Jar:
    closes_at: int | None = None
    cents: int = 0
    closed: bool = False


def evolve(jar, event):
    match event:
        case Opened():
            return Jar(event.closes_at)
        case Added():
            return replace(jar, cents=jar.cents + event.cents)
        case Closed():
            return replace(jar, closed=True, closes_at=None)


def changed(jar, *events):
    for event in events:
        jar = evolve(jar, event)
    return Change(jar, events)


class JarClosed(Exception):
    pass


@dataclass
class Open(Command):
    closes_at: int | None = None

    def create(self, now):
        return replace(changed(None, Opened(self.closes_at)), secrets="1234", salt=f"at {now}")


@dataclass
class Add(Command):
    cents: int

    def decide(self, stream, now):
        if stream.state.closed:
            raise JarClosed
        return changed(stream.state, Added(self.cents)) if self.cents else None


class Close(Command):
    def decide(self, stream, now):
        return changed(stream.state, Closed())


class CloseIfDue(Command):
    def decide(self, stream, now):
        due = stream.state.closes_at is not None and stream.state.closes_at <= now
        return changed(stream.state, Closed()) if due else None


def _balance(jar_id, _, jar):
    listed = jar and not jar.closed
    return [IndexChange("ZADD" if listed else "ZREM", "balances", jar_id, jar.cents if jar else 0)]


TIMERS = Timers("closing", "closing_attempts", lambda jar: jar.closes_at)
JAR = Aggregate(
    name="jar",
    state_type=Jar,
    event_types={kind.__name__: kind for kind in (Opened, Added, Closed)},
    secrets_type=str,
    evolve=evolve,
    type_of=lambda event: type(event).__name__,
    encode=msgspec.json.encode,
    decode=msgspec.json.Decoder(Opened | Added | Closed).decode,
    inline_projections=[InlineProjection("balances", ["balances"], _balance), TIMERS.projection],
    caches=["label"],
)

A, B = "00" + "a" * 30, "00" + "b" * 30  # In one partition.
FAR = "01" + "f" * 30  # In another.


class Recorder:
    """A background projection that notes what it is given. `before` runs first, and may fail."""

    def __init__(self, name):
        self.seen = []
        self.before = lambda entry: None
        self.projection = Projection(name, lambda _: True, self._apply, self.seen.clear)

    def _apply(self, entry):
        self.before(entry)
        self.seen.append((entry.stream_id, entry.first, entry.last))


class Bank:
    """One process's event store. Several can share a link, as processes share a Redis."""

    def __init__(self, link, *projections, aggregate=JAR):
        self.link, self.redis, self.clock = link, link.connect(), Clock()
        self.outbox = Outbox(link)
        self.outbox.projections += projections
        self.store = EventStore(link, self.outbox, aggregate)
        self.announced = []
        self.handler = CommandHandler(self.store, self.clock, CloseIfDue(), self.announced.append)
        self.projectors = [Projector(link, self.outbox, each) for each in projections]
        self.rebuilder = Rebuilder(link, self.outbox, [self.store], self.projectors)

    def given(self, *events, jar=A):
        assert self.store.append(jar, None, replace(changed(None, *events), secrets="1234"))

    def when(self, command, request=None, jar=A):
        return self.handler.handle(jar, command, request)

    def events(self, jar=A):
        return self.store.log.events(jar)

    def project(self):
        for projector in self.projectors:
            projector.catch_up()

    def balances(self):
        keys = in_every_partition("balances")
        found = (self.redis.zrange(key, 0, -1, withscores=True) for key in keys)
        return {jar.decode(): cents for members in found for jar, cents in members}

    def dump(self, but=()):
        return dump(self.redis, but)


def before_next_append(link, act):
    """`act` is given a function that sends the append, as the network would, once more."""
    run = link.run

    def intercept(script, *arguments):
        if script is not APPEND:
            return run(script, *arguments)
        del link.run
        act(lambda: run(script, *arguments))
        return run(script, *arguments)

    link.run = intercept
