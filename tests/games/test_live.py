"""Streams and long polls, on both kinds of store."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import pytest

from greed.api.routes import history
from greed.eventstore.live.feed import channel_of
from greed.redis_link.urls import link_to
from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.processes import DURABLE, RedisServer, eventually
from tests.support.stack import Stack


@pytest.fixture
def pool():
    with ThreadPoolExecutor(4) as threads:
        yield threads


def watched(stack, table):
    return stack.redis.pubsub_numsub(channel_of(stack.link, table.id))[0][1]


def test_a_stream_gives_the_past_then_the_present_and_ends_with_the_game(stack, pool):
    table = stack.api.create(ADA, AI, rules={"target": 1500})
    with table.stream() as events:
        seen = pool.submit(list, events)
        eventually(lambda: watched(stack, table))
        last = table.play_out(stack.work)["version"]
        assert seen.result(30) == table.events()
    assert table.get("/stream", after=last).status_code == 204
    assert refusal(table.get("/stream", after=last + 1)) == (409, "stale_version")
    eventually(lambda: not watched(stack, table))


def test_a_viewer_resumes_on_another_node_with_no_gap_and_no_repeat(stack):
    table = stack.api.create(ADA, BOB)
    with table.stream() as events:
        seen = list(islice(events, 2))
    table.play_out()
    table.api = Stack(stack.link).api
    with table.stream({"Last-Event-ID": "2"}, after=0) as events:
        assert seen + list(events) == table.events()
    bad = table.api.get(f"{table.path}/stream", headers={"Last-Event-ID": "x"})
    assert list(bad.json()["errors"]) == ["Last-Event-ID"]


def test_a_viewer_who_falls_behind_the_feed_catches_up_from_the_log(stack):
    table = stack.api.create(ADA, BOB, seed="greed", rules={"target": 10_000})
    with table.stream() as events:
        seen = list(islice(events, 3))
        eventually(lambda: watched(stack, table))
        assert table.play_out()["version"] > 200
        assert seen + list(events) == table.events()


def test_a_quiet_stream_has_heartbeats(fake, monkeypatch):
    monkeypatch.setattr(history, "HEARTBEAT_SECONDS", 0.05)
    with fake.api.stream("GET", f"{fake.api.create(ADA, BOB).path}/stream?after=3") as reply:
        assert list(islice(reply.iter_lines(), 6)) == ["retry: 1000", "", ": ", "", ": ", ""]


def test_a_long_poll_returns_with_the_next_event_or_with_nothing(stack, pool):
    table = stack.api.create(ADA, BOB, seed="greed")
    assert ok(table.get("/events", after=3, wait=0.05))["events"] == []
    poll = pool.submit(table.get, "/events", after=3, wait=30)
    eventually(lambda: watched(stack, table))
    rolled = ok(table.move("roll"))["events"]
    assert ok(poll.result(20)) == {"events": rolled, "next_after": 4, "has_more": False}


def test_wait_holds_until_no_ai_is_on_turn(stack, pool):
    table = stack.api.create(AI, AI, ADA)
    assert table.game(wait=0.05)["turn"]["seat"] == 0
    held = pool.submit(table.game, wait=30)
    eventually(lambda: watched(stack, table))
    stack.work()
    assert held.result(20)["turn"]["seat"] == 2


def test_a_process_has_one_subscription_connection(redis_url):
    stack = Stack(link_to(redis_url))
    tables = [stack.api.create(ADA, BOB) for _ in range(5)]
    with ExitStack() as viewers:
        for table in tables * 3:
            next(viewers.enter_context(table.stream()))
        eventually(lambda: all(watched(stack, table) for table in tables))
        assert [client["sub"] for client in stack.redis.client_list("pubsub")] == ["5"]
    stack.service.feed.close()


def test_a_stream_outlasts_a_redis_restart(real_redis, tmp_path, pool):
    with RedisServer(tmp_path, *DURABLE) as redis:
        viewer, player = Stack(link_to(redis.url)), Stack(link_to(redis.url))
        table = player.api.create(ADA, BOB, seed="greed", rules={"target": 2000})
        table.api = viewer.api
        with table.stream() as events:
            table.api = player.api
            seen = pool.submit(list, events)
            table.play_turn()
            redis.kill()
            assert refusal(table.get()) == (503, "store_unavailable")
            redis.start()
            table.play_out()
            assert seen.result(30) == table.events()
        viewer.service.feed.close()
