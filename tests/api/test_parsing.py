"""What every route refuses, and in which order."""

import json
import tracemalloc

import pytest

from greed.api.app import openapi_document
from greed.api.problems import CODES, TITLES
from greed.games.replay import parse_log
from greed.rules.refusals import InvalidLog
from tests.support.client import ADA, BOB, refusal
from tests.support.stack import Stack

JSON = {"Content-Type": "application/json"}


def test_a_move_is_refused_for_its_rate_token_query_body_and_key_in_that_order(fake):
    api = Stack(fake.link, GREED_RATE_LIMIT="requests=4/hour").api
    table = api.create(ADA, BOB)
    token = {"Authorization": f"Bearer {table.tokens[0]}"}

    def roll(query, body, headers):
        headers = JSON | {"Idempotency-Key": ""} | headers
        problem = api.post(f"{table.path}/roll{query}", content=body, headers=headers).json()
        return problem["code"], *problem.get("errors", ())

    assert roll("?x=1", b"{", {}) == ("token_required",)
    assert roll("?x=1", b"{", token) == ("invalid_request", "x")
    assert roll("", b'{"y": 1}', token) == ("invalid_request", "y")
    assert roll("", b"{}", token) == ("invalid_request", "Idempotency-Key")
    assert roll("?x=1", b"{", {}) == ("rate_limited",)


def test_every_route_of_the_api_is_limited_and_refuses_an_unknown_parameter(fake):
    table = fake.api.create(ADA, BOB)
    token = {"Authorization": f"Bearer {table.tokens[0]}"}
    operations = [
        (method, path.format(game_id=table.id, account_id="0" * 32), operation)
        for path, methods in json.loads(openapi_document())["paths"].items()
        for method, operation in methods.items()
        if path.startswith("/v1/") and method != "parameters"
    ]
    assert operations
    for method, path, operation in operations:
        reply = fake.api.request(method.upper(), f"{path}?x=1", headers=token)
        assert refusal(reply) == (422, "invalid_request"), path
        assert reply.json()["errors"] == {"x": ["Unknown parameter."]}
        assert "429" in operation["responses"], path


@pytest.mark.parametrize(
    ("body", "title"),
    [(b"[]", "Unprocessable Entity"), (b" " * 70_000, "Request Entity Too Large")],
    ids=["422", "413"],
)
def test_titles_are_the_same_on_every_python(fake, body, title):
    assert fake.api.post("/v1/score", content=body, headers=JSON).json()["title"] == title


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        (b'{"faces": ["g", \n x], "rules": {}}', "Expecting value: line 2 column 2"),
        (b'{"rules": {"a": 1,}, "b": 2}', "line 1 column 1"),
        (b"[" * 800 + b"]" * 800, "Must be a JSON object."),
        (b'["\\"' + b"[" * 2000 + b'"]', "Must be a JSON object."),
        (b"{%b}" % b",".join(b'"%d":0' % n for n in range(7000)), "body: Has more commas"),
    ],
    ids=["no value", "trailing comma", "deep", "brackets in a string", "too many fields"],
)
def test_a_fault_in_a_body_is_named(fake, body, detail):
    assert detail in fake.api.post("/v1/score", content=body, headers=JSON).json()["detail"]


@pytest.mark.parametrize("opening", [b"[", b'{"a":'])
def test_deep_nesting_is_refused(fake, opening):
    reply = fake.api.post("/v1/replays", content=opening * 500_000, headers=JSON)
    assert refusal(reply) == (400, "malformed_json")
    assert reply.json()["detail"] == "The log is nested too deeply."


@pytest.mark.parametrize("junk", [b'"key1":0,', b"{},", b"[", b"0,"])
def test_20_mb_of_junk_is_refused_without_being_parsed(junk):
    data = b"{" + junk * (20_000_000 // len(junk))
    tracemalloc.start()
    try:
        with pytest.raises(InvalidLog, match="too many for a log"):
            parse_log(data)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_the_api_refuses_a_log_of_too_many_values(fake):
    reply = fake.api.post("/v1/replays", content=b"[%b0]" % (b"0," * 2_000_000), headers=JSON)
    assert refusal(reply) == (422, "invalid_log")
    assert "more than 2000000 commas" in reply.json()["detail"]


@pytest.mark.parametrize("key", [rb'"%x"', rb'"%x\\"', rb'"\"%x"'])
def test_the_api_refuses_a_log_of_too_many_keys_but_counts_each_once(fake, key):
    for count, refused in ((1_000_001, True), (700_000, False)):
        body = b"{%b}" % b",".join(key % n + b":0" for n in range(count))
        detail = fake.api.post("/v1/replays", content=body, headers=JSON).json()["detail"]
        assert ("more than 1000000 strings" in detail) is refused


def test_every_code_has_a_title():
    assert {code.status for code in CODES.values()} <= set(TITLES)
