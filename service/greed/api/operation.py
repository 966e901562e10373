"""Declaring a route once, for Flask, for the spec and for the rate limits."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import update_wrapper
from typing import Any

import flask_smorest
import msgspec
from flask import Response, request
from marshmallow import Schema

from greed.api.context import context
from greed.api.problems import CODES, PROBLEM_TYPE
from greed.api.reading import bearer_token, checked_body, checked_query
from greed.api.schemas.base import Query
from greed.api.schemas.service import ProblemSchema
from greed.storage.keys import GAME_ID

View = Callable[..., Response]
Spec = dict[str, Any]

RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}

_ANY_ERRORS = ("bad_request", "internal_error")
_BODY_ERRORS = ("malformed_json", "too_large", "unsupported_media_type")
_GAME_ID = {
    "name": "game_id",
    "in": "path",
    "description": "The game's id. Whoever has it may watch.",
    "schema": {"type": "string"},
    "example": "7d3f0c52a1b94e68b0c4d2e9f1a6573c",
}


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    def operation(
        self,
        route: str,
        operation_id: str,
        reply: type[Schema] | Spec,
        *,
        status: int = 200,
        body: type[Schema] | None = None,
        query: type[Schema] | None = None,
        example: Spec | None = None,
        errors: Sequence[str] = (),
        tier: str | None = "requests",
        seat_token: bool = False,
        doc: Mapping[str, Any] | None = None,
    ) -> Callable[[View], View]:
        """The view is given `body` and `query` as checked dicts, and `token`, where declared.

        `reply` is a schema, or a whole response of the spec. Views encode their own replies, since
        marshmallow's dump would cost a fifth of a move; the tests check each against the spec.
        """
        method, path = route.split()
        of_game = "<game_id>" in path
        codes = [*errors, *(_BODY_ERRORS if method == "POST" else ()), *_ANY_ERRORS]
        codes += ["game_not_found", "store_unavailable"] * of_game
        codes += ["token_required", "token_invalid"] * seat_token
        codes += ["invalid_request", "rate_limited"] * bool(tier)
        described = {"operationId": operation_id, **(doc or {})}
        headers = described.pop("parameters", [])
        described["responses"] = {
            **({str(status): reply} if isinstance(reply, dict) else {}),
            **described.get("responses", {}),
            **_error_responses(codes),
        }
        described["security"] = [{"seatToken": []}] if seat_token else []

        def register(view: View) -> View:
            # smorest's wrappers give the spec, and are then dropped: their parser is lenient, and
            # together they cost a tenth of a move.
            wrapped = self.doc(**described)(view)
            if not isinstance(reply, dict):
                wrapped = self.response(status, reply, description=reply.__doc__)(wrapped)
            if query:
                wrapped = self.arguments(query, location="query")(wrapped)
            if body:
                needed = any(field.required for field in body().fields.values())
                wrapped = self.arguments(body, required=needed, example=example)(wrapped)
            # Beside the query's parameters: given to `doc`, the headers would replace them.
            arguments = wrapped._apidoc.setdefault("arguments", {})
            arguments["parameters"] = [*arguments.get("parameters", []), *headers]
            guarded = _guard(view, operation_id, tier, seat_token, body, query)
            update_wrapper(guarded, wrapped)
            self.route(path, methods=[method], parameters=[_GAME_ID] * of_game)(guarded)
            return guarded

        return register


def reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, content_type="application/json")


def raw_list(lines: list[bytes]) -> msgspec.Raw:
    return msgspec.Raw(b"[" + b",".join(lines) + b"]")


def _guard(
    view: View,
    operation_id: str,
    tier: str | None,
    seat_token: bool,
    body_schema: type[Schema] | None,
    query_schema: type[Schema] | None,
) -> View:
    """The cheap refusals come first, before any of the request is parsed."""
    body, query = (schema() if schema else None for schema in (body_schema, query_schema))

    def guarded(**arguments: Any) -> Response:
        environ = request.environ
        environ["greed.operation"] = operation_id
        if GAME_ID.fullmatch(game_id := arguments.get("game_id", "")):
            environ["greed.game"] = game_id
        if tier:
            context().throttle.charge(tier, environ.get("REMOTE_ADDR", ""))
        if seat_token:
            arguments["token"] = bearer_token(environ)
        if query:
            arguments["query"] = checked_query(query)
        elif tier and environ.get("QUERY_STRING"):
            checked_query(Query())
        if body:
            arguments["body"] = checked_body(environ, body)
        return view(**arguments)

    return guarded


def _error_responses(codes: Sequence[str]) -> Spec:
    by_status = defaultdict(list)
    for code, (status, meaning) in CODES.items():
        if code in codes:
            by_status[status].append(f"- `{code}`: {meaning}")
    return {
        str(status): {
            "description": "\n".join(lines),
            "content": {PROBLEM_TYPE: {"schema": ProblemSchema}},
            **({"headers": RETRY_AFTER} if status in (429, 503) else {}),
        }
        for status, lines in by_status.items()
    }
