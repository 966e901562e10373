from itertools import count

import pytest

from greed.eventstore.keys import partition_key, stream_key
from greed.eventstore.projections import rebuild
from greed.eventstore.projections.rebuild import RebuildUnderWay
from tests.eventstore.jar import FAR, A, Add, Added, B, Bank, Close, Closed, Open, Opened, Recorder

LEASE = partition_key(0, "lease:rebuild")


@pytest.fixture
def audit():
    return Recorder("audit")


@pytest.fixture
def bank(link, audit):
    bank = Bank(link, audit.projection)
    bank.given(Opened(closes_at=10**15), Added(1))
    bank.given(Opened(), Added(2), Closed(), jar=B)
    bank.given(Opened(), jar=FAR)
    bank.when(Add(3), jar=FAR)
    bank.store.pack(B)
    bank.project()
    return bank


def at_step(step, act):
    return lambda done, _: done == step and act()


def test_a_rebuild_mends_every_projection_and_reports_its_progress(bank, audit):
    before, steps = bank.dump(), []
    bank.redis.zadd(partition_key(0, "balances"), {A: 99, B: 2})
    bank.redis.set(partition_key(0, "closing"), "of the wrong type")
    bank.redis.hset(partition_key(0, "dead_letters:audit"), "entry", "cause")
    assert bank.rebuilder.rebuild(lambda *step: steps.append(step)) == (3, [])
    assert bank.dump(but=":built") == before
    assert audit.seen == [(A, 1, 2), (B, 1, 3), (FAR, 1, 2)]
    assert steps == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_a_rebuild_during_play_misses_nothing(bank, audit):
    new = "02" + "0" * 30

    def play():
        bank.when(Add(10))
        bank.when(Close(), jar=FAR)
        bank.when(Open(), jar=new)
        bank.store.remove(B)

    bank.rebuilder.rebuild(at_step(1, play))
    bank.project()
    assert bank.balances() == {A: 11, new: 0}
    assert {(A, 3, 3), (FAR, 1, 3), (new, 1, 1)} <= set(audit.seen)


def test_a_rebuild_does_not_write_a_state_that_an_append_has_overtaken(bank, monkeypatch):
    fold = bank.store.log.fold

    def overtaken(jar):
        monkeypatch.undo()
        return fold(jar), bank.when(Add(10), jar=jar)

    monkeypatch.setattr(bank.store.log, "fold", lambda jar: overtaken(jar)[0])
    bank.rebuilder.rebuild()
    assert bank.balances() == {A: 11, FAR: 3}


def test_another_process_finishes_an_interrupted_rebuild_once_its_lease_is_over(bank, audit):
    before, other = bank.dump(), Bank(bank.link, audit.projection)
    bank.rebuilder.build()
    with pytest.raises(ZeroDivisionError):
        bank.rebuilder.rebuild(at_step(1, lambda: 1 / 0))
    assert other.rebuilder.unbuilt() == {"audit", "balances", "closing"}
    with pytest.raises(RebuildUnderWay):
        other.rebuilder.build()
    assert bank.redis.ttl(LEASE) > 0
    bank.redis.delete(LEASE)
    other.rebuilder.build()
    assert (other.rebuilder.unbuilt(), bank.dump(but=":built")) == (set(), before)


def test_the_lease_is_renewed_while_a_large_store_is_listed(bank, monkeypatch):
    monkeypatch.setattr(rebuild, "monotonic", count(0, 60).__next__)
    scan, renewed = bank.store.log.scan, []

    def slow_scan():
        for jar in scan():
            bank.redis.delete(LEASE)
            yield jar
            renewed.append(bank.redis.exists(LEASE))

    monkeypatch.setattr(bank.store.log, "scan", slow_scan)
    bank.rebuilder.build()
    assert renewed == [1, 1, 1]


def test_a_new_projection_is_built_from_the_logs_and_the_others_are_left_alone(bank, audit):
    bank.rebuilder.build()
    audit.seen.clear()
    upgraded = Bank(bank.link, audit.projection, (new := Recorder("new")).projection)
    assert upgraded.rebuilder.unbuilt() == {"new"}
    upgraded.rebuilder.build()
    assert (new.seen, audit.seen) == ([(A, 1, 2), (B, 1, 3), (FAR, 1, 2)], [])


def test_a_rebuild_lets_the_outbox_be_trimmed_past_a_retired_projection(bank):
    later = Bank(bank.link, Recorder("new").projection)
    later.when(Add(1))
    later.project()
    assert later.outbox.length() == 1
    later.rebuilder.rebuild()
    later.project()
    assert later.outbox.length() == 0


def test_an_unreadable_stream_is_left_out_and_comes_back_when_it_is_mended(bank):
    bank.redis.xadd(log := stream_key("jar", A, "log"), {"format": 9, "tag": "t", "event": "{}"}, 3)
    [complaint] = bank.rebuilder.rebuild().unreadable
    assert A in complaint
    bank.store.recheck_unreadable()
    assert (bank.balances(), bank.store.log.unreadable.ids()) == ({FAR: 3}, {A})
    bank.redis.xdel(log, "3-0")
    bank.store.recheck_unreadable()
    assert (bank.balances(), bank.store.log.unreadable.ids()) == ({A: 1, FAR: 3}, set())
