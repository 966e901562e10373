"""While Redis cannot take moves, and afterwards, with no process restarted."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.faults.fleet import Fleet, log_lines, running
from tests.faults.outages import down, frozen, full, read_only
from tests.faults.trial import stored_logs
from tests.support.client import ADA, AI, BOB, OPEN, Client, ok, refusal
from tests.support.processes import DURABLE, RedisServer, eventually

pytestmark = pytest.mark.processes

_RETRIES_SECONDS = 1.5


@pytest.fixture(scope="module")
def redis(real_redis, tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), *DURABLE) as server:
        yield server


@pytest.fixture(scope="module")
def fleet(redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fleet")
    with Fleet(folder, 1, 1, GREED_REDIS_URL=redis.url, GREED_RATE_LIMIT="on") as running_fleet:
        yield running_fleet


def all_at_once(requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def every_game_key(redis):
    names = [name for name in redis.client.keys("greed:{*") if b":game:" in name]
    read = {b"hash": redis.client.hgetall, b"stream": redis.client.xrange}
    return {name: read.get(redis.client.type(name), redis.client.dump)(name) for name in names}


@pytest.mark.parametrize("outage", [down, frozen, full, read_only])
def test_requests_are_refused_whole_and_all_recovers(redis, fleet, outage):
    [node], [worker] = fleet.nodes, fleet.workers
    processes = node.family()
    with Client(node.url) as api:
        table, waiting = api.create(ADA, BOB), api.create(ADA, OPEN)
        create_key, join_key = {"Idempotency-Key": str(uuid.uuid4())}, uuid.uuid4()
        changes = [
            lambda: api.post("/v1/games", json={"players": [ADA, BOB]}, headers=create_key),
            lambda: waiting.join("Cy", key=join_key),
            lambda: table.move("roll", key="first"),
        ]
        games, before = stored_logs(redis.url).keys(), every_game_key(redis)
        with table.stream(after=table.game()["version"]) as events:
            with outage(redis):
                for reply in all_at_once([*changes, lambda: api.get("/readyz")]):
                    assert refusal(reply) == (503, "store_unavailable")
                    assert int(reply.headers["Retry-After"]) > 0
                assert api.get("/healthz").status_code == 200
                if outage in (full, read_only):
                    assert table.game()["status"] == "playing"
            eventually(lambda: api.get("/readyz").status_code == 200)
            if code := {full: "OOM command not", read_only: "READONLY "}.get(outage):
                assert f'"cause":"{code}' in node.output()
            # A frozen Redis still runs what it was sent, so there a refused request may have acted.
            assert outage is frozen or every_game_key(redis) == before

            created, _, moved = map(ok, all_at_once(changes))
            assert stored_logs(redis.url).keys() - games == {created["game"]["id"]}
            assert waiting.types().count("player_joined") == 1
            assert table.types().count("dice_rolled") == 1
            assert next(events) == moved["events"][0]
        assert api.create(AI, ADA).game(wait=30)["turn"]["seat"] == 1
    assert all(map(running, processes))
    assert worker.process.poll() is None


@pytest.mark.parametrize("outage", [down, full, read_only])
def test_a_worker_says_once_that_it_waits_and_then_plays_the_turn_that_was_due(
    redis, fleet, outage
):
    [node], [worker] = fleet.nodes, fleet.workers

    def said(event):
        return [line["duty"] for line in log_lines(worker.output()) if line["event"] == event]

    eventually(lambda: len(said("waiting for Redis")) == len(said("Redis is back")))
    start = len(worker.output())
    with Client(node.url) as api:
        with ExitStack() as trouble:
            with frozen(worker):
                table = api.create(AI, ADA)
                trouble.enter_context(outage(redis))
            eventually(lambda: '"turns"' in worker.output()[start:])
            time.sleep(_RETRIES_SECONDS)
            lines = log_lines(worker.output()[start:])
        assert table.game(wait=30)["turn"]["seat"] == 1
    lines = [line for line in lines if line["event"] != "subscription lost; reconnecting"]
    assert {line["event"] for line in lines} == {"waiting for Redis"}, lines
    assert len({line["duty"] for line in lines}) == len(lines)
