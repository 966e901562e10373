"""Builds the OpenAPI 3.1 document.

flask-smorest describes the routes and schemas. This module adds the errors, the examples and the
`Event` union, and adjusts the result so that generated SDKs compile and work with later releases.
"""

import inspect
import json
from collections import defaultdict
from importlib.metadata import version
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask
from flask_smorest import Api
from marshmallow import Schema

from greed import wire
from greed.api.problems import CODES, PROBLEM_TYPE
from greed.api.schemas import examples
from greed.api.schemas.base import ENUMS
from greed.api.schemas.headers import CHALLENGE, RETRY_AFTER
from greed.api.schemas.replies import ReplySchema, schema_of
from greed.api.schemas.webhooks import NOTICE_OPERATION
from greed.rules.faces import FACES

_DESCRIPTION = """\
Greed is a push-your-luck dice game to 5000 points. When you create a game, you get a token for your
seat. Send it with each move: roll, set dice aside or bank. `turn.options` lists the dice that you
may set aside, so your client does not need to know the rules. AI seats play by themselves, and
`GET /v1/games/{game_id}?wait=30` returns when they have finished.

An account is optional. Its key works for all its games, and one long poll on `/v1/account/notices`
tells you when any of them needs you. An app with many users needs only one account. It gives each
player a `ref`, which is that user's id in the app. For example, a chat bot seats Ada as
`{"kind": "human", "name": "Ada", "ref": "discord:80351"}`. When it is her turn, the bot gets a
notice with that `ref`, and so knows whom to tell.

A request with an unknown field or a wrong type is refused, and the error names the field. Sending
`null` is the same as leaving a field out. Later releases may add fields, error codes and event
types, so ignore those that you do not know. Every error is `application/problem+json` with a `code`
that never changes. Every reply has an `X-Request-Id`, which the operator can look up in the
service's log. Seats and the positions of dice count from 0.

If you use OpenAPI Generator, pass `-p useOneOfDiscriminatorLookup=true` and
`-p disallowAdditionalPropertiesIfNotPresent=false`. Without them, a Java client cannot read events,
and a Go client fails on fields that a later release adds. A C# client needs
`HostConfiguration.Json.cs` to send faces and to read new types of event. That file and complete
configurations are in Greed's source, under `openapi/generators`.
"""
_KEPT_BESIDE_A_REFERENCE = ("description", "examples")
# These name the constants in generated code. Go declares all of them in one scope, where `NextStep`
# and `TurnPhase` would both have a ROLL. C# parses a list of faces by the constants' names.
_VALUE_NAMES = {"NextStep": ["Roll", "Bank"], "Face": [face.upper() for face in FACES]}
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
                "description": "The token for a seat. You get it when you create or join a game.",
            },
        )
        self.spec.components.security_scheme(
            "accountKey",
            {
                "type": "http",
                "scheme": "bearer",
                "description": "The key of an account. You get it when you create the account.",
            },
        )
        for struct in (*wire.EVENTS.values(), wire.UnknownEvent, wire.Problem, wire.WebhookMessage):
            schema = schema_of(struct)
            self.spec.components.schema(self._name(schema), schema=schema)

    def document(self) -> str:
        spec = _with_references(json.loads(json.dumps(self.spec.to_dict())))
        components = spec["components"]
        schemas = components["schemas"]
        for name, schema in self._schemas.items():
            schemas[name]["description"] = inspect.cleandoc(schema.__doc__ or "")
            if issubclass(schema, ReplySchema):
                schemas[name].pop("additionalProperties", None)
        schemas |= {
            name: {"type": "string", "enum": list(values), "description": description}
            for name, (values, description) in ENUMS.items()
        }
        for name, value_names in _VALUE_NAMES.items():
            schemas[name]["x-enum-varnames"] = value_names
        self._add_event_union(schemas)
        for name in ("Alike", "AlikeRequest"):
            schemas[name] = _as_map_of_faces(schemas[name])
        # Remove flask-smorest's own errors and pagination, which no operation uses.
        components.pop("responses", None)
        del schemas["Error"], schemas["PaginationMetadata"]
        components["schemas"] = dict(sorted(schemas.items()))
        operations = []
        for path, methods in spec["paths"].items():
            for method in sorted(methods.keys() - {"parameters"}):
                _add_problems(methods[method], path, method)
                _adapt_for_generators(methods[method])
                operations.append(methods[method])
        components["examples"] = _add_examples(operations)
        spec["webhooks"] = {"notice": {"post": NOTICE_OPERATION}}
        return json.dumps({"openapi": spec["openapi"], **spec}, indent=2) + "\n"

    def _name(self, schema: Any) -> str:
        """Return a schema's name in the spec, and remember the schema for `document`."""
        kind = schema if isinstance(schema, type) else type(schema)
        name = kind.__name__.removesuffix("Schema")
        self._schemas[name] = kind
        return name

    def _add_event_union(self, schemas: dict[str, Any]) -> None:
        names = {kind: struct.__name__ for kind, struct in wire.EVENTS.items()}
        for kind, name in names.items():
            schemas[name]["properties"]["type"] |= {"const": kind, **_go_validation_tag(f"{kind}$")}
        # Go tells the others from an unknown event by their fields, but `game_started` has none.
        unknown = {
            "not": {"enum": list(names)},
            **_go_validation_tag(_pattern_for_all_but("game_started")),
        }
        schemas["UnknownEvent"]["properties"]["type"] |= unknown
        schemas["Event"] = {
            "description": "Something that happened in a game. Its `type` says what.",
            "oneOf": [_reference(name) for name in (*names.values(), "UnknownEvent")],
            "discriminator": {
                "propertyName": "type",
                "mapping": {kind: _reference(name)["$ref"] for kind, name in names.items()},
            },
        }


