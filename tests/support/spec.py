"""Checks replies against the committed OpenAPI spec."""

import json
import re
from functools import cache

import jsonschema_rs

from tests.support.processes import ROOT

SPEC = json.loads((ROOT / "openapi" / "openapi.json").read_text())
[RELEASED] = (ROOT / "openapi" / "released").glob("*.json")

# The published schemas allow unknown fields, so that clients survive later releases. These copies
# do not, so a test fails if a reply has a field or an event type that the spec lacks.
_CLOSED = {
    name: {"additionalProperties": False, **schema} if "properties" in schema else schema
    for name, schema in SPEC["components"]["schemas"].items()
} | {"UnknownEvent": False}


def operations(spec=SPEC):
    """Return the operations by id."""
    parts = (part for path in spec["paths"].values() for part in path.values())
    return {part["operationId"]: part for part in parts if "operationId" in part}


@cache
def _validator(reference):
    schema = {"$ref": reference, "components": {"schemas": _CLOSED}}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


def check_schema(name, value):
    _validator(f"#/components/schemas/{name}").validate(value)


def check_reply(method, path, status, headers, body):
    kind = headers.get("Content-Type", "").partition(";")[0]
    operation = _operation(method, path)
    if operation is None:
        if status >= 400:
            assert kind == "application/problem+json"
            check_schema("Problem", json.loads(body))
        return
    assert str(status) in operation["responses"], f"{method} {path} gave {status}: {body}"
    described = operation["responses"][str(status)]
    for header in described.get("headers", {}):
        assert header in headers
    if "content" not in described:
        assert not body
        return
    schema = described["content"][kind]["schema"]
    if kind.endswith("json"):
        _validator(schema["$ref"]).validate(value := json.loads(body))
        if status >= 400:
            assert f"`{value['code']}`" in described["description"]
            assert value["status"] == status
            assert status != 409 or "version" in value


def _operation(method, path):
    for template, operations in SPEC["paths"].items():
        if re.fullmatch(template.replace("{game_id}", "[^/]+"), path):
            return operations.get(method.lower())
    return None
