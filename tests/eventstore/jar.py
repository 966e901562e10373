"""A savings jar that uses every option of an aggregate, and a store to keep it in."""

from dataclasses import dataclass, replace

import msgspec

from greed.eventstore import (
    Aggregate,
    Command,
    CommandHandler,
    EventStore,
    IndexChange,
    InlineProjection,
    Maintenance,
    Outbox,
    Projection,
    Reactor,
    Rebuilder,
    SideValues,
    Storage,
    StructCodec,
    Timers,
    catch_up,
)
from greed.eventstore.keys import in_every_partition
from greed.eventstore.projections.dead_letters import DeadLetters
from greed.eventstore.store import APPEND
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


class JarClosed(Exception):
    pass


@dataclass
class Open(Command):
    pin: str | None = "1234"

    def create(self, now):
        return [Opened()]

    def new_secrets(self, stream, events):
        return self.pin


@dataclass
class Add(Command):
    cents: int

    def decide(self, stream, now):
        if stream.state.closed:
            raise JarClosed
        return [Added(self.cents)] if self.cents else []


class Close(Command):
    def decide(self, stream, now):
        return [Closed()]


def _balance(jar_id, _, jar):
    listed = jar and not jar.closed
    return [IndexChange("ZADD" if listed else "ZREM", "balances", jar_id, jar.cents if jar else 0)]


TIMERS = Timers("closing", "closing_attempts", lambda jar: jar.closes_at)
JAR = Aggregate("jar", StructCodec(Opened | Added | Closed), evolve)
JAR_STORAGE = Storage(
    state_type=Jar,
    secrets_type=str,
    inline_projections=[InlineProjection("balances", ["balances"], _balance), TIMERS.projection],
    caches=["label"],
)

A, B = "00" + "a" * 30, "00" + "b" * 30  # In one partition.
FAR = "01" + "f" * 30  # In another.


class Recorder:
    """A reactor that notes what it is given. `before` runs first, and may fail."""

    def __init__(self, name):
        self.seen = []
        self.before = lambda entry: None
        self.reactor = Reactor(name, lambda _: True, self._react)

    def _react(self, entry):
        self.before(entry)
        self.seen.append((entry.stream_id, entry.first, entry.last))


class Deposits:
    """A projection that counts each jar's deposits, in one key for each jar."""

    def __init__(self, link, name="deposits"):
        self.name, self.redis, self.updated = name, link.connect(), []
        self.log = EventStore(link, Outbox(link), JAR, JAR_STORAGE).log
        self.before_writing = lambda jar: None
        self.projection = Projection(name, lambda _: True, self._update, [f"greed:{name}:*"])

    def _update(self, jar):
        count = sum(isinstance(event, Added) for event in self.log.events(jar))
        self.before_writing(jar)
        self.redis.set(f"greed:{self.name}:{jar}", count)
        self.updated.append(jar)

    def counts(self):
        keys = self.redis.keys(f"greed:{self.name}:*")
        return {key[-32:].decode(): int(self.redis.get(key)) for key in keys}


class Bank:
    """One process's event store. Several can share a link, as processes share a Redis."""

    def __init__(self, link, *consumers, aggregate=JAR, storage=JAR_STORAGE):
        self.link, self.redis, self.clock = link, link.connect(), Clock()
        self.outbox = Outbox(link)
        self.outbox.consumers += consumers
        self.store = EventStore(link, self.outbox, aggregate, storage)
        self.handler = CommandHandler(self.store, self.clock)
        self.maintenance, self.side_values = Maintenance(self.store), SideValues(self.store.log)
        self.rebuilder = Rebuilder(self.outbox, [self.store])
        self.dead_letters = DeadLetters(self.outbox)

    def given(self, *events, jar=A):
        assert self.store.append(jar, None, events, "1234")

    def when(self, command, request=None, jar=A):
        return self.handler.handle(jar, command, request)

    def events(self, jar=A):
        return self.store.log.events(jar)

    def project(self):
        for consumer in self.outbox.consumers:
            catch_up(self.outbox, consumer)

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
