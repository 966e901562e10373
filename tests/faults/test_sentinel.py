"""A primary that dies, and the replica that Sentinel puts in its place."""

import time
from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

import pytest

from greed.games.clocks.uptime import Uptime
from greed.games.replay import replay_events
from greed.redis_link.clock import StoreClock
from greed.redis_link.urls import link_to
from tests.faults.crowd import Crowd
from tests.faults.fleet import Fleet
from tests.faults.outages import frozen
from tests.faults.stores import watched_pair
from tests.faults.trial import breaches_after, let_play, stored_logs
from tests.support.client import ADA, BOB, ok, refusal
from tests.support.processes import eventually
from tests.support.stack import Stack

pytestmark = pytest.mark.usefixtures("real_redis")

UNAVAILABLE = (503, "store_unavailable")


@pytest.mark.processes
def test_a_crowd_loses_nothing_in_a_failover_to_a_replica_that_was_cut_off(tmp_path):
    with (
        watched_pair(tmp_path, sentinel_count=3) as pair,
        Fleet(tmp_path, 2, 2, GREED_REDIS_URL=pair.url) as fleet,
        Crowd(fleet.urls, seed=3, clients=12, think=0.05, failovers=True) as crowd,
    ):
        let_play(crowd, moves=40)
        # The first in the URL, so that clients must turn to another.
        pair.sentinels.pop(0).kill()
        pair.cut_replication()
        time.sleep(3)
        pair.fail_over()
        let_play(crowd, moves=40)
        # A viewer may have seen a move that was never acknowledged, as the manual says.
        assert [each for each in breaches_after(crowd, pair.url) if each.kind != "misviewed"] == []
        assert crowd.counts["retries after a 503"] > 0


def strict_api(pair):
    return Stack(link_to(pair.url, strict=True)).api


def test_neither_a_move_nor_its_repeat_is_acknowledged_until_a_replica_has_it(tmp_path):
    with (
        watched_pair(tmp_path, sentinel_count=1) as pair,
        patch("greed.redis_link.durability._FRESH_SECONDS", 600),  # So that only WAIT notices.
    ):
        table = strict_api(pair).create(ADA, BOB)
        before = table.game()["version"]
        with frozen(pair.replica):
            assert refusal(table.move("roll", key="k")) == UNAVAILABLE
            assert table.game()["version"] > before
            assert refusal(table.move("roll", key="k")) == UNAVAILABLE
            table.api = strict_api(pair)  # Its connection has written nothing.
            assert refusal(table.move("roll", key="k")) == UNAVAILABLE
        table.api = strict_api(pair)
        rolled = eventually(lambda: (reply := table.move("roll", key="k")).is_success and reply)
        assert stored_logs(pair.replica.url)[table.id][before:] == rolled.json()["events"]


def test_a_new_node_knows_that_the_primary_has_lost_its_replica(tmp_path):
    with watched_pair(tmp_path, sentinel_count=1) as pair:
        table = strict_api(pair).create(ADA, BOB)
        kept = table.events()
        pair.cut_replication()
        link = link_to(pair.url, strict=True)
        table.api = Stack(link).api
        assert refusal(table.move("roll")) == refusal(table.api.get("/readyz")) == UNAVAILABLE
        assert table.events() == kept
        uptime = Uptime(link, StoreClock(link))
        uptime.write_heartbeat()
        assert uptime.spans(table.id) == []  # So turn clocks get this time back.

        pair.mend_replication()
        eventually(lambda: table.move("roll").is_success)
        pair.cut_replication()
        eventually(lambda: refusal(table.api.get("/readyz")) == UNAVAILABLE)
        pair.primary.client.delete("greed:replicated")  # As the manual says.
        eventually(lambda: table.api.get("/readyz").is_success)


def test_a_repeat_is_not_confirmed_by_a_new_primary_that_lacks_it(tmp_path):
    with watched_pair(tmp_path, sentinel_count=1) as pair:
        stack = Stack(link_to(pair.url, strict=True))
        table, store = stack.api.create(ADA, BOB), stack.service.store
        first = store.load(table.id)
        ok(table.move("roll"))
        latest = store.load(table.id)
        assert store.is_durable(first)
        assert store.is_durable(latest)
        assert not store.is_durable(replace(first, tag=b"another"))
        assert not store.is_durable(replace(latest, version=latest.version + 1))


def test_without_waiting_a_failover_loses_what_the_replica_never_got(tmp_path):
    with watched_pair(tmp_path, sentinel_count=1) as pair, closing(link_to(pair.url)) as link:
        api = Stack(link).api
        table = api.create(ADA, BOB)
        kept = table.events()
        pair.catch_up()
        pair.cut_replication()
        rolled, lost_game = ok(table.move("roll", key="first")), api.create(ADA, BOB)
        pair.fail_over()
        eventually(lambda: api.get("/readyz").status_code == 200)

        assert refusal(lost_game.get()) == (404, "game_not_found")
        assert table.events() == kept
        ahead = rolled["game"]["version"]
        assert refusal(table.get("/events", after=ahead)) == (409, "stale_version")
        assert refusal(table.move("bank", expected_version=ahead)) == (409, "stale_version")
        assert ok(table.move("roll", key="first")) == rolled
        assert replay_events(table.events()).game.version == ahead


def test_play_leaves_a_replaced_primary_and_goes_on_without_the_sentinels(tmp_path):
    with watched_pair(tmp_path, sentinel_count=1) as pair, closing(link_to(pair.url)) as link:
        api = Stack(link).api
        table = api.create(ADA, BOB)
        pair.depose_primary()
        eventually(lambda: link.servers()[0].info()["tcp_port"] == pair.replica.port, 90)
        assert pair.primary.client.info()["role"] == "master"
        with frozen(pair.sentinels[0]):
            time.sleep(0.3)  # Until it is time to ask them again.
            assert table.play_turn()["turn"]["seat"] == 1
        assert stored_logs(pair.replica.url) == {table.id: table.events()}
