import pytest

from greed.eventstore import keys
from tests.support.client import ADA, AI, BOB, CY, ok, refusal
from tests.support.stack import index_of, key_of
from tests.support.table import fold


@pytest.fixture
def table(stack):
    return stack.api.create(ADA, BOB, CY, seed="greed", rules={"target": 1000})


def test_the_folded_log_equals_the_snapshot_after_every_move(stack, table):
    store, game = stack.service.store, table.game()
    while game["status"] == "playing":
        game = table.step(game)
        snapshot = stack.redis.get(key_of(table, "snapshot"))
        kept = store.log.snapshots.decode(snapshot, game["version"], store.load(table.id).tag)
        assert kept == fold(store.log.events(table.id))


def test_a_script_that_is_sent_twice_acts_once_and_succeeds_twice(stack, table, monkeypatch):
    run = stack.link.run
    monkeypatch.setattr(stack.link, "run", lambda *args: [run(*args), run(*args)][1])
    assert ok(table.move("resign", 1))["game"]["version"] == 4
    assert table.types()[3:] == ["player_resigned"]


def test_an_append_that_cannot_finish_writes_nothing(stack, table):
    stack.redis.set(index_of(table, "due"), "not a sorted set")
    before = stack.dump()
    assert refusal(refused := table.move("roll")) == (500, "internal_error")
    assert "due is not a zset" in refused.json()["detail"]
    assert stack.dump() == before


def test_events_are_stored_with_a_format_and_plain_names(stack, table):
    log = key_of(table, "log")
    entry_id, fields = stack.redis.xrange(log)[1]
    assert (entry_id, fields[b"format"]) == (b"2-0", b"1")
    assert (
        fields[b"event"] == b'{"version":2,"type":"game_started","at":"2027-01-15T08:00:00.000Z"}'
    )
    stack.redis.xadd(log, {"format": 2, "tag": "t", "event": "{}"}, id="4-0")
    assert refusal(table.get()) == (500, "internal_error")


def test_all_of_a_game_shares_one_hash_tag(stack):
    table = stack.api.create(ADA, AI, public=True)
    table.move("resign", key="k")
    table.get("/review")
    stack.work()
    assert {key.split(b":")[1] for key in stack.dump()} == {b"{%d}" % keys.partition_of(table.id)}


def test_a_long_game_is_the_same_through_its_past_snapshots(stack):
    table = stack.api.create(AI, AI, AI, AI, seed="long", rules={"target": 20_000})
    stack.work()
    log = stack.service.store.log
    events = log.events(table.id)
    for version in (760, 249, 250, 251, 750):
        assert log.state_at(table.id, version) == fold(events[:version])
    assert stack.redis.hlen(key_of(table, "past_snapshots")) == 3
    assert refusal(table.get(version=10**14)) == (409, "stale_version")
