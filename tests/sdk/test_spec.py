"""What the spec offers to someone who reads it."""

import re
from itertools import product

import pytest

from tests.support.client import Client, refusal
from tests.support.spec import SPEC, check_schema, operations

OPERATIONS = operations()


@pytest.mark.parametrize("operation_id", OPERATIONS)
def test_examples_fit_their_schemas(operation_id):
    operation = OPERATIONS[operation_id]
    if body := operation.get("requestBody"):
        _check(body["content"]["application/json"])
    for status, response in operation["responses"].items():
        content = response.get("content", {})
        if "example" in content.get("application/json", {}):
            _check(content["application/json"])
        if status >= "400":
            codes = content["application/problem+json"]["examples"]
            assert codes
            for code in codes:
                check_schema("Problem", problem := SPEC["components"]["examples"][code]["value"])
                assert (problem["code"], problem["status"]) == (code, int(status))


def _check(content):
    check_schema(content["schema"]["$ref"].rpartition("/")[2], content["example"])


def test_a_refusal_by_the_http_server_itself_is_in_the_spec(server):
    too_many = {f"X-Header-{number}": "1" for number in range(150)}
    with Client(server.url) as api:
        assert refusal(api.get("/v1/games", headers=too_many)) == (400, "bad_request")


def test_every_schema_field_and_parameter_is_described():
    schemas = SPEC["components"]["schemas"]
    parts = list(schemas.values())
    parts += [field for schema in parts for field in schema.get("properties", {}).values()]
    parts += [it for operation in OPERATIONS.values() for it in operation.get("parameters", [])]
    described = {"description", "$ref", "anyOf"}
    assert [part for part in parts if not (described & {key for key in part if part[key]})] == []


def test_webhooks_share_no_tag_with_routes_or_generators_would_overwrite_the_routes():
    of_routes = {tag for operation in OPERATIONS.values() for tag in operation["tags"]}
    of_webhooks = {tag for it in SPEC["webhooks"].values() for tag in it["post"]["tags"]}
    assert of_webhooks
    assert of_webhooks.isdisjoint(of_routes)


def test_no_two_enums_declare_the_same_name_in_go():
    enums = [schema for schema in SPEC["components"]["schemas"].values() if "enum" in schema]
    names = [
        name for it in enums for name in it.get("x-enum-varnames") or map(str.upper, it["enum"])
    ]
    assert len(set(names)) == len(names) > len(enums)


def test_fields_and_patterns_tell_events_apart_as_go_does_by_default():
    schemas = SPEC["components"]["schemas"]
    variants = [schemas[it["$ref"].rpartition("/")[2]] for it in schemas["Event"]["oneOf"]]
    for sent, read in product(variants, variants):
        kind = sent["properties"]["type"].get("const", "game_started_late")
        fits = set(read["required"]) <= set(sent["required"]) <= read["properties"].keys()
        tag = re.fullmatch('validate:"regexp=(.*)"', read["properties"]["type"]["x-go-custom-tag"])
        assert bool(fits and re.search(tag[1], kind)) == (sent is read), (
            f"Go cannot tell `{kind}` from another event. Give a new event a field with no default."
        )
