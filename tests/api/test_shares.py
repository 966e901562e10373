"""One client within its limits cannot spoil the service for others."""

import json
import time
from contextlib import ExitStack, contextmanager

import gevent
import pytest
from hypothesis import given
from hypothesis import strategies as st
from limits import parse

from greed import cpu_time
from greed.api.limits import shares, throttle
from greed.api.problems import Problem
from greed.api.schemas.rules import ScoreRequestSchema
from greed.games import jobs, queries, strict_json
from greed_workers.sweeper import sweep
from tests.support.accounts import Holder
from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.stack import Stack

JSON = {"Content-Type": "application/json"}
LIMITED = (429, "rate_limited")


class Timeline:
    """Shares on a clock of the test's own, for work that costs what the test says."""

    def __init__(self, cost):
        self.now, self.cost = 0.0, cost
        self.shares = shares.Shares(parse("3000/minute"), self.meter, lambda: self.now, self.sleep)

    @contextmanager
    def meter(self):
        yield cpu_time.Meter(0, self.cost)

    def sleep(self, seconds):
        self.now += seconds

    def work(self, client="a"):
        with self.shares.spending(client):
            pass


def limited_stack(fake, cost=0.0, **settings):
    stack, timeline = Stack(fake.link, GREED_RATE_LIMIT="on", **settings), Timeline(cost)
    object.__setattr__(stack.app.extensions["greed"], "shares", timeline.shares)
    return stack, timeline


def test_costly_work_is_slowed_to_the_clients_share_and_nobody_elses_is():
    timeline = Timeline(cost=0.101)
    for _ in range(100):
        timeline.work()
    assert timeline.now == pytest.approx(99 * 0.1 / 0.05 - 4)
    before = timeline.now
    timeline.work("b")
    assert timeline.now == before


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
    monkeypatch.setattr(shares, "MOST_WAIT_SECONDS", 0)
    timeline = Timeline(cost=0)
    with timeline.shares.spending("a"), timeline.shares.spending("a"):
        with pytest.raises(Problem, match="under way"):
            timeline.work()
        timeline.work("b")
    timeline.work()


def test_a_meter_leaves_out_other_greenlets_work():
    def burn():
        until = time.thread_time() + 0.05
        while time.thread_time() < until:
            pass

    with cpu_time.metered() as waiting:
        gevent.spawn(burn).join()
    with cpu_time.metered() as working:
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


def test_chunked_bodies_have_a_share_of_their_own(fake):
    stack, timeline = limited_stack(fake, cost=60)
    table = stack.api.create(ADA, BOB)
    ok(table.get("/hint"))
    headers = {"Authorization": f"Bearer {table.tokens[0]}", "Transfer-Encoding": "chunked"}
    ok(stack.api.post(f"{table.path}/roll", headers=headers))
    assert timeline.now == 0
    assert refusal(stack.api.post(f"{table.path}/resign", headers=headers)) == LIMITED


def test_a_trusted_accounts_stream_catches_up_on_its_higher_share(fake, monkeypatch):
    club = Holder(fake.api)
    stack, ordinary = limited_stack(fake, cost=60, GREED_TRUSTED_ACCOUNTS=club.id)
    table = resigned(stack.api)
    monkeypatch.setattr(queries, "_PAGE", 1)
    with table.stream(club.auth) as events:
        assert list(events) == table.events()
    assert ordinary.now == 0


