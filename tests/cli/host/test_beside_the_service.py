"""The commands as real processes, beside a `greed serve` on its private Redis and without one."""

import json
import signal
import subprocess

import pytest

from tests.support.client import ADA, BOB, OPEN, Client
from tests.support.processes import GREED, Server, environment, eventually, greed

pytestmark = pytest.mark.processes


def test_a_host_follows_reviews_lists_and_removes_games(real_redis, tmp_path):
    data, printed = {"GREED_DATA_DIR": tmp_path / "data"}, tmp_path / "logs.jsonl"
    assert "holds no games" in greed("status", **data).stderr
    with Server(tmp_path) as server, Client(server.url) as api, printed.open("w") as out:
        first, second = api.create(ADA, BOB), api.create(ADA, BOB)
        first.play_turn()
        first.move("resign")
        follower = subprocess.Popen(
            [*GREED, "logs", "--follow"],
            env=environment(**data),
            stdout=out,
            stderr=subprocess.PIPE,
            text=True,
        )
        try:
            eventually(lambda: first.id in printed.read_text())
            (cancelled := api.create(ADA, OPEN)).move("cancel")
            eventually(lambda: cancelled.id in printed.read_text())
            eventually(lambda: greed("status", **data).stdout.endswith("All is well.\n"))
        finally:
            follower.send_signal(signal.SIGTERM)
            since = follower.communicate(timeout=30)[1].split()[-1]
        assert (follower.returncode, printed.read_text().count("\n")) == (0, 2)
        second.move("resign")

    [line] = greed("logs", "--since", since, **data).stdout.splitlines()
    assert second.id in line
    review = greed("review", "--csv", "-", stdin=greed("logs", **data).stdout.encode())
    assert review.returncode == 0, review.stderr
    assert greed("remove", first.id, stdin=b"y\n", **data).returncode == 0
    done = greed("status", "--json", **data)
    assert (done.returncode, json.loads(done.stdout)["games"]["finished"]) == (1, 2)
    assert "start `greed serve`" in greed("logs", "--follow", **data).stderr
