"""CORS, request ids, metrics and settings."""

import pytest
from prometheus_client.parser import text_string_to_metric_families
from structlog.testing import capture_logs

from greed.settings import SetupError, read_settings
from greed_workers.sweeper import sweep
from tests.support.accounts import Holder, once
from tests.support.client import ADA, AI, BOB, OPEN, refusal
from tests.support.processes import ROOT
from tests.support.stack import Stack

ORIGIN = {"Origin": "https://table.example"}


def allowed(preflight, what):
    return set(preflight.headers[f"Access-Control-Allow-{what}"].split(", "))


def test_cors_is_open_on_errors_too(fake):
    for reply in (fake.api.get("/v1/rules", headers=ORIGIN), fake.api.get("/nope", headers=ORIGIN)):
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert {"Date", "ETag", "Retry-After"} < set(
            reply.headers["Access-Control-Expose-Headers"].split(", ")
        )
    asked = fake.api.options(
        "/v1/games", headers=ORIGIN | {"Access-Control-Request-Method": "POST"}
    )
    assert {
        "Authorization",
        "Content-Type",
        "Idempotency-Key",
        "If-Match",
        "If-None-Match",
        "Last-Event-ID",
        "X-Requested-With",
        "baggage",
        "sentry-trace",
        "traceparent",
        "tracestate",
        "*",
    } < allowed(asked, "Headers")


def test_every_method_and_header_in_the_spec_passes_the_preflight(fake):
    asked = fake.api.options("/v1/games", headers=ORIGIN | {"Access-Control-Request-Method": "PUT"})
    methods, headers = set(), set()
    for item in fake.api.get("/openapi.json").json()["paths"].values():
        shared = item.pop("parameters", [])
        for method, operation in item.items():
            methods.add(method.upper())
            parameters = [*shared, *operation.get("parameters", [])]
            headers |= {each["name"] for each in parameters if each["in"] == "header"}
    assert {"DELETE", "POST"} < methods <= allowed(asked, "Methods")
    assert {"Idempotency-Key"} < headers <= allowed(asked, "Headers")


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


def test_whatever_is_created_is_logged_with_its_id_and_the_tables_files_are_not(fake):
    with capture_logs() as lines:
        api = Stack(fake.link).client("192.0.2.7")
        script = next((ROOT / "service/greed/web").glob("main-*.js")).name
        for path in ("/", f"/web/{script}", "/client.js"):
            assert api.get(path).status_code == 200
        account = Holder(api)
        (table := api.create(ADA, BOB)).move("resign")
        rematch = table.move("rematch", key=once()["Idempotency-Key"]).json()["game"]["id"]
    assert [(line["operation"], line["game"]) for line in lines] == [
        ("createAccount", None),
        ("createGame", table.id),
        ("resign", table.id),
        ("rematch", table.id),
    ]
    assert (lines[0]["account"], lines[3]["rematch"]) == (account.id, rematch)
    assert {line["client"] for line in lines} == {"192.0.2.7"}


def metrics(api):
    families = text_string_to_metric_families(api.get("/metrics").text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_metrics_count_each_start_and_finish_once_and_never_go_back(stack):
    def counts():
        found = metrics(stack.api)
        return found["greed_games_started_total",], found["greed_games_finished_total",]

    table = stack.api.create(ADA, OPEN)
    stack.api.create(ADA, OPEN).move("cancel")
    assert counts() == (0, 0)
    table.join("Bob")
    stack.api.create(ADA, BOB).move("roll")
    assert counts() == (2, 0)
    table.move("resign")
    stack.service.rebuilder.rebuild()
    stack.service.removal.remove(table.id)
    assert counts() == (2, 1)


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


def test_with_the_lobby_off_nothing_is_listed_and_no_game_can_be_public(fake):
    earlier = fake.api.create(ADA, BOB, public=True)
    fake.project()
    api = Stack(fake.link, GREED_LOBBY="off").api
    assert [game["id"] for game in fake.api.get("/v1/games").json()["games"]] == [earlier.id]
    assert api.get("/v1/games").json() == {"games": [], "next_cursor": None}

    refused = api.post("/v1/games", json={"players": [ADA, BOB], "public": True})
    assert refusal(refused) == (422, "invalid_request")
    assert "no lobby" in refused.json()["errors"]["public"][0]
    assert api.create(ADA, BOB, public=False).game()["public"] is False
    assert api.get("/v1/rules").json()["no_lobby"] is True
    assert "no_lobby" not in fake.api.get("/v1/rules").json()
    with pytest.raises(SetupError, match="GREED_LOBBY must be one of on, off"):
        read_settings({"GREED_LOBBY": "no"})
