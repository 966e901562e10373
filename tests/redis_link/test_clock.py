import time
from types import SimpleNamespace

import pytest

from greed.redis_link import clock
from greed.redis_link.urls import link_to
from tests.support.stack import DAY


@pytest.fixture
def host(monkeypatch):
    """The node's clocks, which stand still unless the test moves them."""
    now = SimpleNamespace(wall=0.0, monotonic=0.0)
    own = SimpleNamespace(time=lambda: now.wall, monotonic=lambda: now.monotonic)
    monkeypatch.setattr(clock, "time", own)
    return now


@pytest.mark.parametrize("error", [90, 31 * DAY, -90, -31 * DAY])
@pytest.mark.parametrize("stepped", [("wall",), ("wall", "monotonic")])
def test_the_time_is_the_stores_whatever_happens_to_the_nodes(redis_url, host, error, stepped):
    now = clock.StoreClock(link_to(redis_url))
    for _ in range(3):
        before = time.time()
        assert before - 0.002 <= now() / 1000 <= time.time()
        for name in stepped:
            setattr(host, name, getattr(host, name) + error)


def test_it_counts_on_between_readings(shared_redis, redis_url, host):
    now = clock.StoreClock(link_to(redis_url))
    first = now()
    shared_redis.client.config_resetstat()
    host.wall = host.monotonic = 1.5
    assert now() - first == pytest.approx(1500, abs=1)
    assert "cmdstat_time" not in shared_redis.client.info("commandstats")
