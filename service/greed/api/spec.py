"""The OpenAPI 3.1 document: what flask-smorest gives, shaped so that generated SDKs last."""

import json
from collections import defaultdict
from importlib.metadata import version
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask
from flask_smorest import Api
from marshmallow import Schema

from greed.api.problems import CODES, PROBLEM_TYPE
from greed.api.schemas import examples
from greed.api.schemas.base import ENUMS, Reply
from greed.api.schemas.events import EVENT_SCHEMAS, UnknownEventSchema
from greed.api.schemas.headers import CHALLENGE, RETRY_AFTER
from greed.api.schemas.service import ProblemSchema
from greed.rules.faces import FACES

_DESCRIPTION = """\
Greed is a push-your-luck dice game to 5000. Create a game, then roll, set dice aside and bank with
your seat's token. `turn.options` lists the legal set-asides, so a client needs no rules of its own.
AI seats play by themselves; `GET /v1/games/{game_id}?wait=30` returns once they have.
With an account's key, one long poll on `/v1/account/notices` follows all your games.

Requests are strict: an unknown field or a wrong type is refused by name, and `null` means absent.
Replies only grow, so ignore fields, codes and event types that you do not know. Every error is
`application/problem+json` with a stable `code`, and every reply has an `X-Request-Id` that finds it
in the service's log. Seats and positions count from 0.

With OpenAPI Generator, pass `-p useOneOfDiscriminatorLookup=true` and
`-p disallowAdditionalPropertiesIfNotPresent=false`: Java needs them to read events, and Go to
survive a later release. C# needs `HostConfiguration.Json.cs` to send faces and to survive a new
type of event. That file and whole configs are in the source, under `openapi/generators`.
"""
_BESIDE_A_REFERENCE = ("description", "examples")
# Go declares every enum's values in one scope, where `NextStep` and `TurnPhase` would both have a
# ROLL. C# reads a list of faces by the names of the values.
_VALUE_NAMES = {"NextStep": ["Roll", "Bank"], "Face": [face.upper() for face in FACES]}
# Generated constructors take fields by position, so these go after the ones that 1.0 had.
_LATER_FIELDS = ("seat", "preset")
_OPTIONAL_KEY: list[dict[str, list[str]]] = [{}, {"accountKey": []}]
_PROBLEM_HEADERS = {401: CHALLENGE, 429: RETRY_AFTER, 503: RETRY_AFTER}


class GreedApi(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask) -> None:
        self._schemas: dict[str, type[Schema]] = {}
        super().__init__(
            app,
            spec_kwargs={
                "title": "Greed",
                "version": version("greed-service"),
                "openapi_version": "3.1.0",
                "info": {"description": _DESCRIPTION},
                "servers": [{"url": "/"}],
                "security": _OPTIONAL_KEY,
                "marshmallow_plugin": MarshmallowPlugin(self._name),
            },
        )
        self.spec.components.security_scheme(
            "seatToken",
            {
                "type": "http",
                "scheme": "bearer",
                "description": "A seat's token, from creating or joining the game.",
            },
        )
        self.spec.components.security_scheme(
            "accountKey", {"type": "http", "scheme": "bearer", "description": "An account's key."}
        )
        for schema in (*EVENT_SCHEMAS.values(), UnknownEventSchema, ProblemSchema):
            self.spec.components.schema(self._name(schema), schema=schema)

    def document(self) -> str:
        spec = _with_references(json.loads(json.dumps(self.spec.to_dict())))
        components = spec["components"]
        schemas = components["schemas"]
        for name, schema in self._schemas.items():
            schemas[name]["description"] = schema.__doc__
            if issubclass(schema, Reply):
                schemas[name].pop("additionalProperties", None)
            _put_later_fields_last(schemas[name])
        schemas |= {
            name: {"type": "string", "enum": list(values), "description": description}
            for name, (values, description) in ENUMS.items()
        }
        for name, value_names in _VALUE_NAMES.items():
            schemas[name]["x-enum-varnames"] = value_names
        self._add_event_union(schemas)
        for name in ("Alike", "AlikeRequest"):
            schemas[name] = _by_face(schemas[name])
        # smorest's own errors and paging, which no operation uses.
        components.pop("responses", None)
        del schemas["Error"], schemas["PaginationMetadata"]
        components["schemas"] = dict(sorted(schemas.items()))
        operations = []
        for path, methods in spec["paths"].items():
            for method in sorted(methods.keys() - {"parameters"}):
                _add_problems(methods[method], path, method)
                _tidy(methods[method])
                operations.append(methods[method])
        components["examples"] = _add_examples(operations)
        return json.dumps({"openapi": spec["openapi"], **spec}, indent=2) + "\n"

    def _name(self, schema: Any) -> str:
        kind = schema if isinstance(schema, type) else type(schema)
        name = kind.__name__.removesuffix("Schema")
        self._schemas[name] = kind
        return name

    def _add_event_union(self, schemas: dict[str, Any]) -> None:
        names = {kind: self._name(schema) for kind, schema in EVENT_SCHEMAS.items()}
        for kind, name in names.items():
            schemas[name]["properties"]["type"] |= {"const": kind, **_checked_in_go(f"{kind}$")}
        # Of the known events, only `game_started` has the same fields as an unknown one.
        unknown = {"not": {"enum": list(names)}, **_checked_in_go(_other_than("game_started"))}
        schemas["UnknownEvent"]["properties"]["type"] |= unknown
        schemas["Event"] = {
            "description": "Something that happened in a game. `type` says which variant it is.",
            "oneOf": [_reference(name) for name in (*names.values(), "UnknownEvent")],
            "discriminator": {
                "propertyName": "type",
                "mapping": {kind: _reference(name)["$ref"] for kind, name in names.items()},
            },
        }


