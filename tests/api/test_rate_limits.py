"""The limits on each client's requests and open streams."""

from contextlib import ExitStack, suppress

import pytest

from greed.api.limits.clients import client_at
from greed.api.limits.rates import RateLimiter
from greed.api.problems import Problem
from greed.redis_link.urls import link_to
from greed.settings import read_settings
from tests.support.accounts import Holder
from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.processes import RedisServer, free_port
from tests.support.stack import Stack

NEW_GAME = {"players": [ADA, BOB]}
LIMITED = (429, "rate_limited")


def test_a_rate_limit_is_shared_by_nodes_and_kept_for_each_client(stack):
    nodes = [Stack(stack.link, GREED_RATE_LIMIT="create=3/hour") for _ in range(2)]
    replies = [nodes[n % 2].api.post("/v1/games", json=NEW_GAME) for n in range(4)]
    assert [reply.status_code for reply in replies] == [201, 201, 201, 429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 3600
    assert refusal(nodes[0].api.post("/v1/games", content=b"{")) == (429, "rate_limited")
    assert nodes[0].api.get("/v1/rules").is_success
    assert nodes[0].client("192.0.2.1").post("/v1/games", json=NEW_GAME).is_success


def test_retry_after_is_never_short(stack):
    api = Stack(stack.link, GREED_RATE_LIMIT="create=1/hour").api
    api.create(ADA, BOB)
    [window] = stack.redis.keys("greed:rate*")
    stack.redis.pexpire(window, 100_490)
    assert int(api.post("/v1/games", json=NEW_GAME).headers["Retry-After"]) * 1000 >= (
        stack.redis.pttl(window)
    )


def test_a_limit_paid_in_batches_is_still_exact_for_one_node(fake):
    limiter = RateLimiter(
        fake.link, read_settings({"GREED_RATE_LIMIT": "requests=2000/hour"}).rates
    )
    for _ in range(2000):
        limiter.charge("requests", client_at("2001:db8::1"))
    with pytest.raises(Problem):
        limiter.charge("requests", client_at("2001:db8::2"))
    limiter.charge("requests", client_at("2001:db8:0:1::1"))


def test_limits_let_everyone_through_while_their_redis_is_down():
    rates = read_settings({"GREED_RATE_LIMIT": "create=1/hour"}).rates
    limiter = RateLimiter(link_to(f"redis://127.0.0.1:{free_port()}"), rates)
    assert [limiter.charge("create", "192.0.2.1") for _ in range(3)] == [None] * 3


@pytest.mark.parametrize(("proxies", "second"), [("0", 429), ("1", 201)])
def test_forwarded_addresses_count_only_behind_trusted_proxies(fake, proxies, second):
    api = Stack(fake.link, GREED_RATE_LIMIT="create=1/hour", GREED_TRUSTED_PROXIES=proxies).api
    statuses = [
        api.post("/v1/games", json=NEW_GAME, headers={"X-Forwarded-For": chain}).status_code
        for chain in ("192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1")
    ]
    assert statuses == [201, second, 429]


class Node:
    """One process's rate limiter, with a fake clock."""

    def __init__(self, stack, rate):
        self.now = 0
        rates = read_settings({"GREED_RATE_LIMIT": f"requests={rate}"}).rates
        self.limiter = RateLimiter(stack.link, rates, lambda: self.now)

    def request(self):
        self.limiter.charge("requests", "192.0.2.1")


def count_in_redis(stack):
    [window] = stack.redis.keys("greed:rate*")
    return int(stack.redis.get(window))


def test_a_request_a_minute_is_charged_for_what_it_used(stack):
    node = Node(stack, "100000/day")
    for minute in range(1001):
        node.now = 60 * minute
        node.request()
        assert minute - 500 < count_in_redis(stack) <= minute + 1
    assert count_in_redis(stack) == 1001


def test_a_process_that_restarts_is_not_charged_for_a_batch_that_it_never_used(stack):
    for _ in range(201):
        Node(stack, "100000/day").request()
    assert count_in_redis(stack) == 201


def test_several_nodes_let_through_the_limit_and_at_most_a_batch_more_each(fake):
    nodes, allowed = [Node(fake, "2000/hour") for _ in range(3)], 0
    for n in range(2100):
        with suppress(Problem):
            nodes[n % 3].request()
            allowed += 1
    assert 2000 <= allowed <= 2030


def test_requests_of_one_window_are_not_charged_to_the_next(fake):
    node = Node(fake, "2000/hour")
    for _ in range(5):
        node.request()
    fake.redis.delete(*fake.redis.keys("greed:rate*"))
    node.now = 3601
    node.request()
    assert count_in_redis(fake) == 1


def test_a_trusted_account_may_open_ten_times_as_many_streams(fake):
    club = Holder(fake.api)
    settings = {"GREED_STREAMS_PER_CLIENT": "2", "GREED_TRUSTED_ACCOUNTS": club.id}
    api = Stack(fake.link, GREED_RATE_LIMIT="on", **settings).api
    table = api.create(ADA, BOB)
    version = table.game()["version"]
    with ExitStack() as streams:
        for headers, cap in [(club.auth, 20), ({}, 2)]:
            for _ in range(cap):
                streams.enter_context(table.stream(headers))
            refused = api.get(f"{table.path}/events?after={version}&wait=1", headers=headers)
            assert refusal(refused) == LIMITED
            assert f"at most {cap} streams" in refused.json()["detail"]


def test_a_long_poll_that_need_not_wait_does_not_count_as_a_stream(fake):
    api = Stack(fake.link, GREED_RATE_LIMIT="on", GREED_STREAMS_PER_CLIENT="1").api
    table, ai_first = api.create(ADA, BOB), api.create(AI, ADA)
    with table.stream():
        version = table.game(wait=1)["version"]
        assert ok(table.get("/events", wait=1))["next_after"] == version
        assert refusal(table.get("/events", after=version, wait=1)) == LIMITED
        assert refusal(ai_first.get(wait=1)) == LIMITED


def test_limits_let_everyone_through_while_their_redis_is_full(real_redis, tmp_path):
    with RedisServer(tmp_path, "--maxmemory", 1) as full:
        rates = read_settings({"GREED_RATE_LIMIT": "create=1/hour"}).rates
        limiter = RateLimiter(link_to(full.url), rates)
        assert [limiter.charge("create", "192.0.2.1") for _ in range(3)] == [None] * 3
