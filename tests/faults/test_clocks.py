"""Turn clocks, with real processes that stop, freeze or have the wrong time."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from email.utils import parsedate_to_datetime

import pytest

from greed.redis_link.urls import link_to
from greed.support.times import parse_time
from greed.wiring import offline_service
from tests.faults.fleet import Node, Worker, status_of
from tests.support.client import ADA, AI, BOB, Client, ok
from tests.support.processes import environment, eventually, free_port
from tests.support.stack import DAY

pytestmark = pytest.mark.processes

WRONG_CLOCK = """
import os, pathlib, time
right, offset = time.time_ns, pathlib.Path(os.environ["CLOCK_OFFSET_FILE"])
time.time_ns = lambda: right() + int(offset.read_text()) * 10**9
time.time = lambda: time.time_ns() / 1e9
"""


def assert_given_back(table, at_least):
    """A busy machine may add gaps of its own, so this looks for the one that the test made."""

    def long_gaps():
        return [
            event
            for event in table.events()
            if event["type"] == "turn_extended"
            and parse_time(event["gap_to"]) - parse_time(event["gap_from"]) >= at_least * 1000
        ]

    [extended] = eventually(long_gaps)
    assert "turn_timed_out" not in table.types()[: extended["version"]]
    assert parse_time(extended["deadline"]) > parse_time(extended["gap_to"])
    ok(table.api.post("/v1/replays", json=ok(table.get("/log"))))


def test_a_restart_of_everything_costs_a_turn_nothing(real_redis, tmp_path):
    with Node(tmp_path) as node:
        table = Client(node.url).create(ADA, BOB, turn_seconds=8)
    time.sleep(8)
    with Node(tmp_path) as node:
        table.api = Client(node.url)
        assert_given_back(table, 8)
        eventually(lambda: "turn_timed_out" in table.types())


@contextmanager
def stock_gunicorn(redis_url):
    address = f"127.0.0.1:{free_port()}"
    command = [sys.executable, "-m", "gunicorn", "-k", "gevent", "-b", address, "greed.wsgi:app"]
    process = subprocess.Popen(
        [*command, "--no-control-socket"],
        env=environment(GREED_REDIS_URL=redis_url, GREED_RATE_LIMIT="off"),
        start_new_session=True,
    )
    try:
        eventually(lambda: status_of(f"http://{address}/readyz") == 200, 90)
        yield process, Client(f"http://{address}")
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_a_worker_times_nobody_out_while_the_only_node_is_frozen(redis_url, tmp_path):
    worker = Worker(tmp_path, GREED_REDIS_URL=redis_url)
    try:
        with stock_gunicorn(redis_url) as (node, api):
            table = api.create(ADA, AI, turn_seconds=3)
            os.killpg(node.pid, signal.SIGSTOP)
            time.sleep(14)
            os.killpg(node.pid, signal.SIGCONT)
            assert_given_back(table, 14)
            eventually(lambda: "turn_timed_out" in table.types())
    finally:
        worker.kill()


def test_a_node_with_the_wrong_time_does_no_harm(redis_url, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WRONG_CLOCK)
    (offset := tmp_path / "offset").write_text("90")
    wrong = {"PYTHONPATH": tmp_path, "CLOCK_OFFSET_FILE": offset}
    settings = {"GREED_REDIS_URL": redis_url, "GREED_RETENTION_DAYS": 7}
    with Node(tmp_path, **settings, **wrong) as node, closing(link_to(redis_url)) as link:
        api, began = Client(node.url), time.time()
        timed, idle, over = (api.create(ADA, BOB, turn_seconds=s) for s in (80, None, None))
        ok(over.move("resign"))
        for seconds in (90, 31 * DAY, -31 * DAY):
            (tmp_path / "next").write_text(str(seconds))
            (tmp_path / "next").replace(offset)
            assert abs(_own_time(api) - time.time() - seconds) < 30
            swept = api.create(ADA, BOB, turn_seconds=2)
            eventually(lambda swept=swept: "turn_timed_out" in swept.types())
            assert began - 1 <= parse_time(swept.events()[-1]["at"]) / 1000 <= time.time()
            ok(swept.move("resign"))
            assert "greed_overdue_turns 0.0" in api.get("/metrics").text
        store = offline_service(link).store
        assert [store.load(table.id).state.turn.number for table in (timed, idle)] == [1, 1]
        assert over.game()["status"] == "finished"


def _own_time(api):
    return parsedate_to_datetime(api.get("/healthz").headers["Date"]).timestamp()
