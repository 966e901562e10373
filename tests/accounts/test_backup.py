"""Accounts through export, import, deletion and retention."""

import io

import pytest

from greed.accounts.keys import account_keys
from greed.accounts.notices import Notice
from greed.accounts.results.events import GameCounted, SeatResult
from greed.accounts.results.rows import PlayerId
from greed.backup import account_history
from greed.backup.exports import InvalidExport, export_store, import_store
from tests.support.accounts import Holder, member, once
from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.stack import DAY, Stack


def exported(stack):
    export_store(stack.service, out := io.BytesIO(), pytest.fail)
    return out.getvalue()


def restore(stack, data, *only):
    imported = import_store(stack.service, io.BytesIO(data), only)
    stack.settle()
    return imported


def expire(stack):
    stack.clock.advance(2 * DAY)
    retention = Stack(stack.link, stack.clock, GREED_RETENTION_DAYS="1").service.retention
    return sum(iter(retention.remove_expired, 0))


def played(stack, host, *players):
    table = host.create(*players or (ADA, AI))
    ok(table.move("resign"))
    stack.settle()
    return table


def games_counted(holder):
    return {row["games"] for row in holder.standings()}


def test_only_the_named_games_and_accounts_are_imported(fake):
    ada, bob = Holder(fake.api), Holder(fake.api, "Bob")
    wanted, other = ada.create(ADA, BOB), bob.create(ADA, BOB)
    data = exported(fake)
    fake.redis.flushall()
    with pytest.raises(InvalidExport, match="no game or account with the id 'abc'"):
        restore(fake, data, wanted.id, "abc")
    assert fake.dump() == {}
    imported = restore(fake, data, wanted.id, bob.id)
    assert (imported.added, imported.accounts) == (1, 1)
    assert [each.get().status_code for each in (wanted, other, bob, ada)] == [200, 404, 200, 401]


def test_a_deleted_account_leaves_a_nameless_tombstone_that_keeps_it_gone(stack):
    create = {"json": {"name": "Zebedee"}, "headers": once()}
    who = Holder(stack.api, key=ok(stack.api.post("/v1/accounts", **create))["key"])
    before = exported(stack)
    who.delete()
    after = exported(stack)
    assert "Zebedee" not in f"{after}{stack.dump()}"
    for _ in ("where it was deleted", "where its tombstone was imported"):
        assert restore(stack, before).accounts == 0
        assert refusal(stack.api.post("/v1/accounts", **create)) == (422, "idempotency_key_reused")
        assert refusal(who.get()) == (401, "token_invalid")
        assert stack.redis.keys(f"*{who.id}*") == [account_keys(who.id).tombstone.encode()]
        stack.redis.flushall()
        restore(stack, after)


def test_only_a_games_result_outlives_retention(stack, ada):
    for _ in range(3):
        played(stack, ada)
        assert expire(stack) == 1
    keys = account_keys(ada.id)
    assert (len(stack.service.results.history(ada.id)), games_counted(ada)) == (3, {3})
    assert not stack.redis.exists(keys.games, keys.game_marks)


def test_a_result_that_races_with_its_accounts_deletion_is_erased(stack, ada, monkeypatch):
    append = stack.service.results.store.append

    def delete_the_account_first(*arguments):
        ada.delete()
        return append(*arguments)

    monkeypatch.setattr(stack.service.results.store, "append", delete_the_account_first)
    played(stack, ada)
    stack.project()
    assert stack.redis.keys(f"*{ada.id}*") == [account_keys(ada.id).tombstone.encode()]


@pytest.mark.parametrize("was", ["live", "finished"])
def test_an_expired_game_that_is_imported_again_does_not_count_again(stack, ada, was):
    table = ada.create(ADA, AI)
    live = exported(stack)
    table.move("resign")
    stack.settle()
    old = live if was == "live" else exported(stack)
    expire(stack)
    moved = exported(stack)
    stack.redis.flushall()
    restore(stack, moved)
    assert restore(stack, old).added == 1
    assert table.move("resign").is_success == (was == "live")
    stack.settle()
    assert games_counted(ada) == {1}


