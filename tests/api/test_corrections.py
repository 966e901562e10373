"""Correcting an earlier turn, and recording a greed out in place of a later roll."""

from uuid import uuid4

import pytest

from tests.support.client import ADA, AI, BOB, ok, refusal


def scores(game):
    return [player["score"] for player in game["players"]]


def record(table, points):
    return ok(table.move("record", table.game()["turn"]["seat"], points=points))


def recorded(stack, *turns, players=(ADA, BOB), **options):
    table = stack.api.create(*players, real_dice=True, **options)
    for points in turns:
        record(table, points)
        stack.work()
    return table


def test_a_wrong_total_is_corrected_three_turns_later_and_undo_takes_that_back(stack):
    table = recorded(stack, 600, 300, 0, 450)
    before = table.game()
    moved = ok(table.move("correct", 1, turn=1, points=350))
    [event] = moved["events"]
    assert event["type"] == "turn_corrected"
    assert [event[name] for name in ("seat", "number", "points", "score")] == [0, 1, 350, 350]
    assert scores(moved["game"]) == [350, 750]
    assert moved["game"]["turn"] == before["turn"]
    assert moved["game"]["undo"]["kind"] == "correct"

    assert scores(ok(table.move("correct", turn=1, points=500))["game"]) == [500, 750]
    assert scores(ok(table.move("undo"))["game"]) == [350, 750]
    assert scores(ok(table.move("correct", turn=1, points=0))["game"]) == [0, 750]
    assert scores(ok(table.move("correct", turn=3, points=50))["game"]) == [50, 750]
    log = ok(stack.api.get(table.path + "/log"))
    assert ok(stack.api.post("/v1/replays", json=log))["game"] == table.game()


def test_a_repeated_correction_is_made_once(fake):
    table = recorded(fake, 600, 300)
    key = str(uuid4())
    first, again = (ok(table.move("correct", turn=1, points=50, key=key)) for _ in range(2))
    assert first == again
    assert table.game()["version"] == first["game"]["version"]


def test_a_corrected_total_counts_as_reached_at_that_moment(fake):
    table = recorded(fake, 500, 450, rules={"target": 1000})
    ok(table.move("correct", turn=1, points=450))
    record(table, 550)
    ok(table.move("correct", turn=2, points=500))
    ok(table.move("correct", turn=3, points=600))
    finished = record(table, 550)["game"]
    assert (scores(finished), finished["winner"]) == ([1050, 1050], 0)


@pytest.mark.parametrize(
    ("turns", "turn", "points", "says"),
    [
        ([], 1, 50, "Turn 1 has not ended. No turn has"),
        ([100, 100], 3, 50, "Choose a turn from 1 to 2"),
        ([100, 100], 1, 5000, "from 100 to 5000, across the target"),
        ([6000], 1, 600, "from 6000 to 600, across the target"),
        ([600, 0, 0, 0, 0, 0, 0], 1, 400, "take the total to -100"),
    ],
)
def test_a_refused_correction_says_why_and_changes_nothing(fake, turns, turn, points, says):
    table = recorded(fake, *turns, rules={"greed_out_penalty": 500})
    before = table.game()
    reply = table.move("correct", turn=turn, points=points)
    assert refusal(reply) == (409, "cannot_correct")
    assert says in reply.json()["detail"]
    assert table.game() == before


def test_only_a_persons_turn_is_corrected_and_only_between_turns(fake):
    table = recorded(fake, 600, players=(ADA, AI), seed="corrections")
    assert "An AI played turn 2" in table.move("correct", turn=2, points=0).json()["detail"]
    assert refusal(table.move("correct", turn=1, points=75)) == (422, "invalid_request")
    ok(table.move("roll", numbers=[1, 1, 5, 4, 4, 2]))
    assert "between turns" in table.move("correct", turn=1, points=0).json()["detail"]
    ordinary = fake.api.create(ADA, BOB)
    assert refusal(ordinary.move("correct", turn=1, points=0)) == (409, "not_real_dice")


def test_the_ai_still_plays_after_a_correction_and_an_undo_on_its_turn(stack):
    table = stack.api.create(ADA, AI, real_dice=True, seed="corrections")
    record(table, 600)
    ok(table.move("correct", 0, turn=1, points=300))
    stack.work()
    assert table.game()["turn"]["number"] == 3
    assert ok(table.move("undo", 0))["game"]["turn"]["number"] == 2
    stack.work()
    assert (table.game()["turn"]["number"], scores(table.game())[0]) == (3, 600)


def test_a_recorded_greed_out_is_reviewed_like_a_roll_that_scores_nothing(fake):
    def review(action, **body):
        table = recorded(fake, rules={"target": 500})
        ok(table.move("roll", numbers=[1, 1, 1, 1, 5, 2]))
        assert refusal(table.move("record", points=0)) == (409, "wrong_phase")
        ok(table.move("set-aside", positions=[0, 1, 2, 3, 4]))
        assert refusal(table.move("record", points=50)) == (409, "wrong_phase")
        assert ok(table.move(action, **body))["events"][1]["points_lost"] == 1050
        record(table, 500)
        record(table, 0)
        fake.api.get(table.path + "/review")
        fake.work()
        return ok(fake.api.get(table.path + "/review"))

    entered, short = review("roll", numbers=[2]), review("record", points=0)
    assert short["decisions"] == entered["decisions"]
    assert short["players"][0]["mistakes"] == entered["players"][0]["mistakes"] > 0.1
