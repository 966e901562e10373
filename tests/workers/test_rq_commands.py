"""RQ's own commands, as the manual gives them."""

import re
import shlex
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from rq import Worker as RqWorker

from greed.games.jobs import QUEUES
from greed.redis_link.urls import link_to
from tests.faults.fleet import Worker
from tests.support.client import ADA, AI
from tests.support.processes import ROOT, environment, eventually
from tests.support.stack import Stack

pytestmark = pytest.mark.processes


@pytest.fixture
def stack(redis_url):
    with closing(link_to(redis_url)) as link:
        yield Stack(link, lambda: time.time_ns() // 1_000_000)


def rq(verb, url):
    manual = (ROOT / "docs/reference/operations.md").read_text().replace("\\\n", "")
    line = re.search(rf"^rq {verb} .*", manual, re.M)[0].replace("$GREED_REDIS_URL", url)
    return [Path(sys.executable).with_name("rq"), *shlex.split(line, comments=True)[1:]]


def test_a_stock_rq_worker_plays_ai_turns_and_makes_reviews(stack, redis_url):
    attended, alone = stack.api.create(AI, ADA), stack.api.create(AI, AI, rules={"target": 500})
    (ended := stack.api.create(ADA, AI)).move("resign")
    ended.get("/review")
    command = rq("worker", redis_url)
    assert set(QUEUES) <= set(command)
    with subprocess.Popen(command, env=environment(GREED_REDIS_URL=redis_url)) as worker:
        try:
            eventually(lambda: ended.get("/review").status_code == 200, 90)  # The last queue.
        finally:
            worker.kill()  # How RQ's own worker stops is not under test.
    assert (attended.game()["turn"]["seat"], alone.game()["status"]) == (1, "finished")


def test_rq_suspend_holds_greed_s_own_worker_until_rq_resume(stack, redis_url, tmp_path):
    def states():
        return {worker.get_state() for worker in RqWorker.all(stack.redis)}

    worker = Worker(tmp_path, GREED_REDIS_URL=redis_url)
    try:
        assert stack.api.create(AI, ADA).game(wait=30)["turn"]["seat"] == 1
        subprocess.run(rq("suspend", redis_url), check=True)
        table = stack.api.create(AI, ADA)
        eventually(lambda: "suspended" in states())
        assert table.game(wait=3)["turn"]["seat"] == 0
        subprocess.run(rq("resume", redis_url), check=True)
        assert table.game(wait=30)["turn"]["seat"] == 1
    finally:
        worker.kill()
        stack.service.feed.close()
