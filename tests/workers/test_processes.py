"""How a worker's jobs are spread over processes, and what those processes hold."""

import sys

import pytest

from tests.faults.fleet import Node, Worker, running
from tests.support.client import ADA, AI, BOB, Client
from tests.support.processes import eventually

pytestmark = pytest.mark.processes

ENDLESS_REVIEW = """
import greed_workers.jobs
def review(game_id):
    print("review started", flush=True)
    while True:
        pass
greed_workers.jobs.review = review
"""
AS_ON_MACOS = """
import greed.server.worker_process
greed.server.worker_process.SHARE_MEMORY = False
greed.server.worker_process.warm_up = lambda: exit("The supervisor used NumPy.")
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")


def greed_after(patch):
    return [sys.executable, "-c", f"{patch}\nfrom greed.cli.main import main\nmain()"]


@on_linux
def test_neither_an_ai_turn_nor_a_stop_waits_for_a_review(redis_url, tmp_path):
    with Node(tmp_path, command=greed_after(ENDLESS_REVIEW), GREED_REDIS_URL=redis_url) as node:
        with Client(node.url) as api:
            (ended := api.create(ADA, BOB)).move("resign")
            ended.get("/review")
            eventually(lambda: "review started" in node.output())
            for ais in (1, 5):
                table = api.create(*[AI] * ais, ADA)
                assert table.game(wait=30)["turn"]["seat"] == ais
        family = node.family()
        assert node.stop() == 0
        assert not any(map(running, family))


@on_linux
def test_an_idle_node_has_few_processes_and_connections(shared_redis, redis_url, tmp_path):
    def connections():
        return len(shared_redis.client.client_list())

    others = connections()
    with Node(tmp_path, GREED_REDIS_URL=redis_url) as node, Client(node.url) as api:
        table = api.create(ADA, AI, rules={"target": 500})
        table.play_out()
        assert table.get("/review", wait=30).status_code == 200
        assert len(node.family()) == 5
        eventually(lambda: connections() - others <= 14)
        turns, reviews = node.workers()
        assert reviews.nice() > turns.nice()
        for worker in (turns, reviews):
            assert all(each.status != "LISTEN" for each in worker.net_connections())


def test_where_forking_is_unsafe_each_process_is_a_new_program(redis_url, tmp_path):
    worker = Worker(tmp_path, greed_after(AS_ON_MACOS), GREED_REDIS_URL=redis_url)
    try:
        assert [part.cmdline()[-1] for part in worker.parts()] == ["turns", "reviews"]
        with (
            Node(tmp_path, "--workers", 0, GREED_REDIS_URL=redis_url) as node,
            Client(node.url) as api,
        ):
            table = api.create(AI, ADA)
            assert table.game(wait=30)["turn"]["seat"] == 1
            table.move("resign", 1)
            assert table.get("/review", wait=30).status_code == 200
        worker.process.terminate()
        assert worker.process.wait(30) == 0
    finally:
        worker.kill()
