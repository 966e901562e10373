"""How soon an AI turn is resumed, by the service's own clock, which no busy machine can stretch."""

import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from rq.utils import utcformat

from greed.redis_link.urls import link_to
from greed.storage import keys
from greed.storage.jobs import TURNS
from greed.wiring import build_service
from greed_workers import crew as crew_module
from greed_workers.crew import PAUSE_SECONDS, Crew, at_work_on_this_host
from tests.faults.history import RESUME_SECONDS
from tests.faults.outages import down, full, read_only
from tests.support.client import ADA, AI
from tests.support.processes import RedisServer, eventually

_QUEUE = f"rq:queue:{TURNS}"


def test_a_turn_is_resumed_in_time_though_its_job_is_lost_twice(stack):
    table = stack.api.create(AI, ADA)
    began, losses = stack.clock(), 0
    while table.game()["turn"]["seat"] == 0:
        if losses < 2 and stack.redis.lpop(_QUEUE):
            losses += 1
        stack.work()
        stack.clock.advance(PAUSE_SECONDS)
        stack.service.house.sweep()
        assert stack.clock() - began <= RESUME_SECONDS * 1000
    assert losses == 2


def test_a_backlog_is_not_queued_again_but_a_job_lost_before_it_is(stack):
    def queue_has_waited(seconds):
        stack.clock.advance(seconds)
        head = f"rq:job:{stack.redis.lindex(_QUEUE, 0).decode()}"
        since = datetime.now(UTC) - timedelta(seconds=seconds + 1)
        stack.redis.hset(head, "enqueued_at", utcformat(since))

    lost = stack.api.create(AI, ADA)
    stack.redis.lpop(_QUEUE)
    stack.clock.advance(100)
    for _ in range(3):
        stack.api.create(AI, ADA)
    queue_has_waited(10)
    assert stack.service.house.sweep() == 1
    stack.work()
    assert lost.game()["turn"]["seat"] == 1


@pytest.mark.parametrize("outage", [down, full, read_only])
def test_an_outage_of_the_queue_alone_lengthens_no_lease(
    real_redis, fake, tmp_path, monkeypatch, outage
):
    rounds = threading.Semaphore(0)
    sweep = Crew._sweep
    monkeypatch.setattr(crew_module, "PAUSE_SECONDS", 0.02)
    monkeypatch.setattr(Crew, "_sweep", lambda crew: (rounds.release(), sweep(crew)))

    with RedisServer(tmp_path) as redis, closing(link_to(redis.url)) as queue:
        service = build_service(fake.settings, fake.link, queue, fake.clock)
        crew = Crew(service)
        crew.start()
        try:
            eventually(lambda: at_work_on_this_host(service))
            with outage(redis):
                eventually(lambda: "turns" in crew._waiting)
                table = fake.api.create(AI, ADA)
                while rounds.acquire(blocking=False):
                    pass
                assert rounds.acquire(timeout=30)
                fake.clock.advance(10)
                assert all(rounds.acquire(timeout=30) for _ in range(3))
                assert not fake.redis.exists(keys.index_keys(table.id).attempts)
            assert table.game(wait=30)["turn"]["seat"] == 1
            redis.client.flushall()
            eventually(lambda: at_work_on_this_host(service))
        finally:
            crew.stop()
