from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from greed.eventstore import Command, recent
from greed.eventstore.errors import Contended, KeyReused, StreamNotFound
from greed.eventstore.idempotency import IdempotentRequest
from greed.eventstore.keys import partition_key, stream_key
from greed.redis_link.errors import StoreError
from tests.eventstore.jar import (
    FAR,
    A,
    Add,
    Added,
    B,
    Bank,
    Close,
    Closed,
    Jar,
    JarClosed,
    Open,
    Opened,
    before_next_append,
)

REQUEST = IdempotentRequest("key", "add", {"cents": 5})


def test_a_command_is_decided_on_the_folded_log_and_its_events_are_appended(bank):
    bank.given(Opened(), Added(2))
    outcome = bank.when(Add(5))
    assert (outcome.state, outcome.lines) == (Jar(cents=7), [b'{"type":"Added","cents":5}'])
    assert bank.events() == [Opened(), Added(2), Added(5)]
    assert bank.store.load(A).state == bank.store.log.fold(A)[0] == Jar(cents=7)


def test_only_a_creating_command_makes_a_stream(bank):
    with pytest.raises(StreamNotFound):
        bank.when(Add(5))
    assert bank.dump() == {}
    bank.when(Open())
    assert (bank.store.head(A).version, bank.store.secrets(A)) == (1, "1234")


def test_a_stream_cannot_be_made_under_an_id_of_the_wrong_form(bank):
    with pytest.raises(ValueError, match="32 lower-case hex digits, not 'holiday'"):
        bank.handler.handle("holiday", Open())
    assert bank.dump() == {}


def test_a_refusal_or_nothing_to_do_writes_nothing(bank):
    bank.given(Opened())
    before = bank.dump()
    assert bank.when(Add(0), REQUEST).lines == []
    assert bank.dump() == before
    bank.when(Close())
    before = bank.dump()
    with pytest.raises(JarClosed):
        bank.when(Add(5), REQUEST)
    assert bank.dump() == before


def test_no_events_write_nothing_whoever_gives_them(bank):
    class OpenNothing(Command):
        def create(self, now):
            return []

    with pytest.raises(StreamNotFound):
        bank.when(OpenNothing())
    assert bank.dump() == {}
    bank.given(Opened())
    before = bank.dump()
    assert bank.store.append(A, bank.store.load(A), []).lines == []
    assert bank.dump() == before


def test_a_create_with_no_secrets_can_be_loaded(bank):
    bank.when(Open(pin=None))
    stream = bank.store.load(A)
    assert (stream.state, stream.secrets) == (Jar(), None)


def test_an_aggregate_needs_only_a_name_its_events_and_evolve(link):
    bank = Bank(link, storage=None)
    bank.when(Open(pin=None))
    bank.when(Add(5))
    assert Bank(link, storage=None).when(Add(2)).state == Jar(cents=7)
    assert list(bank.dump(but=":outbox")) == [stream_key("jar", A, "log").encode()]


def test_a_dry_run_decides_and_writes_nothing(bank):
    bank.given(Opened())
    bank.when(Add(5), REQUEST)
    before = bank.dump()
    assert bank.handler.dry_run(A, Add(2)) == [Added(2)]
    assert bank.handler.dry_run(A, Add(5), REQUEST) == []
    assert bank.dump() == before


def test_a_process_keeps_copies_of_only_the_streams_that_it_last_appended_to(bank, monkeypatch):
    monkeypatch.setattr(recent, "CAPACITY", 2)
    bank.given(Opened())
    bank.given(Opened(), jar=B)
    bank.when(Add(1))
    bank.given(Opened(), jar=FAR)
    bank.store.load(B)
    assert [bool(bank.store.recent.get(jar)) for jar in (A, B, FAR)] == [True, False, True]


