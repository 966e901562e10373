"""Turn clocks through outages, on a clock that the test drives."""

import io

import pytest

from greed.backup.exports import export_store, import_store
from greed.games.clocks.uptime import SPANS_KEPT, Uptime
from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.urls import link_to
from greed.support.times import parse_time
from greed.wiring import build_service
from greed_workers.sweeper import sweep
from tests.faults.outages import down, full, read_only
from tests.faults.stores import cluster_of_three
from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.processes import DURABLE, RedisServer, eventually
from tests.support.stack import DAY, Clock, Stack, key_of, memory_link

START = Clock().now


class Site:
    """An API node whose heartbeat the test drives, and a worker."""

    def __init__(self, link, clock=None):
        self.node = Stack(link, clock, Uptime)
        self.clock, self.clocks = self.node.clock, self.node.service.clocks
        self.worker = build_service(self.node.settings, link, link, self.clock)

    def table(self, seconds, players=(ADA, BOB)):
        self.beat()
        return self.node.api.create(*players, turn_seconds=seconds, seed="clocks")

    def beat(self):
        self.clocks.write_heartbeat()
        self.clocks.give_time_back()

    def up_for(self, seconds):
        for _ in range(seconds):
            self.clock.advance(1)
            self.beat()

    def down_for(self, seconds):
        self.clock.advance(seconds)
        self.beat()

    def run_clocks(self, table):
        self.worker.games.act(table.id, None)

    def export(self):
        export_store(self.worker, out := io.BytesIO(), pytest.fail)
        return out.getvalue()

    def take_in(self, export):
        return import_store(self.worker, io.BytesIO(export))


@pytest.fixture
def site():
    return Site(memory_link())


def second(time):
    return (parse_time(time) - START) / 1000


def extensions(table):
    """The gap and the new deadline of each, in a log that passes its audit."""
    ok(table.api.post("/v1/replays", json=ok(table.get("/log"))))
    found = [event for event in table.events() if event["type"] == "turn_extended"]
    return [tuple(second(e[name]) for name in ("gap_from", "gap_to", "deadline")) for e in found]


def timeouts(table):
    return table.types().count("turn_timed_out")


def test_a_restart_leaves_a_turn_the_time_that_it_had(stack):
    before = Site(stack.link)
    table = before.table(8)
    before.up_for(3)
    after = Site(stack.link, before.clock)
    after.down_for(60)
    assert extensions(table) == [(3, 63, 68)]
    after.up_for(5)
    after.run_clocks(table)
    assert timeouts(table) == 0
    after.up_for(1)
    after.run_clocks(table)
    assert timeouts(table) == 1


def test_a_worker_alone_times_nobody_out_and_a_turn_that_it_starts_stays_whole(site):
    running, begun_later = site.table(2, (ADA, AI)), site.table(2, (AI, ADA))
    for _ in range(14):
        site.clock.advance(1)
        site.worker.games.act(begun_later.id, 1)
        site.run_clocks(running)
    site.beat()
    assert extensions(running) == extensions(begun_later) == [(0, 14, 16)]
    assert timeouts(running) == timeouts(begun_later) == 0


@pytest.mark.parametrize("outage", [down, full, read_only])
def test_a_node_that_cannot_store_a_move_leaves_no_heartbeat(real_redis, tmp_path, outage):
    with RedisServer(tmp_path, *DURABLE) as redis:
        site = Site(link_to(redis.url))
        table = site.table(8)
        with outage(redis):
            for _ in range(3):
                with pytest.raises(StoreUnavailable):
                    site.down_for(4)
        site.beat()
        assert extensions(table) == [(0, 12, 20)]


def test_only_the_games_on_a_clusters_failed_primary_get_time_back(real_redis, tmp_path):
    with cluster_of_three(tmp_path) as cluster:
        site, tables = Site(link_to(cluster.url)), {}
        while len(tables) < 2:
            table = site.table(60)
            tables[cluster.owner_of(key_of(table, "log")) is cluster.nodes[2]] = table
        for outage in (full, down):
            with outage(cluster.nodes[2]):
                site.up_for(9)
            eventually(cluster.whole)
            site.up_for(1)
        assert extensions(tables[True]) == [(0, 10, 70), (10, 20, 80)]
        assert extensions(tables[False]) == []


def test_a_gap_of_five_seconds_and_one_after_the_deadline_are_not_given_back(site):
    late = site.table(2)
    site.down_for(5)
    site.down_for(60)
    site.run_clocks(late)
    assert (extensions(late), timeouts(late)) == ([], 1)


