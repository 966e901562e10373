"""Costly AI work waits in queues of its own, so that one client cannot delay the others."""

from greed.games import jobs
from greed_workers.sweeper import sweep
from tests.support.client import ADA, AI, BOB, ok
from tests.support.stack import Stack


def resigned(api):
    table = api.create(ADA, BOB)
    ok(table.move("resign"))
    return table


def test_a_client_has_one_review_waiting_and_gets_them_all_by_asking_again(fake):
    stack = Stack(fake.link, GREED_RATE_LIMIT="on")
    tables = [resigned(stack.api) for _ in range(3)]
    other = resigned(stack.client("192.0.2.1"))
    assert [table.get("/review").status_code for table in [*tables, other]] == [202] * 4
    assert stack.service.jobs.queued_games(jobs.REVIEWS) == {tables[0].id, other.id}
    for made in (1, 2, 3):
        stack.work()
        assert [table.get("/review").status_code for table in tables].count(200) == made


def test_long_reviews_and_big_games_have_queues_of_their_own(fake, monkeypatch):
    waiting = fake.service.jobs.queued_games
    short, long = resigned(fake.api), resigned(fake.api)
    short.get("/review")
    monkeypatch.setattr(jobs, "SHORT_REVIEW_SIZE", 2)
    long.get("/review")
    assert (waiting(jobs.REVIEWS), waiting(jobs.LONG_REVIEWS)) == ({short.id}, {long.id})
    small, big = fake.api.create(*[AI] * 3, ADA), fake.api.create(*[AI] * 4, ADA)
    assert (waiting(jobs.TURNS), waiting(jobs.BIG_GAMES)) == ({small.id}, {big.id})
    fake.work()
    ok(long.get("/review"))
    assert big.game()["turn"]["seat"] == 4


def test_scoring_that_the_ai_must_estimate_waits_in_the_slow_queues(fake):
    waiting, unsolved = fake.service.jobs.queued_games, {"preset": "farkle", "target": 1000}
    solved, other = (fake.api.create(AI, ADA, rules=r) for r in ({"preset": "farkle"}, unsolved))
    assert (waiting(jobs.TURNS), waiting(jobs.BIG_GAMES)) == ({solved.id}, {other.id})
    fake.work()
    assert other.game()["turn"]["seat"] == 1
    ok(other.move("resign", seat=1))
    other.get("/review")
    assert waiting(jobs.LONG_REVIEWS) == {other.id}


def test_an_ai_turn_goes_before_clocks_that_ran_out_earlier(fake, monkeypatch):
    for _ in range(3):
        fake.api.create(ADA, BOB, turn_seconds=5)
    fake.clock.advance(6)
    sweep(fake.service)
    live, served, act = fake.api.create(AI, ADA), [], fake.service.games.act
    monkeypatch.setattr(fake.service.games, "act", lambda *job: served.append(job) or act(*job))
    fake.work()
    assert (served[0], len(served)) == ((live.id, 1), 4)
