import time

import pytest

from greed.eventstore.keys import partition_key, stream_key
from greed.eventstore.projections import lease
from greed.eventstore.projections.lease import Lease, LeaseUnavailable
from tests.eventstore.jar import (
    FAR,
    A,
    Add,
    Added,
    B,
    Bank,
    Close,
    Closed,
    Deposits,
    Open,
    Opened,
    Recorder,
)
from tests.support.processes import eventually

LEASE = partition_key(0, "lease:rebuild")
ONE_EACH = {A: 1, B: 1, FAR: 1}


@pytest.fixture
def audit():
    return Recorder("audit")


@pytest.fixture
def deposits(link):
    return Deposits(link)


@pytest.fixture
def bank(link, audit, deposits):
    bank = Bank(link, audit.reactor, deposits.projection)
    bank.given(Opened(closes_at=10**15), Added(1))
    bank.given(Opened(), Added(2), Closed(), jar=B)
    bank.given(Opened(), jar=FAR)
    bank.when(Add(3), jar=FAR)
    bank.maintenance.pack(B)
    bank.project()
    deposits.updated.clear()
    return bank


def at_step(step, act):
    return lambda done, _: done == step and act()


def test_a_rebuild_mends_every_projection_and_reports_its_progress(bank, deposits):
    before, steps = bank.dump(), []
    bank.redis.zadd(partition_key(0, "balances"), {A: 99, B: 2})
    bank.redis.set(partition_key(0, "closing"), "of the wrong type")
    bank.redis.mset({f"greed:deposits:{A}": 99, f"greed:deposits:{'0' * 32}": 1})
    assert bank.rebuilder.rebuild(lambda *step: steps.append(step)) == (3, [])
    assert bank.dump(but=":built") == before
    assert (deposits.updated, deposits.counts()) == ([A, B, FAR], ONE_EACH)
    assert steps == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_a_rebuild_does_not_involve_a_reactor(bank, audit):
    seen = list(audit.seen)
    bank.rebuilder.rebuild()
    bank.project()
    assert audit.seen == seen != []


def test_a_new_projection_counts_each_event_once_through_catch_up_build_and_rebuild(bank):
    upgraded = Bank(bank.link, (new := Deposits(bank.link, "new")).projection)
    upgraded.when(Add(1))
    upgraded.when(Add(1))
    upgraded.project()
    assert new.counts() == {A: 3}
    for step in (upgraded.rebuilder.build, upgraded.project, upgraded.rebuilder.rebuild):
        step()
        assert new.counts() == ONE_EACH | {A: 3}


def test_a_rebuild_during_play_misses_nothing(bank, deposits):
    new = "02" + "0" * 30

    def play():
        bank.when(Add(10))
        bank.when(Close(), jar=FAR)
        bank.when(Open(), jar=new)
        bank.maintenance.remove(B)

    bank.rebuilder.rebuild(at_step(1, play))
    bank.project()
    assert bank.balances() == {A: 11, new: 0}
    assert deposits.counts() == {A: 2, FAR: 1, new: 0}


def test_a_rebuild_does_not_write_a_state_that_an_append_has_overtaken(bank, monkeypatch):
    fold = bank.store.log.fold

    def overtaken(jar):
        monkeypatch.undo()
        return fold(jar), bank.when(Add(10), jar=jar)

    monkeypatch.setattr(bank.store.log, "fold", lambda jar: overtaken(jar)[0])
    bank.rebuilder.rebuild()
    assert bank.balances() == {A: 11, FAR: 3}


def test_a_rebuild_does_not_leave_an_update_that_a_worker_has_overtaken(bank, deposits):
    def overtake(jar):
        deposits.before_writing = lambda _: None
        bank.when(Add(10), jar=jar)
        bank.project()

    deposits.before_writing = overtake
    bank.rebuilder.rebuild()
    assert deposits.counts() == ONE_EACH | {A: 2}


def test_another_process_finishes_an_interrupted_rebuild_once_its_lease_is_over(bank, deposits):
    before, other = bank.dump(), Bank(bank.link, *bank.outbox.consumers)
    bank.rebuilder.build()

    def interrupt():
        with pytest.raises(LeaseUnavailable):
            other.rebuilder.build()
        assert bank.redis.ttl(LEASE) > 0
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        bank.rebuilder.rebuild(at_step(1, interrupt))
    assert other.rebuilder.unbuilt() == {"deposits", "balances", "closing"}
    other.rebuilder.build()
    assert (other.rebuilder.unbuilt(), bank.dump(but=":built")) == (set(), before)
    assert deposits.counts() == ONE_EACH


def test_a_lease_is_renewed_however_long_one_step_takes(link, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 2.0)
    redis = link.connect()
    with Lease(link, LEASE) as held:
        redis.persist(LEASE)
        eventually(lambda: redis.pttl(LEASE) > 0)
        held.check()
    assert not redis.exists(LEASE)


@pytest.mark.parametrize("during", ["the drop", "the build"])
def test_whoever_has_lost_the_lease_writes_nothing_more(bank, deposits, monkeypatch, during):
    """It is paused for longer than its lease, and a worker builds everything meanwhile."""
    worker, left = Bank(bank.link, *bank.outbox.consumers), []
    gather = bank.link.gather

    def pause():
        monkeypatch.undo()
        bank.redis.delete(LEASE)
        worker.rebuilder.build()
        monkeypatch.setattr(lease, "monotonic", lambda: time.monotonic() + 60)
        deposits.updated.clear()
        left.append(bank.dump())

    if during == "the drop":
        monkeypatch.setattr(bank.link, "gather", lambda commands: (gather(commands), pause()))
    with pytest.raises(LeaseUnavailable):
        bank.rebuilder.rebuild(at_step(1, pause))
    assert ([bank.dump()], deposits.updated, deposits.counts()) == (left, [], ONE_EACH)


def test_a_new_projection_is_built_from_the_logs_and_the_others_are_left_alone(bank, deposits):
    bank.rebuilder.build()
    deposits.updated.clear()
    upgraded = Bank(bank.link, deposits.projection, (new := Deposits(bank.link, "new")).projection)
    assert upgraded.rebuilder.unbuilt() == {"new"}
    upgraded.rebuilder.build()
    assert (new.counts(), deposits.updated) == (ONE_EACH, [])


def test_the_checkpoint_of_a_retired_consumer_does_not_hold_the_outbox_back(bank):
    later = Bank(bank.link, Recorder("new").reactor)
    later.when(Add(1))
    later.project()
    assert later.outbox.length() == 0


def test_an_unreadable_stream_is_left_out_and_comes_back_when_it_is_mended(bank):
    bank.redis.xadd(log := stream_key("jar", A, "log"), {"format": 9, "tag": "t", "event": "{}"}, 3)
    [complaint] = bank.rebuilder.rebuild().unreadable
    assert A in complaint
    bank.maintenance.recheck_unreadable()
    assert (bank.balances(), bank.store.log.unreadable.ids()) == ({FAR: 3}, {A})
    bank.redis.xdel(log, "3-0")
    bank.maintenance.recheck_unreadable()
    assert (bank.balances(), bank.store.log.unreadable.ids()) == ({A: 1, FAR: 3}, set())