def test_a_game_that_is_older_than_an_expired_one_still_counts_after_a_restore(fake):
    ada = Holder(fake.api)
    slow = ada.create(ADA, AI)
    played(fake, ada)
    assert expire(fake) == 1
    data = exported(fake)
    fake.redis.flushall()
    restore(fake, data)
    ok(slow.move("resign"))
    fake.settle()
    assert games_counted(ada) == {2}


def test_a_stalled_worker_does_not_count_a_game_that_has_expired_meanwhile(stack, ada, monkeypatch):
    table = ada.create(ADA, AI)
    table.move("resign")
    append = stack.service.results.store.append

    def stall(*arguments):
        monkeypatch.undo()
        stack.settle()
        assert expire(stack) == 1
        return append(*arguments)

    monkeypatch.setattr(stack.service.results.store, "append", stall)
    stack.service.results.count(table.id)
    assert games_counted(ada) == {1}


def test_a_game_stays_until_its_rematch_has_started(stack):
    old = stack.api.create(ADA, BOB)
    old.move("resign")
    ok(old.move("rematch", 0))
    stack.settle()
    assert expire(stack) == 0
    assert ok(old.move("rematch", 1))["game"]["status"] == "playing"
    assert expire(stack) == 1


def test_standings_that_change_during_an_export_count_each_game_once(stack, ada, monkeypatch):
    players = member("Ann"), member("Ben")
    played(stack, ada, *players)
    late = ada.create(*players)
    history = stack.service.results.history

    def finish_a_game_midway(account):
        monkeypatch.undo()
        read = history(account)
        late.move("resign")
        stack.settle()
        return read

    monkeypatch.setattr(stack.service.results, "history", finish_a_game_midway)
    data = exported(stack)
    stack.redis.flushall()
    restore(stack, data)
    assert [
        games_counted(ada),
        *({r["games"] for r in ada.standings(ref=ref)} for ref in ("ann", "ben")),
    ] == [{2}] * 3


@pytest.mark.parametrize("stack", ["redis"], indirect=True)
@pytest.mark.redis
def test_no_command_grows_with_an_account(stack, ada):
    """MONITOR shows the commands inside scripts too. None may cover all of a large key."""
    size, now, keys = 2500, stack.clock(), account_keys(ada.id)
    ids = [f"{number:032x}" for number in range(size)]
    notices = [Notice("your_turn", now, game_id, 1, 0, None, None) for game_id in ids]
    seats = {it: (SeatResult(0, PlayerId(None, it), "Ada", False, 0.5, None),) for it in ids}
    results = [GameCounted(now, it, now, "greed", 0, seats[it]) for it in ids]
    large = account_history.History(size, notices, results)
    account_history.write_history(stack.service.results, ada.id, large)
    with stack.redis.monitor() as monitor:
        data = exported(stack)
        stack.redis.flushall()
        restore(stack, data)
        assert account_history.read_history(stack.service.results, ada.id) == large
        stack.service.rebuilder.rebuild()
        assert (len(ada.notices(limit=5)), len(ada.standings(limit=5))) == (5, 5)
        stack.clock.advance(8 * DAY)
        ada.create(ADA, BOB)
        stack.settle()
        assert stack.redis.zcard(keys.notices) == size - 1000 + 3
        ada.delete()
        stack.redis.echo("done")
        seen = [
            line.split() for line in iter(lambda: monitor.next_command()["command"], "ECHO done")
        ]
    large_keys = {keys.notices, keys.notice_marks, keys.standings, keys.places}
    large_keys.add(stack.service.results.store.log.keys_of(ada.id).log)
    for name, *arguments in (words for words in seen if large_keys & set(words[1:2])):
        assert name not in ("DEL", "HGETALL", "HKEYS", "HVALS", "ZREMRANGEBYSCORE")
        assert "-1" not in arguments
        assert not name.startswith("XR") or "COUNT" in arguments or arguments[1] == arguments[2]
        assert "RANGEBY" not in name or "RANK" in name or "LIMIT" in arguments
        assert len(arguments) <= account_history.PAGE + 1
