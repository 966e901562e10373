"""One game that is damaged, or that a newer release wrote, must harm no other."""

import io
from contextlib import nullcontext
from dataclasses import dataclass, replace

import pytest
from structlog.testing import capture_logs

from greed.backup.exports import export_store
from greed.eventstore import Maintenance
from greed.eventstore.keys import partition_key
from greed.eventstore.store import APPEND, EventStore
from greed.games import codec
from greed.games.aggregate import GAME, GAME_STORAGE
from greed.games.jobs import TURNS
from greed.redis_link.errors import StoreError
from greed.rules import events
from greed_workers.sweeper import sweep
from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.stack import DAY, Stack, key_of

FAILED = (500, "internal_error")


def rewrite(redis, log, change):
    """Each entry's fields, as `change` gives them back from its version and its fields."""
    entries = redis.xrange(log)
    redis.delete(log)
    for version, (entry_id, fields) in enumerate(entries, 1):
        redis.xadd(log, change(version, fields), entry_id)


def event_edited(at, old, new):
    def change(version, fields):
        assert version != at or old in fields[b"event"]
        return fields | {b"event": fields[b"event"].replace(old, new)} if version == at else fields

    return lambda redis, log: rewrite(redis, log, change)


KEY_HARMS = {
    "lost": lambda redis, key: redis.delete(key),
    "a list": lambda redis, key: (redis.delete(key), redis.rpush(key, "x")),
    "garbled": lambda redis, key: redis.set(key, b"\xff{"),
}
LOG_HARMS = {
    "a list": KEY_HARMS["a list"],
    "garbled": KEY_HARMS["garbled"],
    "emptied": lambda redis, log: redis.xtrim(log, 0, approximate=False),
    "an event lost": lambda redis, log: redis.xdel(log, "2-0"),
    "an event cut off": event_edited(2, b"}", b""),
    "other fields": lambda redis, log: rewrite(redis, log, lambda *_: {"x": "y"}),
    "a newer format": lambda redis, log: rewrite(redis, log, lambda _, f: f | {b"format": 2}),
    "an unknown event": event_edited(2, b"game_started", b"game_paused"),
    "an unknown house rule": event_edited(1, b'"target"', b'"jokers":true,"target"'),
    "a value of the wrong kind": event_edited(3, b'"seat":0', b'"seat":"0"'),
    "a version out of place": event_edited(3, b'"version":3', b'"version":7'),
}
FATAL = [("log", harm) for harm in LOG_HARMS] + [("secrets", harm) for harm in KEY_HARMS]


def damage(stack, table, part, harm):
    (LOG_HARMS if part == "log" else KEY_HARMS)[harm](stack.redis, key_of(table, part))
    stack.redis.delete(key_of(table, "snapshot"))  # While it lasts, it hides the log's past.


def listed(stack):
    return {game["id"] for game in ok(stack.api.get("/v1/games"))["games"]}


def exported(stack):
    out, complaints = io.BytesIO(), []
    return export_store(stack.service, out, complaints.append)["games"], complaints


@pytest.mark.parametrize(("part", "harm"), FATAL)
def test_a_live_game_is_refused_and_named_and_the_others_go_on(stack, part, harm):
    bad, *others = (stack.api.create(AI, ADA, public=True) for _ in range(3))
    damage(stack, bad, part, harm)
    before = stack.dump()
    with capture_logs() as logs:
        for reply in (bad.get(), bad.get("/hint"), bad.move("resign", 1)):
            assert refusal(reply) == FAILED
            assert f"Game {bad.id} cannot be read" in reply.json()["detail"]
            assert "Retry-After" not in reply.headers
        assert stack.dump(but=":unreadable:game") == before
        assert listed(stack) == {table.id for table in others}

        stack.redis.delete(*stack.redis.keys("rq:*"))
        stack.clock.advance(2)
        stack.sweep()
        assert [table.game()["turn"]["seat"] for table in others] == [1, 1]

        count, [complaint] = exported(stack)
        assert (count, bad.id in complaint) == (2, True)
        assert len(stack.service.rebuilder.rebuild().unreadable) == (part == "log")
        assert listed(stack) == {table.id for table in others}
    assert [line["game"] for line in logs if line["event"] == "unreadable stream"] == [bad.id]
    Maintenance(stack.service.store).recheck_unreadable()
    metrics = stack.api.get("/metrics").text
    assert "greed_unreadable_games 1.0" in metrics
    assert f'greed_unreadable_game{{game="{bad.id}"}} 1.0' in metrics


@pytest.mark.parametrize("harm", LOG_HARMS)
def test_retention_keeps_an_unreadable_game_and_removes_the_others(stack, harm):
    bad, *_ = tables = [stack.api.create(ADA, BOB) for _ in range(3)]
    for table in tables:
        table.move("resign")
    damage(stack, bad, "log", harm)
    stack.project()
    stack.clock.advance(2 * DAY)
    retention = Stack(stack.link, stack.clock, GREED_RETENTION_DAYS="1").service.retention
    assert [retention.remove_expired(), retention.remove_expired()] == [2, 0]
    assert [table.get().status_code for table in tables] == [500, 404, 404]
    assert stack.service.store.log.unreadable.ids() == {bad.id}


