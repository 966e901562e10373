import json
import time

import pytest

from greed.cli.host.catalogue import Catalogue
from greed.cli.host.logs import Follower
from greed.eventstore.projections import time_index
from greed.redis_link.errors import StoreUnavailable
from greed.support.times import format_time
from tests.support.client import ADA, BOB, ok
from tests.support.stack import key_of


def finished(stack, then=2):
    (table := stack.api.create(ADA, BOB)).move("resign")
    stack.clock.advance(then)
    return table


def follower(stack, shown, since=0):
    return Follower(Catalogue(stack.service), stack.clock, since, shown.append)


def test_the_public_logs_are_printed_in_the_order_of_finishing(stack, run):
    older = stack.api.create(ADA, BOB)
    stack.api.create(ADA, BOB)
    stack.clock.advance(1)
    newer = finished(stack)
    stack.project()
    older.move("resign")
    logs = list(map(json.loads, run("logs").stdout.splitlines()))
    assert logs == [ok(newer.get("/log")), ok(older.get("/log"))]


@pytest.mark.parametrize("indexed", [True, False])
def test_a_damaged_game_is_named_and_the_rest_are_printed(stack, run, indexed):
    damaged, sound = finished(stack), finished(stack)
    stack.settle()
    stack.redis.set(key_of(damaged, "log"), "damaged")
    if not indexed:
        stack.service.rebuilder.rebuild()
    done = run("logs")
    assert json.loads(done.stdout) == ok(sound.get("/log"))
    assert (done.exit_code, done.stderr.count(f"Game {damaged.id} cannot be read")) == (1, 1)


@pytest.fixture
def in_tokyo():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        yield
    time.tzset()


def test_since_takes_a_time_as_people_type_it(stack, run, in_tokyo):
    assert format_time(stack.clock()) == "2027-01-15T08:00:00.000Z"
    finished(stack, then=60)
    finished(stack)
    for since, count in {
        "2027-01-15": 2,
        "2027-01-15T08:00:00.000Z": 2,
        "2027-01-15t08:00:00.001z": 1,
        " 2027-01-15 17:01 ": 1,
        "2027-01-15T09:01:01+01:00": 0,
    }.items():
        assert len(run("logs", "--since", since).stdout.splitlines()) == count, since
    for since in ("yesterday", "15/01/2027", "", "0001-01-01"):
        done = run("logs", "--since", since)
        assert (done.exit_code, "is not a time such as" in done.stderr) == (2, True)


def test_a_follower_shows_each_game_once_and_another_goes_on_from_it(stack):
    first = follower(stack, shown := [])
    tables = [finished(stack, then=600), finished(stack), finished(stack, then=0)]
    first.poll()
    first.poll()
    assert shown == [table.id for table in tables[:2]]
    stack.clock.advance(1)
    tables.append(finished(stack))
    follower(stack, shown, first.resume_at).poll()
    assert shown == [table.id for table in tables]


def test_a_game_that_is_stored_late_is_not_missed(stack):
    late, following = stack.api.create(ADA, BOB), follower(stack, shown := [])
    decided_at = stack.clock.now
    stack.clock.advance(90)
    prompt = finished(stack)
    following.poll()
    now, stack.clock.now = stack.clock.now, decided_at
    late.move("resign")
    stack.clock.now = now
    following.poll()
    assert shown == [prompt.id, late.id]


def test_an_outage_and_a_rebuild_make_a_follower_miss_nothing(stack, monkeypatch):
    monkeypatch.setattr(time_index, "PAGE", 1)
    tables, shown, failures = [finished(stack, then=600) for _ in range(4)], [], [1]

    def show(game_id):
        if len(shown) == 1 and failures:
            failures.pop()
            raise StoreUnavailable("not answering")
        if len(shown) == 1:  # A rebuild deletes the index, and is interrupted.
            stack.redis.delete(*stack.redis.keys("*:finished"), *stack.redis.keys("*:built"))
        shown.append(game_id)

    following = Follower(Catalogue(stack.service), stack.clock, 0, show)
    with pytest.raises(StoreUnavailable):
        following.poll()
    following.poll()
    assert shown == [table.id for table in tables]
