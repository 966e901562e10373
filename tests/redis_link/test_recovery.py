"""A link recovers, with no restart, from a Redis that is at `maxclients` or is demoted."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest

from greed.eventstore.live.subscription import Subscription
from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.pools import FairGate
from greed.redis_link.urls import link_to
from greed.settings import read_settings
from greed.wiring import service_at
from tests.faults.outages import read_only
from tests.faults.relay import Relay
from tests.support.client import ADA, AI, Client, ok
from tests.support.processes import DURABLE, RedisServer, Server, eventually

COUNT = SimpleNamespace(durable=False, source="return redis.call('INCR', KEYS[1])", sha="0" * 40)


@pytest.fixture
def redis(real_redis, tmp_path):
    with RedisServer(tmp_path, *DURABLE, "--hz", 200) as server:
        yield server


def clients(redis):
    """Count the connections other than the test's own."""
    return redis.client.info("clients")["connected_clients"] - 1


def burst(link, callers):
    def call(_):
        with link as client:
            client.blpop("nothing", 0.02)
            return client.incr("calls")

    with ThreadPoolExecutor(callers) as pool:
        return list(pool.map(call, range(callers)))


def test_past_maxclients_calls_share_the_connections_let_in_and_then_give_them_back(redis):
    redis.client.config_set("maxclients", 9)
    with closing(link_to(redis.url)) as link:
        assert sorted(burst(link, 24)) == list(range(1, 25))
        assert redis.client.info("stats")["rejected_connections"] > 0
        assert link.run(COUNT, ("calls",)) == 25
        eventually(lambda: clients(redis) == 1)
        assert link.run(COUNT, ("calls",)) == 26


def test_a_pool_in_light_use_closes_what_a_burst_opened_and_keeps_one(redis):
    with closing(link_to(redis.url)) as link:
        burst(link, 12)
        opened = redis.client.info("stats")["total_connections_received"]
        assert clients(redis) > 1
        eventually(lambda: link.run(COUNT, ("calls",)) and clients(redis) == 1)
        assert redis.client.info("stats")["total_connections_received"] == opened


@pytest.mark.processes
def test_a_node_on_twenty_connections_serves_at_once_after_each_burst(redis, tmp_path):
    redis.client.config_set("maxclients", 20)
    with Server(tmp_path, GREED_REDIS_URL=redis.url) as server, Client(server.url) as api:

        def create(_):
            return api.post("/v1/games", json={"players": [AI, ADA]}).status_code

        for _ in range(3):
            with ThreadPoolExecutor(40) as pool:
                assert set(pool.map(create, range(150))) <= {201, 503}
            ok(api.get("/readyz"))
            assert api.create(AI, ADA).game(wait=30)["turn"]["seat"] == 1
        eventually(lambda: clients(redis) <= 14)


def test_the_gate_serves_waiters_in_order_and_lets_none_overtake():
    gate, order = FairGate(1), []
    assert gate.enter(0)
    assert not gate.enter(0)
    for number in range(5):
        threading.Thread(target=lambda n=number: gate.enter(30) and order.append(n)).start()
        eventually(lambda n=number: gate.waiting == n + 1)
    for number in range(5):
        gate.leave()
        assert not gate.enter(0)
        eventually(lambda n=number: len(order) == n + 1)
    assert order == [0, 1, 2, 3, 4]


def test_with_no_connection_to_be_had_the_cause_is_named_and_the_first_free_one_is_used(redis):
    redis.client.config_set("maxclients", 2)
    with closing(link_to(redis.url)) as link:
        with socket.create_connection(("127.0.0.1", redis.port)):
            with pytest.raises(StoreUnavailable) as raised:
                link.run(COUNT, ("calls",))
            assert "max number of clients" in raised.value.cause
        assert link.run(COUNT, ("calls",)) == 1


@pytest.mark.parametrize(("query", "cap"), [("", 3), ("?max_connections=2", 2)])
def test_connections_are_capped(redis, query, cap):
    settings = read_settings({"GREED_REDIS_URL": redis.url + query, "GREED_REDIS_CONNECTIONS": "3"})
    with closing(service_at(settings).games_link) as link:
        assert len(burst(link, 12)) == 12
        assert clients(redis) == cap


def _in_a_transaction(link):
    with link as client:
        client.pipeline().incr("calls").execute()


@pytest.mark.parametrize(
    "write",
    [
        lambda link: link.run(COUNT, ("calls",)),
        lambda link: link.gather([("INCR", "calls")]),
        _in_a_transaction,
    ],
    ids=["script", "gather", "transaction"],
)
def test_after_a_failover_behind_one_address_every_connection_moves(redis, tmp_path, write):
    with ExitStack() as running:
        promoted = running.enter_context(RedisServer(tmp_path / "promoted"))
        address = running.enter_context(Relay(redis.port, lambda: False))
        link = running.enter_context(closing(link_to(address.url)))
        burst(link, 6)
        address.redis_port = promoted.port
        redis.client.replicaof("127.0.0.1", promoted.port)

        with suppress(StoreUnavailable):
            write(link)
        write(link)
        assert sorted(burst(link, 6)) == list(range(2, 8))
        eventually(lambda: len(redis.client.client_list(_type="normal")) == 1)


def test_after_a_failover_behind_one_address_a_subscription_moves(redis, tmp_path):
    with ExitStack() as running:
        promoted = running.enter_context(RedisServer(tmp_path / "promoted"))
        address = running.enter_context(Relay(redis.port, lambda: False))
        link = running.enter_context(closing(link_to(address.url)))
        heard = Subscription(link, lambda _: None, lambda *_: None)
        running.enter_context(closing(heard)).add("news")
        eventually(lambda: redis.client.publish("news", 1))
        burst(link, 1)
        address.redis_port = promoted.port
        with read_only(redis), suppress(StoreUnavailable):
            link.run(COUNT, ("calls",))
        redis.client.publish("news", 1)  # Or it would look up only at its next ping.
        eventually(lambda: promoted.client.publish("news", 1))


def test_connections_that_redis_has_closed_cost_no_call(redis):
    with closing(link_to(redis.url)) as link:
        burst(link, 6)
        redis.client.client_kill_filter(_type="normal")
        assert sorted(burst(link, 6)) == list(range(7, 13))


def test_a_reply_left_unread_by_an_interruption_goes_to_nobody_else(redis):
    with closing(link_to(redis.url)) as link:
        pool = link.servers()[0].connection_pool
        with suppress(TimeoutError):
            connection = pool.get_connection()
            try:
                connection.send_command("ECHO", "stale")
                connection.can_read(30)
                raise TimeoutError
            finally:
                pool.release(connection)
        assert link.run(COUNT, ("calls",)) == 1


def test_callers_who_arrive_together_share_one_client(redis):
    with closing(link_to(redis.url)) as link:
        made, connect = [], link.connect
        link.connect = lambda: made.append(threading.Event().wait(0.05)) or connect()
        burst(link, 6)
        assert len(made) == 1
