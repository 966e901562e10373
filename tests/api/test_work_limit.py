"""The `work` limit keeps one client's costly requests from slowing the others."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import gevent
import pytest
from limits import parse

from greed.api.limits import clients, work
from greed.api.problems import Problem
from greed.api.schemas.house_rules import ScoreRequestSchema
from tests.support.accounts import Holder
from tests.support.client import ADA, BOB, ok, refusal
from tests.support.stack import Stack

JSON = {"Content-Type": "application/json"}
LIMITED = (429, "rate_limited")


class Timeline:
    """A work limiter with a fake clock, for work that costs what the test says."""

    def __init__(self, cost):
        self.now, self.cost = 0.0, cost
        self.limiter = work.WorkLimiter(
            parse("3000/minute"), self.meter, lambda: self.now, self.sleep
        )

    @contextmanager
    def meter(self):
        yield work.CpuMeter(self.cost)

    def sleep(self, seconds):
        self.now += seconds

    def work(self, client="a"):
        with self.limiter.charging(client):
            pass


def limited_stack(fake, cost=0.0, **settings):
    """Return a stack whose ordinary clients, but not its trusted ones, work on a `Timeline`."""
    timeline = Timeline(cost)

    def limiter(rate):
        return timeline.limiter if rate == parse("3000/minute") else work.WorkLimiter(rate)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clients, "WorkLimiter", limiter)
        return Stack(fake.link, GREED_RATE_LIMIT="on", **settings), timeline


def test_costly_work_is_slowed_to_the_clients_share_and_nobody_elses_is():
    timeline = Timeline(cost=0.101)
    for _ in range(100):
        timeline.work()
    assert timeline.now == pytest.approx(99 * 0.1 / 0.05 - 4)
    before = timeline.now
    timeline.work("b")
    assert timeline.now == before


def test_making_a_card_never_delays_the_clients_other_requests(fake):
    stack, timeline = limited_stack(fake, cost=1.0)
    api, position = stack.api, {"scores": [0, 0], "seat": 0, "dice_left": 6}
    ok(api.post("/v1/strategy", json={"rules": {"target": 650}}))
    assert refusal(api.post("/v1/strategy", json={"rules": {"target": 700}})) == LIMITED
    ok(api.post("/v1/strategy", json={"rules": {"preset": "farkle"}}))
    ok(api.post("/v1/advice", json=position))
    assert timeline.now == 0


def test_ordinary_work_is_never_slowed():
    timeline = Timeline(cost=0.001)
    for _ in range(12_000):
        timeline.work()
    assert timeline.now == 0


def test_a_long_wait_is_a_refusal_whose_retry_after_is_enough():
    timeline = Timeline(cost=2)
    timeline.work()
    with pytest.raises(Problem) as refused:
        timeline.work()
    timeline.now = after = int(refused.value.headers["Retry-After"])
    timeline.work()
    assert timeline.now == after


def test_a_client_has_two_costly_requests_under_way_at_most(monkeypatch):
    monkeypatch.setattr(work, "MAX_WAIT_SECONDS", 0)
    timeline = Timeline(cost=0)
    with timeline.limiter.charging("a"), timeline.limiter.charging("a"):
        with pytest.raises(Problem, match="are running"):
            timeline.work()
        timeline.work("b")
    timeline.work()


def test_a_meter_leaves_out_other_greenlets_work():
    def burn():
        until = time.thread_time() + 0.05
        while time.thread_time() < until:
            pass

    with work.measure_cpu() as waiting:
        gevent.spawn(burn).join()
    with work.measure_cpu() as working:
        burn()
        gevent.sleep(0)
    assert waiting.seconds < 0.05 <= working.seconds


def test_every_route_whose_cost_varies_is_charged_and_a_move_is_not(fake):
    stack, timeline = limited_stack(fake)
    api, table = stack.api, stack.api.create(ADA, BOB)
    timeline.cost = 60
    ok(table.get("/hint"))
    costly = [
        *(table.get(tail) for tail in ("/events", "/stream", "/log", "/hint", "/review")),
        table.get(version=1),
        api.get("/v1/games"),
        api.post("/v1/advice", json={"scores": [0, 0], "seat": 0, "dice_left": 6}),
        api.post("/v1/replays", json={}),
        api.post("/v1/rules/explain", json={}),
        api.post("/v1/score", content=b" " * 3000, headers=JSON),
    ]
    assert [refusal(reply) for reply in costly] == [LIMITED] * len(costly)
    ok(table.move("roll"))
    ok(table.get())
    ok(stack.client("192.0.2.1").get(f"{table.path}/log"))


@pytest.mark.parametrize(("padding", "status"), [(0, 200), (3000, 429)])
def test_a_chunked_move_is_charged_only_if_it_is_long(fake, padding, status):
    stack, _ = limited_stack(fake, cost=60)
    table = stack.api.create(ADA, BOB)
    ok(table.get("/hint"))
    reply = stack.app.test_client().post(
        f"{table.path}/roll",
        data=b"{}" + b" " * padding,
        headers=JSON
        | {"Authorization": f"Bearer {table.tokens[0]}", "Transfer-Encoding": "chunked"},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert reply.status_code == status


def long_game(api):
    """Return a finished game whose log is longer than one page of 200 events."""
    table = api.create(ADA, BOB, seed="greed", rules={"target": 12_000})
    table.play_out()
    assert len(table.events()) > 200
    return table


def test_a_streams_catching_up_is_charged_to_its_address_or_trusted_account(fake):
    club, game = Holder(fake.api), long_game(fake.api)
    stack, timeline = limited_stack(fake, cost=0.201, GREED_TRUSTED_ACCOUNTS=club.id)
    events, game.api = game.events(), stack.api
    with game.stream(club.auth) as streamed:
        assert list(streamed) == events
    assert timeline.now == 0
    with game.stream() as streamed:
        assert list(streamed) == events
    assert timeline.now >= 4 * (len(events) // 200)


def test_a_long_log_is_read_from_redis_in_short_pages(fake, monkeypatch):
    table = long_game(fake.api)
    whole, run, replies = table.events(), fake.link.run, []

    def recorded_run(*args):
        replies.append(run(*args))
        return replies[-1]

    def most_events_in_one_reply():
        most = max(len(set(re.findall(r'{"version":(\d+)', str(reply)))) for reply in replies)
        replies.clear()
        return most

    monkeypatch.setattr(fake.link, "run", recorded_run)
    page = 200 + 1  # Each reply also has the log's last event.
    assert table.events() == whole
    assert ok(table.get("/events", after=1, limit=201))["events"] == whole[1:202]
    assert most_events_in_one_reply() == page < len(whole)
    fake.service.store.log.state_at(table.id, len(whole))
    assert most_events_in_one_reply() == page
    fake.project()  # This packs the log. Each read then unpacks all of it, so there must be few.
    replies.clear()
    assert table.events() == whole
    assert len(replies) == 2


def test_only_the_unknown_fields_that_will_be_named_are_looked_at(fake):
    body = {str(n): 0 for n in range(900)} | {"faces": "g"}
    with pytest.raises(Exception, match="Unknown field") as refused:
        ScoreRequestSchema().load(body)
    assert list(refused.value.messages).count("faces") == 1
    assert len(refused.value.messages) == 21
    reply = fake.api.post("/v1/score", content=json.dumps(body, separators=",:"), headers=JSON)
    assert reply.json()["errors"]["faces"] == ["Must be a list."]


UNDER_GEVENT = """
from gevent import monkey, spawn_later
monkey.patch_all()
import time
from greed.api.limits.work import measure_cpu, run_in_thread

def compute():
    until = time.thread_time() + 0.05
    while time.thread_time() < until or not other_request_ran:
        pass
    raise KeyError("refused")

other_request_ran = []
spawn_later(0.01, other_request_ran.append, True)
try:
    with measure_cpu() as meter:
        run_in_thread(compute)
except KeyError as error:
    print(error, meter.seconds >= 0.05, run_in_thread(lambda: 7))
"""


@pytest.mark.processes
def test_work_in_a_thread_lets_other_requests_run_and_is_still_charged():
    done = subprocess.run([sys.executable, "-c", UNDER_GEVENT], capture_output=True, timeout=60)
    assert (done.stdout, done.stderr) == (b"'refused' True 7\n", b"")
