import io
from itertools import combinations

import pytest

from greed.backup.exports import export_store, import_store
from tests.support.accounts import Holder, member
from tests.support.client import ADA, BOB, ok, refusal
from tests.support.stack import Stack

WEEK = "2026-W52: {é}*"


def play(club, loser, winner, **fields):
    table = club.create(member(loser), member(winner), **{"league": WEEK} | fields)
    ok(table.move("resign"))
    return table


def wins(rows):
    return [(row["name"], row["wins"], row["games"]) for row in rows]


@pytest.fixture
def league(stack, ada):
    """One of four games in Ada's league, beside games that do not count in it."""
    results = [("Ann", "Ben"), ("Cy", "Ben"), ("Ben", "Cy"), ("Ann", "Di")]
    play(ada, "Ben", "Ann", rules={"preset": "farkle"})
    stack.clock.advance(1)
    tables = [play(ada, *result) for result in results]
    play(ada, "Ben", "Ann", league="another")
    play(Holder(stack.api), "Ben", "Ann")
    stack.settle()
    return tables[0]


BY_WINS = [("Ben", 2, 3), ("Di", 1, 1), ("Cy", 1, 2), ("Ann", 0, 2)]


def test_a_league_is_its_host_its_label_and_its_scoring(ada, league):
    rows = ada.standings(league=f" {WEEK} ", order="wins")
    assert wins(rows) == BY_WINS
    assert (rows[0]["win_rate_low"], rows[0]["win_rate_high"]) == pytest.approx(
        (0.2077, 0.9385), abs=1e-4
    )
    assert len(ada.standings(league=WEEK, scoring="farkle")) == 2
    assert ada.standings(league="none") == ada.standings(ref=WEEK) == []
    assert ("Ann", 1, 3) in wins(ada.standings())


def test_anyone_with_a_games_id_reads_its_league_in_pages(ada, league):
    for order, other in [("wins", "mistakes"), ("mistakes", "wins")]:
        first = ok(league.get("/standings", order=order, limit=3))
        rest = ok(league.get("/standings", order=order, cursor=first["next_cursor"]))
        assert first["standings"] + rest["standings"] == [
            {
                name: None if name in ("account", "ref") else row[name]
                for name in row.keys() - {"your_wins"}
            }
            for row in ada.standings(league=WEEK, order=order)
        ]
        assert (len(rest["standings"]), rest["next_cursor"]) == (1, None)
        mixed = league.get("/standings", order=other, cursor=first["next_cursor"])
        assert list(mixed.json()["errors"]) == ["cursor"]
    assert ok(league.get("/standings"))["standings"][-1]["name"] == "Di"


def test_a_public_cursor_holds_nothing_from_which_a_ref_could_be_guessed(fake):
    cursors = set()
    for loser, winner in [("Ann", "Ben"), ("Cy", "Di")]:
        table = play(Holder(fake.api), loser, winner)
        fake.settle()
        cursors.add(ok(table.get("/standings", limit=1))["next_cursor"])
    assert len(cursors - {None}) == 1


def test_a_league_entered_as_totals_is_ordered_by_wins(fake):
    ada = Holder(fake.api)
    for winner, loser in [
        ("Di", "Ann"),
        ("Cy", "Ann"),
        ("Cy", "Ben"),
        ("Di", "Ben"),
        ("Ben", "Di"),
    ]:
        table = ada.create(member(winner), member(loser), league=WEEK, real_dice=True)
        ok(table.move("record", 0, points=5000))
        ok(table.move("record", 1, points=0))
    fake.settle()
    wanted = [("Cy", 2, 2), ("Di", 2, 3), ("Ben", 1, 3), ("Ann", 0, 2)]
    assert wins(ada.standings(league=WEEK)) == wins(ada.standings()) == wanted


def test_a_league_alone_has_the_scoring_of_its_latest_game(fake):
    ada = Holder(fake.api)
    for loser, preset in [("Ann", "farkle"), ("Cy", None), ("Di", "farkle_flat")]:
        fake.clock.advance(1)
        table = play(ada, loser, "Ben", rules={"preset": preset})
        fake.settle()
        assert {row["name"] for row in ada.standings(league=WEEK)} == {loser, "Ben"}
    ok(ada.rule(table, void=True))
    assert {row["name"] for row in ada.standings(league=WEEK)} == {"Cy", "Ben"}


def test_a_league_survives_a_backup_and_a_rebuild_and_goes_with_its_host(stack, ada, league):
    export_store(stack.service, out := io.BytesIO(), pytest.fail)
    stack.redis.flushall()
    out.seek(0)
    import_store(stack.service, out)
    stack.service.rebuilder.rebuild()
    stack.settle()
    assert wins(ok(league.get("/standings", order="wins"))["standings"]) == BY_WINS
    ada.delete()
    assert refusal(league.get("/standings")) == (404, "not_found")
    assert len(stack.redis.keys(f"*{ada.id}*")) == 1


def test_the_game_has_its_league_and_finishing_time_and_its_rematch_has_no_league(fake):
    ada = Holder(fake.api)
    table = ada.create(ADA, BOB, league=WEEK)
    assert (table.game()["league"], table.events()[0]["league"]) == (WEEK, WEEK)
    assert ("finished_at" in table.game(), ok(table.get("/standings"))["standings"]) == (False, [])
    fake.clock.advance(5)
    assert ok(table.move("resign"))["game"]["finished_at"] == "2027-01-15T08:00:05.000Z"
    rematch = ok(table.move("rematch"))["game"]
    assert "league" not in rematch
    assert refusal(fake.api.get(f"/v1/games/{rematch['id']}/standings")) == (404, "not_found")


def test_bad_league_requests_are_refused_by_name(fake):
    ada = Holder(fake.api)
    keyless = fake.api.post("/v1/games", json={"players": [ADA, BOB], "league": WEEK})
    assert refusal(keyless) == (401, "token_required")
    for field, reply in [
        *(
            ("league", ada.post("/v1/games", players=[ADA, BOB], league=bad))
            for bad in (" ", "x" * 41, "a\nb", 7)
        ),
        ("league", ada.get("/standings", league="")),
        ("order", ada.get("/standings", order="wins")),
        ("order", ada.get("/standings", league=WEEK, order="luck")),
        ("ref", ada.get("/standings", league=WEEK, ref="ann")),
    ]:
        assert list(reply.json()["errors"]) == [field]


def test_a_class_at_one_address_pairs_a_round_robin_while_spam_stays_limited(fake):
    node = Stack(fake.link, GREED_RATE_LIMIT="on")
    host, *students = (Holder(node.api, f"Student {number}") for number in range(13))
    for pair in combinations(students, 2):
        table = host.create(*(each.asked(name=each.name) for each in pair), league=WEEK)
        for each in pair:
            ok(each.join(table))
    stranger = Holder(node.client("192.0.2.1"))
    spam = {"players": [ADA, students[0].asked()], "league": WEEK}
    assert [stranger.post("/v1/games", **spam).status_code for _ in range(21)] == [201] * 20 + [429]