def test_a_long_log_is_read_in_short_pages_and_a_streams_catching_up_is_charged(fake, monkeypatch):
    stack, timeline = limited_stack(fake)
    table = stack.api.create(ADA, BOB, seed="greed", rules={"target": 1000})
    table.play_out()
    whole, log, limits = table.events(), stack.service.store.log, []
    read = log.read
    monkeypatch.setattr(queries, "_PAGE", 4)
    monkeypatch.setattr(log, "read", lambda *args: limits.extend(args[2:]) or read(*args))
    assert table.events() == whole
    assert ok(table.get("/events", after=1, limit=10))["events"] == whole[1:11]
    assert max(limits) == 4
    stack.project()  # Packs it.
    limits.clear()
    assert table.events() == whole
    assert len(limits) == 2

    timeline.cost = 0.201
    with table.stream() as events:
        assert list(events) == whole
    assert timeline.now >= 4 * (len(whole) // 4 - 1)


def test_long_replies_that_are_left_unread_are_bounded(fake, monkeypatch):
    stack, _ = limited_stack(fake)
    table = stack.api.create(ADA, BOB)
    monkeypatch.setattr(throttle, "MOST_UNSENT_BYTES", 2 * len(table.get("/log").content))
    monkeypatch.setattr("greed.api.context.SEND_BUFFER_BYTES", 0)
    with ExitStack() as unread:
        for _ in range(2):
            unread.enter_context(stack.api.stream("GET", f"{table.path}/log"))
        assert refusal(table.get("/log")) == refusal(table.get("/events")) == LIMITED
        ok(stack.client("192.0.2.1").get(f"{table.path}/log"))
    ok(table.get("/log"))


def test_a_wait_with_something_to_return_needs_no_place(fake):
    stack, _ = limited_stack(fake, GREED_STREAMS_PER_CLIENT="1")
    table, ai_first = stack.api.create(ADA, BOB), stack.api.create(AI, ADA)
    with table.stream():
        version = table.game(wait=1)["version"]
        assert ok(table.get("/events", wait=1))["next_after"] == version
        assert refusal(table.get("/events", after=version, wait=1)) == LIMITED
        assert refusal(ai_first.get(wait=1)) == LIMITED


def test_only_the_unknown_fields_that_will_be_named_are_looked_at(fake):
    body = {str(n): 0 for n in range(900)} | {"faces": "g"}
    with pytest.raises(Exception, match="Unknown field") as refused:
        ScoreRequestSchema().load(body)
    assert list(refused.value.messages).count("faces") == 1
    assert len(refused.value.messages) == 21
    reply = fake.api.post("/v1/score", content=json.dumps(body, separators=",:"), headers=JSON)
    assert reply.json()["errors"]["faces"] == ["Must be a list."]


def test_a_body_of_too_many_values_is_refused_unparsed(fake, monkeypatch):
    monkeypatch.delattr(strict_json, "_decode")
    body = json.dumps({str(n): 0 for n in range(7000)}, separators=",:")
    reply = fake.api.post("/v1/score", content=body, headers=JSON)
    assert (reply.json()["code"], list(reply.json()["errors"])) == ("invalid_request", ["body"])


@pytest.mark.parametrize(
    "body",
    [b"{%b}" % b",".join(b'"%d":0' % n for n in range(3000)), b"[%b{}]" % (b"{}," * 200_000)],
    ids=["keys", "objects"],
)
def test_a_log_of_too_many_values_is_refused_unparsed(fake, monkeypatch, body):
    monkeypatch.delattr(strict_json, "_decode")
    assert "holds more" in fake.api.post("/v1/replays", content=body, headers=JSON).json()["detail"]


@given(st.lists(st.text('\\",[{}]é'), min_size=1), st.integers(1, 9))
def test_marks_inside_strings_are_skipped_wherever_a_window_ends(strings, window):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(strict_json, "_WINDOW", window)
        marks = b"".join(strict_json._marks(json.dumps(strings)))
    assert marks == b"[" + b"," * (len(strings) - 1) + b"]"


def resigned(api):
    table = api.create(ADA, BOB)
    ok(table.move("resign"))
    return table


def test_a_client_has_one_review_waiting_and_gets_them_all_by_asking_again(fake):
    stack, _ = limited_stack(fake)
    tables = [resigned(stack.api) for _ in range(3)]
    other = resigned(stack.client("192.0.2.1"))
    assert [table.get("/review").status_code for table in [*tables, other]] == [202] * 4
    assert stack.service.jobs.queued_games(jobs.REVIEWS) == {tables[0].id, other.id}
    for made in (1, 2, 3):
        stack.work()
        assert [table.get("/review").status_code for table in tables].count(200) == made


def test_long_reviews_and_big_games_have_queues_of_their_own(fake, monkeypatch):
    waiting = fake.service.jobs.queued_games
    short, long = resigned(fake.api), resigned(fake.api)
    short.get("/review")
    monkeypatch.setattr(jobs, "SHORT_REVIEW_SIZE", 2)
    long.get("/review")
    assert (waiting(jobs.REVIEWS), waiting(jobs.LONG_REVIEWS)) == ({short.id}, {long.id})
    small, big = fake.api.create(*[AI] * 3, ADA), fake.api.create(*[AI] * 4, ADA)
    assert (waiting(jobs.TURNS), waiting(jobs.BIG_GAMES)) == ({small.id}, {big.id})
    fake.work()
    ok(long.get("/review"))
    assert big.game()["turn"]["seat"] == 4


def test_scoring_that_the_ai_must_estimate_waits_in_the_slow_queues(fake):
    waiting, unsolved = fake.service.jobs.queued_games, {"preset": "farkle", "target": 1000}
    solved, other = (fake.api.create(AI, ADA, rules=r) for r in ({"preset": "farkle"}, unsolved))
    assert (waiting(jobs.TURNS), waiting(jobs.BIG_GAMES)) == ({solved.id}, {other.id})
    fake.work()
    assert other.game()["turn"]["seat"] == 1
    ok(other.move("resign", seat=1))
    other.get("/review")
    assert waiting(jobs.LONG_REVIEWS) == {other.id}


def test_an_ai_turn_goes_before_clocks_that_ran_out_earlier(fake, monkeypatch):
    for _ in range(3):
        fake.api.create(ADA, BOB, turn_seconds=5)
    fake.clock.advance(6)
    sweep(fake.service)
    live, served, act = fake.api.create(AI, ADA), [], fake.service.commands.act
    monkeypatch.setattr(fake.service.commands, "act", lambda *job: served.append(job) or act(*job))
    fake.work()
    assert (served[0], len(served)) == ((live.id, 1), 4)