def _go_validation_tag(pattern: str) -> dict[str, str]:
    """Return a tag that makes the Go SDK check a field against a pattern.

    By default Go ignores `const` and the discriminator. The standard `pattern` keyword would work
    for Go, but then the C# SDK does not compile.
    """
    return {"x-go-custom-tag": f'validate:"regexp=^{pattern}"'}


def _pattern_for_all_but(word: str) -> str:
    """Return a pattern that matches any text but `word`. Go's patterns have no lookahead."""
    return f"($|[^{word[0]}]|{word[0]}{_pattern_for_all_but(word[1:])})" if word else "."


def _as_map_of_faces(schema: dict[str, Any]) -> dict[str, Any]:
    """Declare the object as a map, because a field named `d` breaks the generated Python SDK."""
    faces = schema["properties"]
    return {
        "type": "object",
        "description": f"{schema['description']} Each key is a `Face`.",
        "propertyNames": {"enum": list(faces)},
        "minProperties": len(schema.get("required", ())),
        "additionalProperties": faces["dollar"],
    }


def _add_problems(operation: dict[str, Any], path: str, method: str) -> None:
    """Add a response for each error status, which lists the codes that the operation can give."""
    codes = {*operation.pop("x-problems", ()), "bad_request", "internal_error"}
    if path.startswith("/v1/"):
        codes.add("invalid_request")
    if "{game_id}" in path:
        codes |= {"game_not_found", "store_unavailable"}
    if path.startswith("/v1/account"):
        codes.add("store_unavailable")
    if "requestBody" in operation or method == "post":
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


def _adapt_for_generators(operation: dict[str, Any]) -> None:
    # Headers go last, since some generators make positional arguments of these.
    operation.get("parameters", []).sort(key=lambda parameter: parameter["in"] == "header")
    if (body := operation.get("requestBody")) and not body["required"]:
        # The schema is not nullable, because then openapi-python-client cannot leave the body out.
        body["description"] = "The body is optional. Sending none, `null` or `{}` means the same."
    operation["responses"] = dict(sorted(operation["responses"].items()))
    # Let the operation inherit the optional key. If it listed the key itself, openapi-python-client
    # would require one.
    if operation.setdefault("security", []) == _OPTIONAL_KEY:
        del operation["security"]


def _add_examples(operations: list[dict[str, Any]]) -> dict[str, Any]:
    """Add examples to the operations, and return the example problems that they refer to."""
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
    """Replace each `x-enum` and `x-schema` with a `$ref`. apispec can refer only to objects."""
    if isinstance(part, list):
        return [_with_references(item) for item in part]
    if not isinstance(part, dict):
        return part
    if name := part.get("x-enum") or part.get("x-schema"):
        return _reference(name) | {
            key: part[key] for key in _KEPT_BESIDE_A_REFERENCE if key in part
        }
    if "anyOf" in part:  # apispec writes the null choice as "any object, or null".
        part["anyOf"] = [o if "$ref" in o else {"type": "null"} for o in part["anyOf"]]
    return {key: _with_references(value) for key, value in part.items()}
