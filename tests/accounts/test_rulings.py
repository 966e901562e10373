"""The host's ruling on a finished game, and the removal of a game."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.accounts.test_backup import expire, exported, restore
from tests.support.accounts import Holder, member
from tests.support.client import ADA, AI, BOB, OPEN, ok, refusal


def record(holder, **query):
    return {row["name"]: (row["wins"], row["games"]) for row in holder.standings(**query)}


def mistyped(host, **fields):
    """A game with real dice that Ann won, because 6000 was recorded for her 600."""
    table = host.create(member("Ann"), member("Ben"), real_dice=True, **fields)
    ok(table.move("record", 0, points=6000))
    assert ok(table.move("record", 1, points=700))["game"]["winner"] == 0
    return table


def test_the_table_follows_a_ruling_and_the_game_does_not(stack, ada):
    table = mistyped(ada, league="club")
    stack.settle()
    played, log = ada.standings(league="club"), table.events()
    assert refusal(table.get("/ruling")) == (404, "not_found")

    ruling = ok(ada.rule(table, winner=1))
    assert ruling == {"winner": 1, "void": False, "at": "2027-01-15T08:00:00.000Z"}
    stack.clock.advance(1)
    assert ok(ada.rule(table, winner=1)) == ok(table.get("/ruling")) == ruling
    for query in ({}, {"league": "club"}, {"ref": "ann"}):
        assert record(ada, **query) == {"Ben": (1, 1), "Ann": (0, 1)}
    ruled = ok(table.get("/standings"))["standings"]
    assert [row["name"] for row in ruled] == ["Ben", "Ann"]
    assert [row["expected_wins"] for row in ruled] == [row["expected_wins"] for row in played[::-1]]
    assert (table.game()["winner"], table.events()) == (0, log)

    assert ok(ada.rule(table, void=True))["void"]
    assert ada.standings() == ok(table.get("/standings"))["standings"] == []
    assert [ada.withdraw_ruling(table).status_code for _ in range(2)] == [204, 204]
    assert ada.standings(league="club") == played
    assert refusal(table.get("/ruling")) == (404, "not_found")


def test_a_ruling_changes_only_the_hosts_standings(fake):
    host, ada, bob = (Holder(fake.api, name) for name in ("Host", "Ada", "Bob"))
    table = host.create(ada.asked(), bob.asked(), league="club")
    ada.join(table)
    bob.join(table)
    table.move("resign", 0)
    ok(host.rule(table, winner=0))  # Before the game has been counted.
    fake.settle()
    assert record(host) == {"Ada": (1, 1), "Bob": (0, 1)}
    assert record(ada) == record(bob) == {"Ada": (0, 1), "Bob": (1, 1)}
    host.delete()
    assert refusal(table.get("/ruling")) == (404, "not_found")


def test_a_ruling_gives_an_abandoned_game_a_winner(fake):
    ada = Holder(fake.api)
    table = ada.create(member("Ann"), member("Ben"), league="club")
    fake.clock.advance(31 * 86_400)
    fake.sweep()
    fake.settle()
    assert (table.game()["reason"], record(ada)) == ("abandoned", {})
    ok(ada.rule(table, winner=1))
    fake.settle()
    assert record(ada, league="club") == {"Ben": (1, 1), "Ann": (0, 1)}


def test_a_ruling_is_refused_with_its_cause(fake):
    ada, bob = Holder(fake.api), Holder(fake.api, "Bob")
    table, live = mistyped(ada), ada.create(ADA, BOB, real_dice=True)
    plain, cancelled = ada.create(ADA, BOB), ada.create(ADA, OPEN, league="club")
    plain.move("resign")
    cancelled.move("cancel")
    by_token = {"Authorization": f"Bearer {table.tokens[0]}"}
    before = fake.dump()
    for reply, wanted in [
        (fake.api.put(f"{table.path}/ruling", json={"void": True}), (401, "token_required")),
        (fake.api.delete(f"{table.path}/ruling", headers=by_token), (401, "token_invalid")),
        (bob.rule(table, void=True), (403, "not_your_seat")),
        (bob.withdraw_ruling(table), (403, "not_your_seat")),
        (ada.rule(live, winner=0), (409, "game_not_finished")),
        (ada.rule(plain, winner=0), (409, "not_real_dice")),
        (ada.rule(cancelled, winner=0), (409, "game_not_started")),
    ]:
        assert refusal(reply) == wanted
    for bad in ({}, {"void": False}, {"winner": 2}, {"winner": "1"}, {"winner": 0, "void": True}):
        assert list(ada.rule(table, **bad).json()["errors"]) == ["winner"]
    assert fake.dump() == before


def test_rulings_counts_and_rebuilds_at_once_leave_each_game_counted_once(stack, ada):
    tables, service = [mistyped(ada) for _ in range(6)], stack.service
    games = [service.queries.game(table.id) for table in tables]
    steps = [
        step
        for game in games
        for step in (
            lambda game=game: service.results.count(game.id),
            lambda game=game: service.results.count(game.id),
            lambda game=game: service.results.rule(ada.id, game, 1),
            lambda: stack.redis.delete(*stack.redis.keys("*:standings"), "nothing"),
        )
    ]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda step: step(), steps))
    assert record(ada) == {"Ben": (6, 6), "Ann": (0, 6)}
    assert len(service.results.history(ada.id)) == 12


@pytest.mark.parametrize("when", ["live", "uncounted", "counted", "expired"])
def test_a_removed_game_leaves_every_list_and_standing_for_good(stack, ada, bob, when):
    kept = ada.create(member("Ann"), AI)
    kept.move("resign")
    stack.clock.advance(1)
    rude = ada.create(member("Ann") | {"name": "Rude"}, bob.asked(), public=True, league="club")
    bob.join(rude)
    stack.settle()
    if when != "live":
        rude.move("resign")
    if when in ("counted", "expired"):
        stack.settle()
        assert "Rude" in record(ada).keys() & record(bob).keys()
    backup = exported(stack)
    if when == "expired":
        expire(stack)
    for _ in range(2):
        stack.service.removal.remove(rude.id)
    stack.settle()
    stack.service.rebuilder.rebuild()
    assert refusal(rude.get()) == (404, "game_not_found")
    assert ok(stack.api.get("/v1/games"))["games"] == bob.games() == []
    for _ in ("removed", "imported again"):
        assert record(ada) == {None: (1, 1), "Ann": (0, 1)}
        assert record(bob) == record(ada, league="club") == {}
        assert restore(stack, backup).removed == 1
        assert refusal(rude.get()) == (404, "game_not_found")