def _checked_in_go(pattern: str) -> dict[str, str]:
    """By default Go ignores `const` and the discriminator. With `pattern`, C# does not compile."""
    return {"x-go-custom-tag": f'validate:"regexp=^{pattern}"'}


def _other_than(word: str) -> str:
    """A pattern without a lookahead, which Go lacks."""
    return f"($|[^{word[0]}]|{word[0]}{_other_than(word[1:])})" if word else "."


def _put_later_fields_last(schema: dict[str, Any]) -> None:
    fields = schema.get("properties", {})
    for name in _LATER_FIELDS:
        if name in fields and name not in schema.get("required", ()):
            fields[name] = fields.pop(name)


def _by_face(schema: dict[str, Any]) -> dict[str, Any]:
    """The same object as a map: a field named `d` overwrites a variable in the Python SDK."""
    faces = schema["properties"]
    return {
        "type": "object",
        "description": f"{schema['description']} It has an entry for each `Face`.",
        "propertyNames": {"enum": list(faces)},
        "minProperties": len(faces),
        "additionalProperties": faces["dollar"],
    }


def _add_problems(operation: dict[str, Any], path: str, method: str) -> None:
    """One response for each status, which lists its codes. The 422 replaces smorest's own."""
    codes = {*operation.pop("x-problems", ()), "bad_request", "internal_error"}
    if path.startswith("/v1/"):
        codes.add("invalid_request")
    if "{game_id}" in path:
        codes |= {"game_not_found", "store_unavailable"}
    if path.startswith("/v1/account"):
        codes.add("store_unavailable")
    if method == "post":
        codes |= {"malformed_json", "too_large", "unsupported_media_type"}
    if "security" in operation:
        codes |= {"token_required", "token_invalid"}
    lines = defaultdict(list)
    for code, (status, meaning) in CODES.items():
        if code in codes:
            lines[status].append(f"- `{code}`: {meaning}")
    for status, meanings in lines.items():
        operation["responses"][str(status)] = {
            "description": "\n".join(meanings),
            "content": {PROBLEM_TYPE: {"schema": _reference("Problem")}},
            **({"headers": _PROBLEM_HEADERS[status]} if status in _PROBLEM_HEADERS else {}),
        }


def _tidy(operation: dict[str, Any]) -> None:
    # Headers go last, since some generators make positional arguments of these.
    operation.get("parameters", []).sort(key=lambda parameter: parameter["in"] == "header")
    if (body := operation.get("requestBody")) and not body["required"]:
        # In words: given a nullable schema, openapi-python-client cannot leave the body out.
        body["description"] = "Optional. No body, `null` and `{}` all mean the same."
    operation["responses"] = dict(sorted(operation["responses"].items()))
    # Inherited, since openapi-python-client demands a credential wherever an operation lists one.
    if operation.setdefault("security", []) == _OPTIONAL_KEY:
        del operation["security"]


def _add_examples(operations: list[dict[str, Any]]) -> dict[str, Any]:
    """Returns the examples of problems, which the operations share."""
    requests, replies = examples.bodies()
    problems: dict[str, Any] = {}
    for operation in operations:
        name = operation["operationId"]
        success, *others = operation["responses"].values()
        for bodies, message in ((requests, operation.get("requestBody", {})), (replies, success)):
            if name in bodies:
                [content] = message["content"].values()
                content["example"] = bodies[name]
        for response in others:
            if content := response.get("content", {}).get(PROBLEM_TYPE):
                codes = [code for code in CODES if f"- `{code}`:" in response["description"]]
                content["examples"] = {c: {"$ref": f"#/components/examples/{c}"} for c in codes}
                problems |= {code: {"value": examples.problem(code)} for code in codes}
    return dict(sorted(problems.items()))


def _reference(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}


def _with_references(part: Any) -> Any:
    """Turns the fields' marks into references, which marshmallow can make only to objects."""
    if isinstance(part, list):
        return [_with_references(item) for item in part]
    if not isinstance(part, dict):
        return part
    if name := part.get("x-enum") or part.get("x-schema"):
        return _reference(name) | {key: part[key] for key in _BESIDE_A_REFERENCE if key in part}
    if "anyOf" in part:  # apispec lets a nullable object be any object, or null.
        part["anyOf"] = [o if "$ref" in o else {"type": "null"} for o in part["anyOf"]]
    return {key: _with_references(value) for key, value in part.items()}
