"""A primary that dies, and the replica that Sentinel puts in its place."""

import time
from contextlib import closing

import pytest

from greed.games.replay import replay_events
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


@pytest.mark.processes
def test_a_crowd_plays_through_a_failover_to_a_replica_that_had_everything(tmp_path):
    with (
        watched_pair(tmp_path, sentinel_count=3) as pair,
        Fleet(tmp_path, 2, 2, GREED_REDIS_URL=pair.url) as fleet,
        Crowd(fleet.urls, seed=3, clients=12, think=0.05) as crowd,
    ):
        let_play(crowd, moves=40)
        # The first in the URL, so that clients must turn to another.
        pair.sentinels.pop(0).kill()
        pair.primary.client.client_pause(120_000, all=False)
        pair.catch_up()
        pair.fail_over()
        let_play(crowd, moves=40)
        assert breaches_after(crowd, pair.url) == []
        assert crowd.counts["retries after a 503"] > 0


def test_a_failover_loses_what_the_replica_never_got(tmp_path):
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
