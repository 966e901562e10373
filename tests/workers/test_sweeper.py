import socket

from greed.redis_link.urls import link_to
from greed.storage.jobs import TURNS
from greed_workers.crew import Crew, at_work_on_this_host
from tests.support.client import ADA, AI, BOB, OPEN, ok, refusal
from tests.support.processes import RedisServer, eventually
from tests.support.stack import DAY, Stack


def lose_the_queue(stack):
    stack.redis.delete(*stack.redis.keys("rq:*"))


def test_a_lost_job_is_recovered_within_seconds(stack):
    table = stack.api.create(AI, ADA)
    lose_the_queue(stack)
    assert stack.sweep() == 0
    stack.clock.advance(2)
    assert stack.sweep() == 1
    assert table.game()["turn"]["seat"] == 1
    stack.clock.advance(DAY)
    assert stack.sweep() == 0


def test_a_claim_is_a_lease_that_backs_off(stack):
    stack.api.create(AI, ADA)
    claimed_at = []
    for second in range(1, 25):
        stack.clock.advance(1)
        claimed_at += [second] * stack.service.house.sweep()
        assert stack.service.house.sweep() == 0
    assert claimed_at == [2, 4, 6, 8, 11, 16, 23]


def test_a_sweep_takes_a_bounded_batch(stack):
    games = {stack.api.create(AI, ADA).id for _ in range(12)}
    stack.clock.advance(2)
    batches = [stack.service.schedule.claim(stack.clock(), 5) for _ in range(4)]
    assert list(map(len, batches)) == [5, 5, 2, 0]
    assert {game for batch in batches for game in batch} == games


def test_the_sweeper_runs_turn_clocks(stack):
    table = stack.api.create(ADA, AI, turn_seconds=30)
    stack.clock.advance(30)
    assert stack.sweep() == 0
    for _ in range(3):
        stack.clock.advance(30.001)
        assert stack.sweep() == 1
    assert table.types().count("turn_timed_out") == 3
    assert table.events()[-2]["reason"] == "timed_out"
    assert (table.game()["winner"], table.game()["reason"]) == (1, "last_player")


def test_the_sweeper_ends_idle_games(stack):
    tables = [stack.api.create(ADA, BOB), stack.api.create(ADA, OPEN), stack.api.create(ADA, BOB)]
    stack.clock.advance(29 * DAY)
    tables[2].move("roll")
    stack.clock.advance(DAY + 1)
    assert stack.sweep() == 2
    assert [table.game()["reason"] for table in tables] == ["abandoned", "abandoned", None]


def test_retention_removes_old_finished_games_and_their_index_entries(stack):
    live = stack.api.create(ADA, BOB, public=True)
    only_live = stack.dump()
    old = stack.api.create(ADA, BOB, public=True)
    old.move("resign", key="k")
    old.get("/review")
    stack.work()
    keeper = Stack(stack.link, stack.clock, GREED_RETENTION_DAYS="7").service.house
    stack.clock.advance(7 * DAY)
    assert keeper.clear_out() == 0
    stack.clock.advance(1)
    assert stack.service.house.clear_out() == 0
    assert keeper.clear_out() == 1
    assert refusal(old.get()) == (404, "game_not_found")
    assert [game["id"] for game in ok(stack.api.get("/v1/games"))["games"]] == [live.id]
    assert stack.dump() == only_live


def test_a_crew_finds_lost_work_by_itself_and_reports_its_health(stack, monkeypatch):
    table = stack.api.create(AI, AI, rules={"target": 500})
    lose_the_queue(stack)
    stack.clock.advance(2)
    assert not at_work_on_this_host(stack.service)
    crew = Crew(stack.service)
    crew.start()
    try:
        assert table.game(wait=30)["status"] == "finished"
        eventually(lambda: at_work_on_this_host(stack.service))
        monkeypatch.setattr(socket, "gethostname", lambda: "elsewhere")
        assert not at_work_on_this_host(stack.service)
    finally:
        crew.stop()
    assert stack.service.jobs.depth(TURNS) == 0


def test_retention_makes_room_in_a_full_redis(real_redis, tmp_path):
    with RedisServer(tmp_path) as redis:
        stack = Stack(link_to(redis.url), GREED_RETENTION_DAYS="1")
        old = stack.api.create(ADA, BOB)
        old.move("resign")
        stack.clock.advance(2 * DAY)
        redis.client.config_set("maxmemory", 1)
        crew = Crew(stack.service)
        crew.start()
        try:
            eventually(lambda: old.get().status_code == 404)
        finally:
            crew.stop()
        assert stack.dump() == {}