@pytest.mark.parametrize("harm", [lambda pack: pack[:-9], lambda pack: pack[:-9] + b"x" * 9])
def test_a_damaged_pack_is_refused_and_named(stack, harm):
    table = stack.api.create(ADA, BOB)
    table.move("resign")
    stack.project()
    stack.redis.set(log := key_of(table, "log"), harm(stack.redis.get(log)))
    for tail in ("/log", "/events", "/stream"):
        assert refusal(table.get(tail)) == FAILED
    assert table.id in exported(stack)[1][0]


def test_a_game_whose_log_is_lost_is_not_found_and_its_other_keys_are_swept_away(stack):
    lost, other = (stack.api.create(AI, ADA, public=True) for _ in range(2))
    stack.redis.delete(key_of(lost, "log"))
    assert refusal(lost.get()) == (404, "game_not_found")
    assert (listed(stack), exported(stack)) == ({other.id}, (1, []))
    stack.work()
    stack.clock.advance(2)
    stack.sweep()
    assert stack.redis.keys(f"greed:*{lost.id}*") == []


@pytest.mark.parametrize("harm", KEY_HARMS)
@pytest.mark.parametrize("part", ["snapshot", "past_snapshots", "review"])
def test_a_damaged_cache_is_made_again(stack, part, harm):
    table = stack.api.create(ADA, BOB, public=True)
    game = ok(table.move("resign"))["game"]
    KEY_HARMS[harm](stack.redis, key_of(table, part))
    stack.project()
    assert (table.game(), listed(stack), exported(stack)) == (game, {table.id}, (1, []))
    assert refusal(table.get(version=999)) == (409, "stale_version")
    assert table.get("/review").status_code == 202
    stack.work()
    assert table.get("/review").status_code == 200


@pytest.mark.parametrize("harm", ["a list", "garbled"])
def test_damaged_request_records_stop_changes_but_not_reading(stack, harm):
    table = stack.api.create(ADA, BOB, public=True)
    damage(stack, table, "requests", harm)
    assert refusal(table.move("roll", key="k")) == refusal(table.move("roll")) == FAILED
    assert (table.game()["version"], listed(stack)) == (3, {table.id})
    assert table.id in exported(stack)[1][0]
    stack.redis.delete(key_of(table, "requests"))
    Maintenance(stack.service.store).recheck_unreadable()
    assert stack.service.store.log.unreadable.ids() == set()
    ok(table.move("roll", key="k"))


@pytest.mark.parametrize("index", ["due", "attempts", "finished"])
def test_one_damaged_index_holds_up_no_other_partition(stack, index):
    tables = [stack.api.create(AI, ADA) for _ in range(8)]
    bad = min(int(table.id[:2], 16) % 32 for table in tables)
    stack.redis.set(partition_key(bad, index), "of the wrong type")
    stack.redis.delete(*stack.redis.keys("rq:*"))
    stack.clock.advance(2)
    with pytest.raises(StoreError) if index == "attempts" else nullcontext():
        sweep(stack.service)
    spared = {table.id for table in tables if int(table.id[:2], 16) % 32 != bad}
    assert stack.service.jobs.queued_games(TURNS) >= spared
    stack.service.rebuilder.rebuild()
    stack.sweep()
    assert {table.game()["turn"]["seat"] for table in tables} == {1}


def test_a_newer_release_s_snapshot_does_not_hide_its_house_rule(stack):
    table = stack.api.create(ADA, BOB)
    store = stack.service.store
    stored = store.load(table.id)
    newer = EventStore(
        stack.link,
        stack.service.outbox,
        GAME,
        replace(GAME_STORAGE, revision=GAME_STORAGE.revision + 1),
    )
    snapshot = newer.log.snapshots.encode(stored.state, stored.version, stored.tag)
    stack.redis.set(key_of(table, "snapshot"), snapshot)
    LOG_HARMS["an unknown house rule"](stack.redis, key_of(table, "log"))
    table.api = Stack(stack.link, stack.clock).api  # A node that did not write the game itself.
    assert "'jokers' is unknown to this release" in table.move("roll").json()["detail"]
    assert stack.redis.xlen(key_of(table, "log")) == stored.version


def test_old_logs_open_when_an_event_gains_a_field_with_a_default(monkeypatch):
    @dataclass(frozen=True)
    class Later(events.GameStarted):
        ranked: bool = False

    monkeypatch.setitem(codec.EVENT_TYPES, "game_started", Later)
    old = b'{"version":2,"type":"game_started","at":"2027-01-15T08:00:00.000Z"}'
    entry = codec.decode_entry(old)
    assert (entry.event, codec.encode_entry(entry)) == (Later(ranked=False), old)
    ranked = entry._replace(event=Later(ranked=True))
    assert codec.decode_entry(codec.encode_entry(ranked)) == ranked


def test_a_lua_error_says_what_it_is_and_invites_no_retry(stack, monkeypatch):
    table = stack.api.create(ADA, BOB)
    monkeypatch.setattr(APPEND, "source", b"return nothing.at_all")
    monkeypatch.setattr(APPEND, "sha", "0" * 40)
    assert refusal(reply := table.move("roll")) == FAILED
    assert "Redis refused a command" in reply.json()["detail"]
    assert "Retry-After" not in reply.headers