def test_a_command_that_loses_a_race_is_decided_again(bank):
    bank.given(Opened())
    before_next_append(bank.link, lambda _: bank.when(Add(2)))
    assert bank.when(Add(5)).state == Jar(cents=7)
    before_next_append(bank.link, lambda _: bank.when(Close()))
    with pytest.raises(JarClosed):
        bank.when(Add(5))
    assert bank.events() == [Opened(), Added(2), Added(5), Closed()]


def test_a_command_that_always_loses_gives_up(bank):
    class Overtaken(Add):
        def decide(self, stream, now):
            bank.when(Add(1))
            return super().decide(stream, now)

    bank.given(Opened())
    with pytest.raises(Contended) as refusal:
        bank.when(Overtaken(5))
    assert refusal.value.version == len(bank.events())
    assert Added(5) not in bank.events()


def test_commands_at_once_all_count_and_repeats_at_once_count_once(bank):
    bank.given(Opened())
    requests = [REQUEST._replace(key=f"{number // 4}") for number in range(20)]
    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(lambda request: bank.when(Add(5), request), requests))
    assert bank.events() == [Opened(), *[Added(5)] * 5]
    assert sorted(outcome.state.cents for outcome in outcomes) == sorted([5, 10, 15, 20, 25] * 4)


def test_an_append_is_refused_if_the_head_has_moved_or_belongs_to_another_history(bank):
    bank.given(Opened())
    stale = bank.store.load(A)
    bank.when(Add(2))
    before = bank.dump()
    for read in (None, stale, replace(bank.store.load(A), tag=b"failover")):
        assert bank.store.append(A, read, [Opened(), Added(5)]) is None
    assert bank.dump() == before


@pytest.mark.parametrize("packed", [False, True])
def test_a_repeat_gets_its_first_outcome_though_it_would_be_refused_today(bank, packed):
    opened = bank.when(Open(), opening := REQUEST._replace(scope="open", salt="first"))
    added = bank.when(Add(5), REQUEST)
    bank.clock.advance(1)
    bank.when(Close())
    if packed:
        bank.maintenance.pack(A)
    assert (bank.when(Open(), opening._replace(salt="new")), bank.when(Add(5), REQUEST)) == (
        opened,
        added,
    )
    assert bank.events() == [Opened(), Added(5), Closed()]


def test_a_key_cannot_serve_another_request(bank):
    bank.given(Opened())
    bank.when(Add(5), REQUEST)
    with pytest.raises(KeyReused):
        bank.when(Add(6), REQUEST._replace(body={"cents": 6}))
    assert bank.redis.ttl(stream_key("jar", A, "requests")) > 0


def test_an_append_that_is_resent_acts_once_though_another_came_between(bank):
    bank.given(Opened())
    before_next_append(bank.link, lambda send: (send(), bank.when(Add(2))))
    assert bank.when(Add(5)).state == Jar(cents=5)
    assert bank.events() == [Opened(), Added(5), Added(2)]
    assert bank.outbox.length() == 3


def test_a_resent_append_that_meets_a_pack_knows_its_own_events(bank):
    bank.given(Opened())
    before_next_append(
        bank.link, lambda send: (send(), bank.when(Close()), bank.maintenance.pack(A))
    )
    assert bank.when(Add(5)).state == Jar(cents=5)
    assert bank.events() == [Opened(), Added(5), Closed()]


def test_a_first_append_that_meets_a_pack_is_decided_again(bank):
    bank.given(Opened())
    before_next_append(bank.link, lambda _: (bank.when(Close()), bank.maintenance.pack(A)))
    with pytest.raises(JarClosed):
        bank.when(Add(5))


@pytest.mark.parametrize(
    "key",
    [
        stream_key("jar", A, "requests"),
        *(partition_key(0, name) for name in ("outbox", "balances", "closing_attempts")),
    ],
)
def test_an_append_that_cannot_finish_writes_nothing_and_says_why(bank, key):
    bank.given(Opened())
    bank.redis.set(key, "of the wrong type")
    before = bank.dump()
    with pytest.raises(StoreError, match="WRONGTYPE") as error:
        bank.when(Add(5))
    assert key in str(error.value)
    assert bank.dump() == before
