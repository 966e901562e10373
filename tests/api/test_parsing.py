"""What every route refuses, in which order, and in the same words on every Python."""

import json

import pytest

from greed.api.app import openapi_document
from greed.api.problems import CODES, TITLES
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
        (method, path.format(game_id=table.id), operation)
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
        (b'{"faces": ["g", \n ], "rules": {}}', "expecting value at line 2, column 2."),
        (b'{"rules": {"a": 1,}, "b": 2}', "enclosed in double quotes at line 1, column 19."),
        (b"[" * 2000 + b"]" * 2000, "is nested too deeply."),
        (b"[" * 800 + b"]" * 800, "Must be a JSON object."),
        (b'["\\"' + b"[" * 2000 + b'"]', "Must be a JSON object."),
    ],
    ids=["comma in a list", "comma in an object", "too deep", "deep", "brackets in a string"],
)
def test_faults_in_json_are_the_same_on_every_python(fake, body, detail):
    assert fake.api.post("/v1/score", content=body, headers=JSON).json()["detail"].endswith(detail)


def test_every_code_has_a_title():
    assert {code.status for code in CODES.values()} <= set(TITLES)