def test_a_gap_early_in_a_long_turn_shows_at_once_and_only_once(site):
    table, unclocked = site.table(7 * DAY), site.table(None)
    site.down_for(10)
    assert second(table.game()["turn"]["deadline"]) == 7 * DAY + 10
    site.up_for(2)
    site.down_for(20)
    assert extensions(table) == [(0, 10, 7 * DAY + 10), (12, 32, 7 * DAY + 30)]
    assert extensions(unclocked) == []


def test_gaps_that_no_node_lived_to_give_back_are_found_at_the_deadline(site):
    table = site.table(8)
    for seconds in (2, 30, 4, 40):
        site.clock.advance(seconds)
        site.clocks.write_heartbeat()
    site.run_clocks(table)
    assert extensions(table) == [(2, 32, 38), (36, 76, 78)]
    assert timeouts(table) == 0


def test_a_move_that_is_first_to_arrive_after_a_gap_counts(site):
    table, other = site.table(8), site.table(8)
    site.up_for(7)
    site.clock.advance(600)
    rolled = ok(table.move("roll", expected_version=3))
    assert rolled["events"][0]["version"] == 5
    assert refusal(table.move("bank", expected_version=3)) == (409, "stale_version")
    site.beat()
    assert extensions(table) == extensions(other) == [(7, 607, 608)]


def test_a_late_move_shows_that_a_node_is_up_without_writing_a_heartbeat(site):
    table = site.table(2)
    site.up_for(2)
    site.clock.advance(0.001)
    assert refusal(table.move("roll")) == (409, "not_your_turn")
    assert timeouts(table) == 1
    assert site.clocks.last_heartbeat(table.id) == START + 2000


def test_a_heartbeat_from_a_node_that_is_a_moment_ahead_ends_the_gap(site):
    table = site.table(8)
    site.clock.advance(20)
    site.clocks.write_heartbeat()
    site.clock.advance(-0.002)
    site.run_clocks(table)
    assert (extensions(table), timeouts(table)) == ([(0, 20, 28)], 0)


def test_the_sweeper_spends_no_lease_on_a_turn_whose_heartbeat_is_near(site):
    site.table(2)
    site.up_for(2)
    site.clock.advance(0.5)
    assert sweep(site.worker) == 0
    site.down_for(0.5)
    assert sweep(site.worker) == 1


def test_with_no_record_the_gap_runs_from_the_last_event(site):
    table = site.table(8)
    site.up_for(2)
    ok(table.move("roll"))
    site.node.redis.delete("greed:uptime")
    site.clock.advance(100)
    site.run_clocks(table)
    site.beat()
    assert (extensions(table), timeouts(table)) == ([(2, 102, 108)], 0)


@pytest.mark.parametrize("serving", [False, True])
def test_a_clock_stands_still_from_an_export_until_its_game_is_served_again(site, serving):
    table = site.table(8)
    site.up_for(3)
    export, other = site.export(), Site(memory_link(), site.clock)
    other.up_for(30) if serving else other.clock.advance(30)
    assert other.take_in(export).added == 1
    assert serving or other.export() == export
    other.beat()
    assert other.take_in(export).present == 1
    table.api = other.node.api
    assert extensions(table) == [(3, 33, 38)]


def test_the_record_is_bounded_and_grows_only_with_gaps(stack):
    uptime = Uptime(stack.link, stack.clock)
    for seconds, spans in [(1, 1), (6, SPANS_KEPT)]:
        for _ in range(SPANS_KEPT + 5):
            stack.clock.advance(seconds)
            uptime.write_heartbeat()
        assert stack.redis.zcard("greed:uptime") == spans


def test_heartbeats_go_on_after_the_stores_clock_is_put_back(site):
    site.down_for(31 * DAY)
    site.clock.now = START
    table = site.table(8)
    site.clock.advance(9)
    site.run_clocks(table)
    site.beat()
    assert (extensions(table), timeouts(table)) == ([(0, 9, 17)], 0)


def test_an_ordinary_move_is_one_script_and_does_not_read_the_record(shared_redis, redis_url):
    site = Site(link_to(redis_url))
    table = site.table(8)
    shared_redis.client.config_resetstat()
    ok(table.move("roll"))
    asked = shared_redis.client.info("commandstats")
    assert asked["cmdstat_evalsha"]["calls"] == 1
    assert "cmdstat_zrangebyscore" not in asked
