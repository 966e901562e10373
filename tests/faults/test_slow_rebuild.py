"""A rebuild whose Redis is so far away that it takes longer than its lease."""

from contextlib import closing

import pytest

from greed.eventstore.projections import lease
from greed.eventstore.projections.lease import LeaseUnavailable
from greed.redis_link.urls import link_to
from greed.wiring import offline_service
from tests.faults.relay import Relay
from tests.support.accounts import Holder
from tests.support.client import ADA, BOB
from tests.support.stack import Stack


def test_it_keeps_its_lease_and_restores_every_list(shared_redis, redis_url, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 4.0)
    with (
        closing(link_to(redis_url)) as near,
        Relay(shared_redis.port, delay=0.12) as relay,
        closing(link_to(relay.url)) as far,
    ):
        worker = Stack(near)
        holders = [Holder(worker.api) for _ in range(5)]
        games = [[holder.create(ADA, BOB).id] for holder in holders]
        worker.project()

        def worker_tries_to_take_over(*_):
            with pytest.raises(LeaseUnavailable):
                worker.service.rebuilder.build()

        assert offline_service(far).rebuilder.rebuild(worker_tries_to_take_over) == (10, [])
        assert [holder.games() for holder in holders] == games
