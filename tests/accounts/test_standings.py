import statistics

import pytest

from greed.accounts.keys import account_keys
from greed.accounts.results.rows import Tally
from greed.games.jobs import STANDINGS
from greed_workers.sweeper import sweep_uncounted
from tests.support.accounts import Holder, member
from tests.support.client import ADA, AI, BOB, OPEN, ok


def review_of(stack, table):
    table.get("/review")
    stack.work()
    return ok(table.get("/review"))


def test_a_row_is_the_sum_of_its_games_reviews(fake):
    ada = Holder(fake.api)
    tables = [ada.create(ADA, {"kind": "ai"}, rules={"target": 3000}) for _ in range(6)]
    for table in tables[1:]:
        table.play_out(fake.work)
    tables[0].move("resign")
    fake.settle()
    reviews = [review_of(fake, table) for table in tables]
    mine = [review["players"][0] for review in reviews]
    graded = [mine[0]["mistakes"]] + [
        review["players"][0]["mistakes"]
        for review in reviews[1:]
        if sum(decision["seat"] == 0 for decision in review["decisions"]) >= 5
    ]
    machine, row = sorted(ada.standings(), key=lambda row: row["level"] is None)
    assert (machine["level"], machine["account"], machine["games"]) == ("optimal", None, 6)
    assert machine["mistakes"] == pytest.approx(0, abs=1e-5)
    assert (row["account"], row["name"], row["games"]) == (ada.id, "Ada", 6)
    assert row["wins"] == sum(game["result"] for game in mine)
    assert row["luck"] == pytest.approx(sum(game["luck"] for game in mine), abs=1e-5)
    assert row["expected_wins"] == pytest.approx(
        sum(g["start"] + g["decisions"] for g in mine), abs=1e-3
    )
    assert row["mistakes"] == pytest.approx(statistics.mean(graded), abs=1e-5)
    assert row["provisional"] == (len(graded) < 5)


@pytest.mark.parametrize(
    ("games", "student"), [(2, None), (4, None), (5, 2.776), (7, 2.447), (11, 2.228), (61, 2.000)]
)
def test_the_margin_is_students_and_needs_five_games(games, student):
    lost = [0.01 * (n % 4) for n in range(games)]
    tally = Tally(games, 0, 0, games, sum(lost), sum(x * x for x in lost))
    error = statistics.stdev(lost) / games**0.5
    assert tally.margin == (student and pytest.approx(student * error, rel=1e-3))


def test_rows_go_by_account_and_ref_and_a_bare_name_gets_none(stack, ada, bob):
    table = ada.create(ADA, BOB, member("Cy"), bob.asked(), OPEN, AI, AI)
    bob.join(table, "Robert")
    table.join("Stranger")
    for seat in range(5):
        table.move("resign", seat)
    stack.work()
    again = bob.create({"kind": "human", "name": "Bobby"}, ada.asked())
    ada.join(again, "Ada")
    again.move("resign")
    stack.settle()

    def rows(holder, **query):
        return {
            (r["account"], r["ref"], r["level"] or r["name"], r["games"])
            for r in holder.standings(**query)
        }

    own = {(ada.id, None, "Bob", 1), (ada.id, "cy", "Cy", 1), (None, None, "normal", 1)}
    assert rows(ada, ref="cy") == own | {(ada.id, None, "Ada", 1), (bob.id, None, "Bob", 1)}
    rival = {row for row in rows(ada) if row[0] == bob.id}
    assert rows(ada) - rival == own | {(ada.id, None, "Ada", 2)}
    assert [row[3] for row in rival] == [2]
    assert {row[2] for row in rows(bob) if row[0] == bob.id} == {"Bob"}
    assert rows(ada, ref="nobody") == rows(ada, scoring="farkle") == set()


