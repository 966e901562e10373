"""The short seeded run. It does not judge how long an AI turn waited: test_resuming does."""

from functools import partial

import pytest

from tests.faults.trial import FAULTS, one_redis, redis_cluster, run_trial

pytestmark = [pytest.mark.processes, pytest.mark.usefixtures("real_redis")]


@pytest.mark.parametrize("store", [one_redis, redis_cluster])
def test_nothing_is_lost_doubled_or_left_unpacked_whatever_is_killed(tmp_path, store):
    report = run_trial(tmp_path, seed=1, kills=len(FAULTS), clients=12, on=store)
    assert report.breaches == []
    assert report.kills.keys() == set(FAULTS)
    for mishap in (
        "HTTP replies dropped",
        "streams resumed",
        "webhooks delivered",
        "webhooks refused",
    ):
        assert report.counts[mishap] > 0
    assert report.counts["Redis replies dropped"] > 0 or store is redis_cluster
    assert report.waits


def test_the_same_run_fails_on_a_redis_that_keeps_nothing(tmp_path):
    forgetful = partial(one_redis, options=())
    report = run_trial(tmp_path, seed=1, kills=1, clients=4, size=1, faults=["Redis"], on=forgetful)
    assert "lost" in {breach.kind for breach in report.breaches}
