from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from greed.backup.exports import InvalidExport
from greed.eventstore.keys import stream_key
from greed.redis_link.link import RedisLink
from tests.accounts.test_backup import expire, exported, restore
from tests.accounts.test_rulings import record
from tests.support.accounts import Holder, member, once
from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.processes import eventually
from tests.support.stack import key_of

GONE = (404, "game_not_found")


@pytest.fixture
def host(stack):
    return Holder(stack.api, "Club")


def counted(stack, host, **fields):
    """A public game in the host's standings, which Ben won."""
    table = host.create(member("Ann"), member("Ben"), public=True, **fields)
    table.move("resign")
    stack.settle()
    return table


def traces(stack, stream_id):
    """The names of the keys that mention the id."""
    found = stack.dump(but=":outbox").items()
    return {key.decode().split(":")[-1] for key, value in found if stream_id in f"{key}{value}"}


def test_it_shows_what_it_would_remove_and_asks(stack, run, host):
    table = counted(stack, host)
    for answer in ("n\n", "\n", ""):
        done = run("remove", table.id, answer=answer)
        assert (done.exit_code, table.get().status_code) == (1, 200)
    assert "In a script, add --yes" in done.stderr
    assert "Ann 0, Ben 0 (won)\n" in done.stdout
    assert f"Its host's account is {host.id}: Club\n" in done.stdout
    assert run("remove", f" {table.id.upper()}", table.id, answer="y\n").exit_code == 0
    assert refusal(table.get()) == GONE
    assert run("games").stdout == run("logs").stdout == ""
    assert record(host) == {}


def test_a_wrong_id_removes_nothing(stack, run):
    table = stack.api.create(ADA, BOB)
    before = stack.dump()
    for wrong, status, cause in [("0" * 32, 1, "No game or account has"), ("*", 2, "not an id")]:
        done = run("remove", table.id, wrong, "--yes")
        assert (done.exit_code, cause in done.stderr) == (status, True)
    assert stack.dump() == before


def test_a_live_games_streams_and_jobs_end(stack, run):
    table = stack.api.create(AI, ADA, public=True)
    queries = stack.service.queries
    with ThreadPoolExecutor() as pool:
        stream = pool.submit(list, queries.follow(table.id, 0, quiet=50))
        poll = pool.submit(table.get, "/events", after=table.game()["version"], wait=25)
        eventually(lambda: stack.redis.pubsub_channels(f"*{table.id}"))
        try:
            run("remove", table.id, "--yes")
            assert stream.result(timeout=10)
            assert refusal(poll.result(timeout=10)) == GONE
        finally:
            stack.service.feed.close()
    stack.settle()
    assert stack.redis.keys(f"*{table.id}*") == stack.redis.keys("rq:failed:*") == []
    assert traces(stack, table.id) == {"removed"}


def test_it_can_be_interrupted_at_any_step_and_repeated(stack, run, host, monkeypatch):
    enter = RedisLink.__enter__

    def interrupted_at(step, game_id):
        steps = count()

        def interrupting(link):
            if next(steps) == step:
                raise KeyboardInterrupt
            return enter(link)

        with monkeypatch.context() as patch:
            patch.setattr(RedisLink, "__enter__", interrupting)
            return run("remove", game_id, "--yes").exit_code != 0

    tables = []
    for step in count():
        tables.append(table := host.create(member("Ann"), member("Ben"), public=True))
        table.move("resign")
        stack.project()
        stack.service.results.count(table.id)
        was_interrupted = interrupted_at(step, table.id)
        assert run("remove", table.id, "--yes").exit_code == 0
        assert (record(host), host.games(), refusal(table.get())) == ({}, [], GONE)
        if not was_interrupted:
            break
    assert step > 10
    stack.service.rebuilder.rebuild()
    assert (record(host), host.games(), run("games").stdout) == ({}, [], "")


def test_an_expired_game_is_taken_out_of_the_standings(stack, run, host):
    table = counted(stack, host)
    assert expire(stack) == 1
    assert "has expired" in run("remove", table.id, "--yes").stdout
    assert record(host) == {}


@pytest.mark.parametrize("damaged", [False, True])
def test_only_an_import_by_id_brings_a_game_back_with_its_ruling(stack, run, host, damaged):
    table = counted(stack, host, league="club")
    ok(host.rule(table, winner=0))
    backup, standings = exported(stack), host.standings(league="club")
    assert record(host, league="club") == {"Ann": (1, 1), "Ben": (0, 1)}
    if damaged:
        stack.redis.set(key_of(table, "log"), "damaged")
    assert run("remove", table.id, "--yes").exit_code == 0
    assert stack.service.unreadable()["game"] == []
    assert restore(stack, backup).removed == 1
    assert (refusal(table.get()), record(host), host.games()) == (GONE, {}, [])
    assert ok(stack.api.get("/v1/games"))["games"] == []

    assert restore(stack, backup, table.id).added == 1
    for _ in ("imported", "rebuilt"):
        assert host.standings(league="club") == standings
        assert host.games() == [table.id]
        assert ok(stack.api.get("/v1/games"))["games"] == [table.game()]
        stack.service.rebuilder.rebuild()
    assert b'"game_restored"' in exported(stack)


@pytest.mark.parametrize("damaged", [False, True])
def test_an_account_goes_but_its_games_stay(stack, run, host, damaged):
    table = counted(stack, host)
    backup, standings = exported(stack), host.standings()
    if damaged:
        stack.redis.set(stream_key("account", host.id, "log"), "damaged")
    for _ in range(2):
        assert run("remove", host.id, "--yes").exit_code == 0
    stack.service.rebuilder.rebuild()
    assert restore(stack, backup).removed == 1
    assert (host.get().status_code, table.get().status_code) == (401, 200)
    assert stack.redis.keys(f"*{host.id}*") == [
        stream_key("account", host.id, "tombstone").encode()
    ]

    assert restore(stack, backup, host.id).accounts == 1
    assert host.standings() == standings


def test_a_restored_store_remembers_what_was_removed(stack, run, host):
    table = counted(stack, host)
    older = exported(stack)
    run("remove", table.id, host.id, "--yes")
    newer = exported(stack)
    assert run("review", "-", answer=newer).exit_code == 0
    stack.redis.flushall()
    with pytest.raises(InvalidExport, match="removed must be 32"):
        restore(stack, newer.replace(table.id.encode(), b"*"))
    with pytest.raises(InvalidExport, match="has no game or account"):
        restore(stack, newer, table.id)
    restore(stack, newer)
    assert (restore(stack, older).removed, refusal(table.get())) == (2, GONE)

    back = restore(stack, older, table.id, host.id)
    assert (back.added, back.accounts) == (1, 1)
    restore(stack, newer)
    assert (stack.service.removal.removed_ids(), table.get().status_code) == ([], 200)


def test_nothing_brings_back_an_account_that_its_owner_deleted(stack, run, host):
    backup = exported(stack)
    host.delete()
    assert "is gone already" in run("remove", host.id, "--yes").stdout
    assert restore(stack, backup, host.id).accounts == 0


def test_the_players_of_a_removed_rematch_get_a_new_one(stack, run, host):
    table = counted(stack, host)
    removed = ok(table.move("rematch", key=once()["Idempotency-Key"]))["game"]["id"]
    assert f"Its rematch is {removed}" in run("remove", table.id, answer="n\n").stdout
    run("remove", removed, "--yes")
    assert ok(table.move("rematch", key=once()["Idempotency-Key"]))["game"]["id"] != removed
