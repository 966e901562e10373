from concurrent.futures import ThreadPoolExecutor

import pytest
from rq import Queue
from rq.serializers import JSONSerializer

from greed.games import commands
from greed.games.jobs import REVIEWS, TURNS
from greed.redis_link.errors import StoreUnavailable
from greed_workers.sweeper import sweep
from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.processes import eventually
from tests.support.stack import DAY

LEVELS = [{"kind": "ai", "level": level} for level in ("easy", "normal", "optimal")]


def turns_begun(table):
    return table.types().count("turn_started")


def test_a_worker_plays_the_ai_and_the_request_does_not(stack):
    table = stack.api.create(ADA, AI, AI)
    assert table.play_turn()["turn"]["seat"] == table.game()["turn"]["seat"] == 1
    stack.work()
    turn = table.game()["turn"]
    assert (turn["seat"], turn["number"]) == (0, 4)


def test_a_duplicate_job_acts_once(stack):
    table = stack.api.create(AI, AI, ADA)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(stack.service.games.act, [table.id] * 8, [1] * 8))
    assert turns_begun(table) == 2
    assert stack.service.jobs.depth(TURNS) == 2
    for turn in (2, None):
        queue = Queue(TURNS, stack.redis, serializer=JSONSerializer)
        queue.enqueue("greed_workers.jobs.act", table.id, turn)
    stack.work()
    assert turns_begun(table) == 3


def test_a_resignation_during_an_ai_turn_does_not_stall_it(stack, monkeypatch):
    table = stack.api.create(AI, ADA, BOB)
    think = commands.next_action

    def interrupted(game):
        monkeypatch.setattr(commands, "next_action", think)
        ok(table.move("resign", 1))
        return think(game)

    monkeypatch.setattr(commands, "next_action", interrupted)
    stack.work()
    assert table.game()["turn"]["seat"] == 2


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize(
    "rules",
    [
        {"target": 500},
        {"target": 1500, "opening_score": 1000},
        {"target": 1500, "minimum_bank": 1000},
        {"target": 1500, "spare_dice": False},
    ],
    ids=str,
)
def test_ai_only_games_finish_under_every_kind_of_house_rule(fake, seats, rules):
    table = fake.api.create(*(LEVELS * 3)[-seats:], rules=rules, seed=str(seats))
    fake.work()
    replayed = ok(fake.api.post("/v1/replays", json=ok(table.get("/log"))))
    assert (replayed["game"]["reason"], replayed["dice_verified"]) == ("highest_score", True)


def test_the_longest_house_rules_finish_too(stack):
    rules = {"target": 20_000, "opening_score": 1000, "minimum_bank": 1000, "spare_dice": False}
    table = stack.api.create(*LEVELS, rules=rules, seed="long")
    stack.work()
    assert table.game()["reason"] == "highest_score"


def test_a_move_stands_though_its_job_cannot_be_queued(stack, monkeypatch):
    def down(*_):
        raise StoreUnavailable("not answering")

    with monkeypatch.context() as patch:
        patch.setattr(stack.service.jobs, "queue_next_action", down)
        table = stack.api.create(AI, ADA)
    stack.clock.advance(2)
    stack.sweep()
    assert table.game()["turn"]["seat"] == 1


def test_a_review_is_made_once_by_a_worker(stack):
    table = stack.api.create(ADA, AI, seed="greed", rules={"target": 2000})
    assert refusal(table.get("/review")) == (409, "game_not_finished")
    game = table.play_out(stack.work)
    assert [table.get("/review").status_code for _ in range(3)] == [202] * 3
    assert stack.service.jobs.depth(REVIEWS) == 1
    stack.work()
    review = ok(table.get("/review"))
    assert stack.service.jobs.depth(REVIEWS) == 0
    assert [moment["version"] for moment in review["timeline"]] == list(
        range(1, game["version"] + 1)
    )
    for player in review["players"]:
        assert player["result"] == (player["seat"] == game["winner"])
        assert player["start"] + player["luck"] + player["decisions"] == pytest.approx(
            player["result"], abs=1e-4
        )


def test_a_wait_holds_until_the_review_is_made(stack):
    table = stack.api.create(ADA, BOB)
    table.move("resign")
    assert table.get("/review", wait=0.01).status_code == 202
    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(table.get, "/review", wait=30)
        eventually(lambda: "greed_viewers 1.0" in stack.api.get("/metrics").text)
        stack.work()
        assert ok(held.result(20))["game_id"] == table.id


def test_games_without_people_wait_behind_games_with_them(stack, monkeypatch):
    alone = stack.api.create(AI, AI, rules={"target": 500})
    stack.clock.advance(2)
    sweep(stack.service)
    attended = stack.api.create(AI, ADA)
    order, act = [], stack.service.games.act
    monkeypatch.setattr(stack.service.games, "act", lambda *job: order.append(job[0]) or act(*job))
    stack.work()
    assert order[:2] == [attended.id, alone.id]
    assert alone.game()["status"] == "finished"


def test_a_job_that_is_taken_but_never_started_expires(stack):
    table = stack.api.create(AI, ADA)
    job_id = stack.redis.lpop(f"rq:queue:{TURNS}").decode()
    assert 0 < stack.redis.ttl(f"rq:job:{job_id}") <= DAY
    stack.clock.advance(2)
    stack.sweep()
    assert table.game()["turn"]["seat"] == 1


def test_a_job_that_expires_in_its_queue_is_queued_again(stack):
    table = stack.api.create(AI, ADA)
    stack.redis.delete(*stack.redis.keys("rq:job:*"))
    stack.clock.advance(2)
    stack.work()
    assert stack.sweep() == 1
    assert table.game()["turn"]["seat"] == 1


def test_the_default_table_of_four_is_served_first(fake):
    table = fake.api.create(AI, AI, AI, ADA)
    assert fake.service.jobs.queued_games(TURNS) == {table.id}
