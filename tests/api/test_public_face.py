"""CORS, request ids, rate limits and metrics."""

import pytest
from prometheus_client.parser import text_string_to_metric_families
from structlog.testing import capture_logs

from greed.api.limits import throttle
from greed.api.limits.clients import client_at
from greed.redis_link.urls import link_to
from greed.settings import SetupError, read_settings
from greed_workers.sweeper import sweep
from tests.support.client import ADA, AI, BOB, refusal
from tests.support.processes import free_port
from tests.support.stack import Stack

ORIGIN = {"Origin": "https://table.example"}
NEW_GAME = {"players": [ADA, BOB]}


def test_cors_is_open_on_errors_too(fake):
    for reply in (fake.api.get("/v1/rules", headers=ORIGIN), fake.api.get("/nope", headers=ORIGIN)):
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert {"ETag", "Retry-After"} < set(
            reply.headers["Access-Control-Expose-Headers"].split(", ")
        )
    asked = fake.api.options(
        "/v1/games", headers=ORIGIN | {"Access-Control-Request-Method": "POST"}
    )
    allowed = set(asked.headers["Access-Control-Allow-Headers"].split(", "))
    assert {
        "Authorization",
        "Content-Type",
        "Idempotency-Key",
        "If-None-Match",
        "Last-Event-ID",
    } < allowed


def test_cors_can_be_narrowed(fake):
    api = Stack(fake.link, GREED_CORS_ORIGINS="https://table.example/").api
    assert (
        api.get("/healthz", headers=ORIGIN).headers["Access-Control-Allow-Origin"]
        == ORIGIN["Origin"]
    )
    stranger = api.get("/healthz", headers={"Origin": "https://other.example"})
    assert "Access-Control-Allow-Origin" not in stranger.headers


def test_each_request_is_logged_under_its_id_and_without_its_url(fake):
    with capture_logs() as lines:
        api = Stack(fake.link).api
        table = api.create(ADA, BOB)
        api.get(f"{table.path}?token={table.tokens[0]}", headers={"X-Request-Id": "mine-1"})
        odd = api.get(f"/{table.tokens[0]}", headers={"X-Request-Id": "not a plain id"})
    assert [
        (line["request_id"], line["operation"], line["status"], line["game"]) for line in lines[1:]
    ] == [
        ("mine-1", "getGame", 422, table.id),
        (odd.headers["X-Request-Id"], "other", 404, None),
    ]
    assert table.tokens[0] not in str(lines)
    assert "plain" not in str(lines)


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
    limiter = throttle.Throttle(
        fake.link, read_settings({"GREED_RATE_LIMIT": "requests=2000/hour"}).rates
    )
    for _ in range(2000):
        limiter.charge("requests", client_at("2001:db8::1"))
    with pytest.raises(throttle.Problem):
        limiter.charge("requests", client_at("2001:db8::2"))
    limiter.charge("requests", client_at("2001:db8:0:1::1"))


def test_limits_let_everyone_through_while_their_redis_is_down():
    rates = read_settings({"GREED_RATE_LIMIT": "create=1/hour"}).rates
    limiter = throttle.Throttle(link_to(f"redis://127.0.0.1:{free_port()}"), rates)
    assert [limiter.charge("create", "192.0.2.1") for _ in range(3)] == [None] * 3


@pytest.mark.parametrize(("proxies", "second"), [("0", 429), ("1", 201)])
def test_forwarded_addresses_count_only_behind_trusted_proxies(fake, proxies, second):
    api = Stack(fake.link, GREED_RATE_LIMIT="create=1/hour", GREED_TRUSTED_PROXIES=proxies).api
    statuses = [
        api.post("/v1/games", json=NEW_GAME, headers={"X-Forwarded-For": chain}).status_code
        for chain in ("192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1")
    ]
    assert statuses == [201, second, 429]


def metrics(api):
    families = text_string_to_metric_families(api.get("/metrics").text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_open_streams_are_counted_and_capped(fake):
    api = Stack(fake.link, GREED_RATE_LIMIT="on", GREED_STREAMS_PER_CLIENT="1").api
    table = api.create(ADA, BOB)
    with table.stream() as events:
        next(events)
        assert metrics(api)["greed_viewers",] == 1
        assert refusal(table.get("/stream")) == (429, "rate_limited")
    assert metrics(api)["greed_viewers",] == 0
    with table.stream() as events:
        next(events)


def test_metrics_show_latency_queue_depth_and_overdue_turns(stack):
    stack.api.create(AI, ADA)
    stack.clock.advance(3)
    found = metrics(stack.api)
    assert found["greed_request_seconds_count", "createGame", "201"] == 1
    assert (found["greed_queue_depth", "greed-turns"], found["greed_overdue_turns",]) == (1, 1)
    sweep(stack.service)
    assert metrics(stack.api)["greed_overdue_turns",] == 1
    stack.work()
    found = metrics(stack.api)
    assert (found["greed_queue_depth", "greed-turns"], found["greed_overdue_turns",]) == (0, 0)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GREED_RATE_LIMIT", "lots"),
        ("GREED_RATE_LIMIT", "create=0/minute"),
        ("GREED_RATE_LIMIT", "moves=5/minute"),
        ("GREED_TRUSTED_PROXIES", "10.0.0.1"),
        ("GREED_RETENTION_DAYS", "0"),
        ("GREED_API_PROCESSES", "\u0662"),
        ("GREED_CORS_ORIGINS", "example.com"),
        ("GREED_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(SetupError, match=f"{name} must be"):
        read_settings({name: value})
