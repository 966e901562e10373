"""Inline projections, and the outbox that projections and reactors follow."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from greed.eventstore import Reactor, catch_up
from greed.eventstore.keys import partition_key
from greed.eventstore.projections.watcher import OutboxWatcher
from greed.redis_link.errors import StoreError, StoreUnavailable
from tests.eventstore.jar import (
    FAR,
    TIMERS,
    A,
    Add,
    Added,
    B,
    Bank,
    Close,
    Opened,
    Recorder,
)
from tests.support.processes import eventually

OUTBOX, LEASE = partition_key(0, "outbox"), partition_key(0, "lease:audit")


@pytest.fixture
def audit():
    return Recorder("audit")


@pytest.fixture
def bank(link, audit):
    return Bank(link, audit.reactor)


def failing_at(version, error):
    def before(entry):
        if entry.first == version:
            raise error

    return before


def test_an_inline_projection_is_up_to_date_as_soon_as_the_append_is(bank):
    bank.given(Opened(), Added(2))
    bank.given(Opened(), jar=FAR)
    bank.when(Add(5))
    assert bank.balances() == {A: 7, FAR: 0}
    bank.when(Close())
    assert bank.balances() == {FAR: 0}


def test_an_overdue_stream_is_claimed_once_for_each_lease(bank):
    def claimed(now):
        overdue = [jar for jars in TIMERS.overdue(bank.link, now, 9) for jar in jars]
        return list(TIMERS.claim(bank.link, overdue * 2, now))

    bank.given(Opened(closes_at=1000))
    assert TIMERS.earliest(bank.link) == 1000
    assert [claimed(now) for now in (999, 1000, 2999, 3000)] == [[], [A], [], [A]]
    assert TIMERS.count_overdue(bank.link, 3000) == 1
    bank.when(Close())
    assert TIMERS.earliest(bank.link) is None
    assert (claimed(10**15), TIMERS.count_overdue(bank.link, 10**15)) == ([], 0)


def test_a_partition_is_seen_in_order_and_once_and_a_successor_goes_on_from_there(bank, audit):
    bank.given(Opened(), Added(1))
    bank.given(Opened(), jar=B)
    bank.when(Add(5))
    bank.project()
    assert audit.seen == [(A, 1, 2), (B, 1, 1), (A, 3, 3)]
    bank.when(Add(5), jar=B)
    Bank(bank.link, (successor := Recorder("audit")).reactor).project()
    assert successor.seen == [(B, 2, 2)]


def test_a_projection_is_given_only_what_it_wants_and_still_moves_on(link, audit):
    bank = Bank(link, replace(audit.reactor, wants=lambda entry: "Closed" in entry.types))
    bank.given(Opened())
    bank.when(Close())
    bank.project()
    assert (audit.seen, bank.outbox.length()) == ([(A, 2, 2)], 0)


def test_more_than_one_batch_is_seen_whole(bank, audit):
    bank.given(Opened())
    [(_, entry)] = bank.redis.xrange(OUTBOX)
    for _ in range(600):
        bank.redis.xadd(OUTBOX, entry)
    bank.given(Opened(), jar=B)
    assert bank.outbox.pending_streams(0) == {A, B}
    bank.project()
    assert audit.seen == [(A, 1, 1)] * 601 + [(B, 1, 1)]


def test_a_lease_keeps_others_out_of_one_partition_until_it_runs_out(bank, audit):
    bank.given(Opened())
    bank.given(Opened(), jar=FAR)
    assert bank.outbox.take("audit", 0)  # By a worker that is then killed.
    bank.project()
    assert audit.seen == [(FAR, 1, 1)]
    assert bank.redis.pexpire(LEASE, 1, xx=True)
    eventually(lambda: bank.project() or (A, 1, 1) in audit.seen)


def test_a_worker_that_outstays_its_lease_moves_neither_the_checkpoint_nor_the_next_lease(bank):
    bank.given(Opened())
    stalled = bank.outbox.take("audit", 0)
    bank.redis.delete(LEASE)
    bank.when(Add(1))
    bank.project()
    bank.when(Add(2))
    following = bank.outbox.take("audit", 0)
    bank.outbox.advance(stalled, stalled.entries[-1][0])
    assert bank.outbox.take("audit", 0) is None
    assert bank.redis.hget(partition_key(0, "checkpoints"), "audit") == following.checkpoint


def test_two_workers_share_the_work_during_appends_and_keep_its_order(bank, audit):
    bank.given(Opened())

    def follow(worker):
        eventually(lambda: worker.project() or len(audit.seen) >= 41)

    with ThreadPoolExecutor() as pool:
        workers = pool.map(follow, [bank, Bank(bank.link, audit.reactor)])
        for _ in range(40):
            bank.when(Add(1))
        list(workers)
    assert audit.seen == [(A, version, version) for version in range(1, 42)]


def test_an_entry_comes_again_if_its_checkpoint_was_not_written(bank, audit, monkeypatch):
    bank.given(Opened())
    with monkeypatch.context() as patch:
        patch.setattr(bank.outbox, "advance", lambda *_: False)
        bank.project()
    bank.redis.delete(LEASE)
    bank.project()
    assert audit.seen == [(A, 1, 1)] * 2


def test_an_outage_holds_up_one_partition_at_its_entry_and_sets_nothing_aside(bank, audit):
    bank.given(Opened())
    bank.when(Add(1))
    bank.given(Opened(), jar=FAR)
    audit.before = failing_at(2, StoreUnavailable("not answering"))
    with pytest.raises(StoreUnavailable):
        bank.project()
    audit.before = lambda _: None
    bank.project()
    assert audit.seen == [(A, 1, 1), (FAR, 1, 1), (A, 2, 2)]
    assert bank.dead_letters.counts()["audit"] == 0


def test_a_damaged_partition_holds_up_no_other(bank, audit):
    bank.given(Opened())
    bank.given(Opened(), jar=FAR)
    bank.redis.set(partition_key(0, "checkpoints"), "of the wrong type")
    with pytest.raises(StoreError):
        bank.project()
    assert audit.seen == [(FAR, 1, 1)]


def test_a_bad_entry_becomes_a_dead_letter_and_stops_no_other(bank, audit):
    bank.given(Opened())
    bank.when(Add(1))
    bank.redis.xadd(OUTBOX, {"entry": "damaged"})
    bank.when(Add(2))
    assert bank.outbox.pending_streams(0) == {A}
    audit.before = failing_at(2, ZeroDivisionError())
    bank.project()
    assert audit.seen == [(A, 1, 1), (A, 3, 3)]
    assert (bank.dead_letters.counts()["audit"], bank.outbox.length()) == (2, 0)


def test_the_outbox_is_trimmed_behind_the_slowest_projection(link, audit):
    both = Bank(link, audit.reactor, (slow := Recorder("slow")).reactor)
    both.given(Opened())
    both.project()
    both.when(Add(1))
    catch_up(both.outbox, audit.reactor)
    assert (both.outbox.length(), both.outbox.pending_streams(0)) == (1, {A})
    both.project()
    assert (both.outbox.length(), slow.seen) == (0, audit.seen)


def test_lag_is_the_age_of_the_oldest_entry_that_a_projection_has_not_seen(link, audit):
    bank = Bank(link, audit.reactor, Recorder("slow").reactor)
    assert bank.outbox.lag_seconds() == {"audit": 0, "slow": 0}
    bank.redis.xadd(OUTBOX, {"entry": "an hour old"}, f"{(bank.redis.time()[0] - 3600) * 1000}-0")
    bank.given(Opened(), jar=FAR)
    catch_up(bank.outbox, audit.reactor)
    assert bank.outbox.lag_seconds() == {"audit": 0, "slow": pytest.approx(3600, abs=240)}


def test_an_append_wakes_the_consumers_that_want_it_and_a_poll_finds_the_rest(link, audit):
    bank = Bank(link, audit.reactor, picky := Reactor("picky", lambda _: False, print))
    with closing(OutboxWatcher(bank.outbox)) as watcher:
        eventually(lambda: bank.redis.pubsub_numsub(bank.outbox.wake_channel)[0][1])
        bank.given(Opened(), jar=FAR)
        assert watcher.wait(audit.reactor) == {1}
        watcher.poll()
        assert watcher.wait(picky) == {1}


def test_dead_letters_are_retried_ever_more_slowly_until_they_succeed(bank, audit):
    def retry():
        pause = bank.dead_letters.retry()
        bank.project()
        return pause, bank.dead_letters.counts()["audit"]

    bank.given(Opened())
    bank.redis.xadd(OUTBOX, {"entry": "damaged, and so discarded"})
    audit.before = failing_at(1, StoreError("NOPERM"))
    bank.project()
    assert [retry() for _ in range(7)] == [(s, 1) for s in (10, 20, 40, 80, 160, 300, 300)]
    audit.before = lambda _: None
    assert [retry(), retry()] == [(300, 0), (5, 0)]
    assert (audit.seen, bank.outbox.length()) == ([(A, 1, 1)], 0)
