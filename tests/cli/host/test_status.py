from contextlib import closing

import pytest

from greed.cli.host import status
from greed.redis_link.urls import link_to
from greed.server.stores.choice import Store
from tests.support.accounts import Holder
from tests.support.client import ADA, AI, BOB, OPEN
from tests.support.stack import Stack, key_of


@pytest.fixture
def stack(redis_url):
    with closing(link_to(redis_url)) as link:
        yield Stack(link)


def report(stack):
    return status.report_on(Store("", stack.settings, "here"), stack.service)


def test_the_counts_follow_games_and_accounts(stack):
    Holder(stack.api), Holder(stack.api).delete()
    stack.api.create(ADA, OPEN)
    stack.api.create(ADA, OPEN).join("Bob")
    stack.api.create(AI, BOB)
    for table in (stack.api.create(ADA, BOB), removed := stack.api.create(ADA, BOB)):
        table.move("resign")
    stack.service.removal.remove(removed.id)
    stack.clock.advance(5)
    found = report(stack)
    assert (found.games, found.accounts) == ({"waiting": 1, "playing": 2, "finished": 1}, 1)
    assert (found.backlog.jobs, found.backlog.overdue_turns) == (1, 1)
    assert [problem[:20] for problem in found.problems] == ["No worker is running"]


@pytest.mark.parametrize(
    ("setting", "value", "problems"),
    [
        ("appendfsync", "everysec", ["Redis can lose acknowledged moves"]),
        ("maxmemory", "1", ["Redis takes no changes", "Raise its maxmemory"]),
    ],
)
def test_a_redis_that_is_unsafe_or_full_needs_attention(stack, setting, value, problems):
    stack.service.rebuilder.build()
    before = stack.redis.config_get(setting)[setting]
    stack.redis.config_set(setting, value)
    try:
        found = " ".join(report(stack).problems)
    finally:
        stack.redis.config_set(setting, before)
    assert [each for each in problems if each in found] == problems


def test_late_work_a_suspension_and_damage_need_attention(stack, monkeypatch):
    monkeypatch.setattr(status, "live_workers", lambda _: ["one"])
    table = stack.api.create(AI, BOB)
    stack.project()
    assert report(stack).problems == []
    monkeypatch.setattr(status, "_LATE_SECONDS", 0)
    assert "s behind" in report(stack).problems[0]
    stack.redis.set("rq:suspended", 1)
    stack.redis.set(key_of(table, "log"), "damaged")
    table.get()
    suspended, damaged = report(stack).problems
    assert ("rq resume" in suspended, table.id in damaged) == (True, True)