def test_rows_are_ranked_by_mistakes_with_the_provisional_last_and_page(fake):
    club = Holder(fake.api)
    for loser, winner, games in [("Ann", "Ben", 5), ("Cy", "Di", 1)]:
        for _ in range(games):
            club.create(member(loser), member(winner)).move("resign")
    for _ in range(5):
        club.create(member("Di"), member("Eve")).move("resign", 1)
    fake.settle()
    rows = club.standings()
    assert [(row["name"], row["provisional"]) for row in rows[:3]] == [
        ("Eve", False),
        ("Ann", False),
        ("Cy", True),
    ]
    assert [row["mistakes"] for row in rows[3:]] == [None, None]
    assert rows[1]["mistakes"] == pytest.approx(0.547917, abs=1e-5)
    first = ok(club.get("/standings", limit=2))
    assert first["standings"] + club.standings(cursor=first["next_cursor"]) == rows
    assert list(club.get("/standings", cursor="x").json()["errors"]) == ["cursor"]


def test_a_row_says_how_many_of_its_games_you_won(fake):
    ada, bob = Holder(fake.api), Holder(fake.api, "Bob")
    for losers in [(1, 2), (1, 2), (0, 2), (0, 1)]:
        table = ada.create(ADA, bob.asked(), member("Cy"))
        bob.join(table)
        for seat in losers:
            table.move("resign", seat)
    ada.create(ADA, member("Cy")).move("resign", 1)
    fake.settle()
    assert {row["name"]: row["your_wins"] for row in ada.standings()} == {
        "Ada": 3,
        "Bob": 2,
        "Cy": 3,
    }
    assert {row["your_wins"] for row in bob.standings()} == {1}


def test_a_seeded_game_does_not_count(stack, ada):
    ada.create(ADA, AI, seed="mine").move("resign")
    stack.settle()
    assert ada.standings() == []


def test_a_game_is_counted_once_though_its_job_is_lost_and_then_doubled(stack, ada):
    table = ada.create(ADA, AI)
    table.move("resign")
    stack.project()
    assert sweep_uncounted(stack.service) == 1
    stack.redis.delete(f"rq:queue:{STANDINGS}")
    stack.clock.advance(2)
    assert sweep_uncounted(stack.service) == 1
    game = stack.service.store.load(table.id).state
    stack.service.jobs.queue_standings(game)
    stack.work()
    stack.service.results.count(table.id)
    assert [row["games"] for row in ada.standings()] == [1, 1]
    stack.clock.advance(100)
    assert sweep_uncounted(stack.service) == 0


@pytest.mark.parametrize(("seat_that_plays", "wins"), [(None, []), (1, [1, 0])])
def test_a_game_in_which_only_the_clock_ran_counts_for_nobody(fake, seat_that_plays, wins):
    ada = Holder(fake.api)
    table = ada.create(member("Ann"), member("Ben"), turn_seconds=10)
    while turn := table.game()["turn"]:
        if (turn["seat"], turn["number"] < 3) == (seat_that_plays, True):
            table.play_turn()
        else:
            fake.clock.advance(11)
            fake.sweep()
    fake.settle()
    assert table.game()["winner"] == 1
    assert sorted((row["wins"] for row in ada.standings()), reverse=True) == wins
    assert sweep_uncounted(fake.service) == 0


def test_a_rebuild_mends_damaged_standings_from_the_results_alone(stack, ada):
    ada.create(member("Ann"), member("Ben")).move("resign")
    stack.settle()
    before, keys = ada.standings(), account_keys(ada.id)
    stack.redis.delete(*stack.redis.keys("*:game:*"))
    stack.redis.hdel(keys.standings, *stack.redis.hscan(keys.standings, match="greed:*")[1])
    stack.redis.zadd(keys.places, {"greed::0.stale": 0})
    assert ada.standings() == []
    stack.service.rebuilder.rebuild()
    assert (stack.redis.zcard(keys.places), ada.standings()) == (6, before)


@pytest.mark.parametrize("stack", ["redis"], indirect=True)
@pytest.mark.redis
def test_a_counted_game_adds_under_a_kilobyte(stack, ada):
    def used_after(games):
        for _ in range(games):
            table = ada.create(member("Ann"), member("Ben"), league="spring")
            table.move("resign")
            stack.service.results.count(table.id)
        keys = stack.redis.keys(f"*{ada.id}*")
        lasting = [key for key in keys if b":notice" not in key]
        return sum(stack.redis.memory_usage(key, samples=0) for key in lasting)

    before = used_after(1)
    assert 0 < (used_after(50) - before) / 50 < 1000
