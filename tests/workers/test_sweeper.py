from greed.games.jobs import TURNS, UNATTENDED
from greed.redis_link.urls import link_to
from greed_workers.duties import duties_running
from greed_workers.sweeper import sweep
from tests.support.client import ADA, AI, BOB, OPEN, ok, refusal
from tests.support.processes import RedisServer, eventually
from tests.support.stack import DAY, OUTBOX, Stack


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
        stack.redis.delete(f"rq:queue:{TURNS}")
        claimed_at += [second] * sweep(stack.service)
        stack.redis.delete(f"rq:queue:{TURNS}")
        assert sweep(stack.service) == 0
    assert claimed_at == [2, 4, 6, 8, 11, 16, 23]


def test_a_sweep_takes_a_bounded_batch(stack):
    games = {stack.api.create(AI, ADA).id for _ in range(12)}
    stack.clock.advance(2)
    lose_the_queue(stack)
    assert [sweep(stack.service, limit=5) for _ in range(4)] == [5, 5, 2, 0]
    assert stack.service.jobs.queued_games(TURNS) == games


def test_a_game_whose_job_is_waiting_gets_no_other_however_long_it_waits(stack):
    for players in [(AI, AI), (AI, ADA)] * 10:
        stack.api.create(*players)
    for _ in range(30):
        stack.clock.advance(2)
        assert sweep(stack.service) == 0
    assert [stack.service.jobs.depth(queue) for queue in (TURNS, UNATTENDED)] == [10, 10]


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
    only_live = stack.dump(but=(*OUTBOX, ":totals"))
    old = stack.api.create(ADA, BOB, public=True)
    old.move("resign", key="k")
    old.get("/review")
    stack.work()
    stack.project()
    keeper = Stack(stack.link, stack.clock, GREED_RETENTION_DAYS="7").service.retention
    stack.clock.advance(7 * DAY)
    assert keeper.remove_expired() == 0
    stack.clock.advance(1)
    assert stack.service.retention.remove_expired() == 0
    assert keeper.remove_expired() == 1
    assert refusal(old.get()) == (404, "game_not_found")
    assert [game["id"] for game in ok(stack.api.get("/v1/games"))["games"]] == [live.id]
    assert stack.dump(but=(*OUTBOX, ":totals")) == only_live


def test_retention_waits_until_every_projection_has_seen_the_game(stack):
    old = stack.api.create(ADA, BOB)
    old.move("resign")
    stack.clock.advance(2 * DAY)
    keeper = Stack(stack.link, stack.clock, GREED_RETENTION_DAYS="1").service.retention
    assert keeper.remove_expired() == 0
    stack.project()
    assert keeper.remove_expired() == 1


def test_retention_makes_room_in_a_full_redis(real_redis, tmp_path):
    with RedisServer(tmp_path) as redis:
        stack = Stack(link_to(redis.url), GREED_RETENTION_DAYS="1")
        old = stack.api.create(ADA, BOB)
        old.move("resign")
        stack.clock.advance(2 * DAY)
        redis.client.config_set("maxmemory", 1)
        stack.project()
        with duties_running(stack.service):
            eventually(lambda: old.get().status_code == 404)
        assert stack.dump(but=(*OUTBOX, ":totals")) == {}
