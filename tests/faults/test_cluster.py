"""Two API nodes and two workers on a three-node Redis Cluster, the queue on a Redis of its own."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from greed.eventstore import keys
from tests.faults.crowd import Crowd
from tests.faults.fleet import Fleet
from tests.faults.outages import down, frozen
from tests.faults.stores import cluster_of_three
from tests.faults.trial import breaches_after, let_play, stored_logs
from tests.support.client import ADA, AI, BOB, OPEN, Client, ok, refusal
from tests.support.processes import GREED, RedisServer, environment, eventually, greed
from tests.support.stack import key_of

pytestmark = pytest.mark.processes


@pytest.fixture(scope="module")
def running_cluster(real_redis, tmp_path_factory):
    with cluster_of_three(tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture(scope="module")
def queue(real_redis, tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("queue")) as server:
        yield server


@pytest.fixture(scope="module")
def fleet(running_cluster, queue, tmp_path_factory):
    settings = {
        "GREED_REDIS_URL": running_cluster.url,
        "GREED_QUEUE_URL": queue.url,
        "GREED_RATE_LIMIT": "replays=2/hour,create=1000/minute,streams=10000/minute,"
        "challenges=1000/minute",
    }
    with Fleet(tmp_path_factory.mktemp("fleet"), 2, 2, **settings) as started:
        yield started


@pytest.fixture
def cluster(running_cluster):
    """The Cluster, with every node up and no data."""
    eventually(running_cluster.whole)
    empty(running_cluster)
    return running_cluster


@pytest.fixture
def apis(fleet, cluster):
    with Client(fleet.nodes[0].url) as one, Client(fleet.nodes[1].url) as other:
        yield one, other


def empty(cluster):
    for node in cluster.nodes:
        node.client.flushall()


def test_a_crowd_loses_nothing_while_a_slot_moves_and_a_node_restarts(cluster, fleet):
    with Crowd(fleet.urls, seed=2, clients=12, think=0.05) as crowd:
        every_log = keys.stream_key_pattern("game", "log")
        eventually(lambda: all(node.client.keys(every_log) for node in cluster.nodes), 90)
        let_play(crowd, moves=30)
        cluster.move_slot(keys.stream_key("game", list(crowd.histories)[-1], "log"))
        let_play(crowd, moves=30)
        with down(cluster.nodes[0]):
            eventually(lambda: crowd.counts["retries after a 503"])
        assert breaches_after(crowd, cluster.url) == []


def test_the_lobby_and_readiness_follow_a_slot_that_has_moved(cluster, apis):
    one, other = apis
    tables = [one.create(ADA, OPEN, public=True) for _ in range(12)]
    cluster.move_slot(key_of(tables[0], "log"))
    assert one.get("/readyz").status_code == 200
    first = ok(other.get("/v1/games", params={"limit": 7}))
    rest = ok(one.get("/v1/games", params={"cursor": first["next_cursor"]}))
    listed = [game["id"] for game in first["games"] + rest["games"]]
    assert sorted(listed) == sorted(table.id for table in tables)


def test_reviews_metrics_and_rate_limits_work_across_nodes(apis):
    one, other = apis
    table = one.create(ADA, AI, rules={"target": 500})
    table.play_out()
    eventually(lambda: other.get(f"{table.path}/review").status_code == 200)
    metrics = other.get("/metrics").text
    assert "greed_store_up 1.0" in metrics
    assert "greed_overdue_turns 0.0" in metrics
    log = ok(table.get("/log"))
    replies = [api.post("/v1/replays", json=log) for api in (one, other, one, other)]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 429]


def test_an_export_brings_every_node_back(cluster, apis, tmp_path):
    tables = [apis[0].create(ADA, BOB) for _ in range(12)]
    rolled = ok(tables[0].move("roll", key="first"))
    logs = stored_logs(cluster.url)
    assert logs.keys() == {table.id for table in tables}
    assert greed("export", tmp_path / "games", GREED_REDIS_URL=cluster.url).returncode == 0
    empty(cluster)
    assert greed("import", tmp_path / "games", GREED_REDIS_URL=cluster.url).returncode == 0
    assert stored_logs(cluster.url) == logs
    assert ok(tables[0].move("roll", key="first")) == rolled


@pytest.mark.parametrize("outage", [down, frozen])
def test_a_failed_node_holds_up_only_its_own_games(cluster, fleet, queue, apis, outage):
    api, failed = apis[0], cluster.nodes[2]

    def game_on(wanted, *players):
        while True:
            table = api.create(*players)
            if (cluster.owner_of(key_of(table, "log")) is failed) == wanted:
                return table

    stuck, spared = game_on(True, ADA, BOB), game_on(False, ADA, AI)
    with outage(failed), ThreadPoolExecutor() as pool:
        asked = pool.map(api.get, ["/readyz", "/v1/games", stuck.path])
        metrics = pool.submit(api.get, "/metrics")
        queue.client.config_set("maxmemory", 1)  # No job is queued, so only a sweep finds the turn.
        spared.play_turn()
        queue.client.config_set("maxmemory", 0)
        assert spared.game(wait=30)["turn"]["seat"] == 0
        assert not any("too busy" in worker.output() for worker in fleet.workers)
        assert set(map(refusal, asked)) == {(503, "store_unavailable")}
        assert "greed_store_up 0.0" in metrics.result().text
    eventually(lambda: api.get("/readyz").status_code == 200)
    assert stuck.move("roll").status_code == 200


def test_the_hosts_commands_see_every_node_and_outlast_one(cluster, queue, apis, tmp_path):
    settings = {"GREED_REDIS_URL": cluster.url, "GREED_QUEUE_URL": queue.url}
    tables, printed = [apis[0].create(ADA, BOB) for _ in range(12)], tmp_path / "printed"
    ids = [table.id for table in tables]
    with printed.open("w") as out:
        command = [*GREED, "logs", "--follow"]
        follower = subprocess.Popen(command, env=environment(**settings), stdout=out, stderr=out)
    try:
        tables[0].move("resign")
        eventually(lambda: ids[0] in printed.read_text())
        with down(cluster.nodes[2]):
            eventually(lambda: "Waiting for Redis" in printed.read_text())
        for table in tables[1:]:
            eventually(lambda table=table: table.move("resign").status_code != 503)
        eventually(lambda: all(printed.read_text().count(each) == 1 for each in ids))
    finally:
        follower.terminate()
        follower.wait()
    assert greed("remove", *ids[:6], "--yes", **settings).returncode == 0
    listed = greed("games", **settings).stdout.splitlines()
    assert sorted(line[:32] for line in listed) == sorted(ids[6:])
    found = json.loads(greed("status", "--json", **settings).stdout)
    assert (found["games"]["finished"], found["store"]["primaries"]) == (6, 3)


def test_the_queue_is_refused_a_place_on_the_cluster(cluster):
    done = greed("worker", GREED_REDIS_URL=cluster.url)
    assert done.returncode == 1
    assert "Set GREED_QUEUE_URL" in done.stderr
