"""How soon an AI turn is resumed, by the service's own clock, which no busy machine can stretch."""

from contextlib import closing

import pytest

from greed.games.jobs import TURNS
from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.urls import link_to
from greed.wiring import build_service
from greed_workers.sweeper import SWEEP_SECONDS, sweep
from tests.faults.history import RESUME_SECONDS
from tests.faults.outages import down, full, read_only
from tests.support.client import ADA, AI
from tests.support.processes import RedisServer
from tests.support.stack import index_of

_QUEUE = f"rq:queue:{TURNS}"


def test_a_turn_is_resumed_in_time_though_its_job_is_lost_twice(stack):
    table = stack.api.create(AI, ADA)
    began, losses = stack.clock(), 0
    while table.game()["turn"]["seat"] == 0:
        if losses < 2 and stack.redis.lpop(_QUEUE):
            losses += 1
        stack.work()
        stack.clock.advance(SWEEP_SECONDS)
        sweep(stack.service)
        assert stack.clock() - began <= RESUME_SECONDS * 1000
    assert losses == 2


def test_a_backlog_is_not_queued_again_but_a_job_lost_before_it_is(stack):
    lost = stack.api.create(AI, ADA)
    stack.redis.lpop(_QUEUE)
    stack.clock.advance(100)
    for _ in range(3):
        stack.api.create(AI, ADA)
    stack.clock.advance(10)
    assert sweep(stack.service) == 1
    stack.work()
    assert lost.game()["turn"]["seat"] == 1


@pytest.mark.parametrize("outage", [down, full, read_only])
def test_an_outage_of_the_queue_alone_lengthens_no_lease(real_redis, fake, tmp_path, outage):
    with RedisServer(tmp_path) as redis, closing(link_to(redis.url)) as queue:
        service = build_service(fake.settings, fake.link, queue, fake.clock)
        table = fake.api.create(AI, ADA)
        fake.clock.advance(10)
        with outage(redis), pytest.raises(StoreUnavailable):
            sweep(service)
        assert not fake.redis.exists(index_of(table, "attempts"))
        assert sweep(service) == 1
