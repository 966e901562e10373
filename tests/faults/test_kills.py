"""The short seeded run. It does not judge how long an AI turn waited: test_resuming does."""

import pytest

from tests.faults.trial import FAULTS, run_trial

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("real_redis")]


def test_nothing_is_lost_or_doubled_whatever_is_killed(tmp_path):
    report = run_trial(tmp_path, seed=1, kills=len(FAULTS), clients=12)
    assert report.breaches == []
    assert report.kills.keys() == set(FAULTS)
    for mishap in ("HTTP replies dropped", "Redis replies dropped", "streams resumed"):
        assert report.counts[mishap] > 0
    assert report.waits


def test_the_same_run_fails_on_a_redis_that_keeps_nothing(tmp_path):
    report = run_trial(
        tmp_path, seed=1, kills=1, clients=4, size=1, faults=["Redis"], redis_options=()
    )
    assert "lost" in {breach.kind for breach in report.breaches}
