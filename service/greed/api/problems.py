"""The API's error codes, and the handlers that turn exceptions into RFC 9457 problem replies."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec
import structlog
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from greed import wire
from greed.accounts.notices import CursorExpired
from greed.api.schemas.base import MAX_FIELD_ERRORS
from greed.eventstore.errors import Contended, KeyReused, StreamNotFound
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.rules.refusals import Refusal
from greed.support.text import excerpt

PROBLEM_TYPE = "application/problem+json"

_log = structlog.get_logger()


class Code(NamedTuple):
    status: int
    meaning: str


CODES = {
    "malformed_json": Code(400, "The body is not valid JSON."),
    "bad_request": Code(400, "The request is not well-formed HTTP."),
    "token_required": Code(401, "The request has no `Authorization: Bearer` header."),
    "token_invalid": Code(
        401, "The token does not belong to a seat in this game, or the key to an account."
    ),
    "invite_invalid": Code(403, "The game is private, and the invite is missing or wrong."),
    "not_your_seat": Code(
        403, "The token or key is valid, but it cannot act for this seat or make this request."
    ),
    "game_not_found": Code(404, "No game has this id."),
    "not_found": Code(
        404, "There is no such route, or no such account, rematch, league, ruling or webhook."
    ),
    "method_not_allowed": Code(405, "The route does not allow this HTTP method."),
    "stale_version": Code(
        409, "The game has changed since the version that you gave, or has not reached it yet."
    ),
    "not_your_turn": Code(409, "It is another seat's turn."),
    "wrong_phase": Code(409, "The turn's phase does not allow this move."),
    "bank_too_small": Code(
        409, "The turn has fewer points than the house rules require for a bank."
    ),
    "must_roll": Code(409, "The house rules require another roll once all six dice are set aside."),
    "not_real_dice": Code(
        409,
        "Only a game with real dice can record, correct, undo or, outside a league, be ruled on.",
    ),
    "cannot_correct": Code(409, "That turn cannot be given those points now. `detail` says why."),
    "nothing_to_undo": Code(
        409, "No person has made a step since the start of the game or the last resignation."
    ),
    "too_long": Code(409, "The turn has had 100 rolls, or the log has no room for this undo."),
    "game_not_started": Code(409, "The game still has an open seat."),
    "game_started": Code(409, "The game has already started."),
    "game_finished": Code(409, "The game is over."),
    "game_not_finished": Code(409, "The game is not over yet."),
    "game_full": Code(409, "Every seat is taken or reserved."),
    "already_resigned": Code(409, "This seat has resigned."),
    "cursor_expired": Code(
        410, "The notices after this number are not available. Continue from `next_after`."
    ),
    "precondition_failed": Code(412, "The `If-Match` header is not the game's current `ETag`."),
    "too_large": Code(413, "The body is larger than this route allows."),
    "unsupported_media_type": Code(415, "The `Content-Type` is not `application/json`."),
    "invalid_request": Code(422, "A field is wrong. `errors` says which one, and why."),
    "not_scoring": Code(422, "The rules do not allow these dice to be set aside."),
    "idempotency_key_reused": Code(
        422, "The `Idempotency-Key` was already used for a different request."
    ),
    "invalid_log": Code(
        422, "The log breaks the rules. `version` identifies its first wrong event."
    ),
    "rate_limited": Code(
        429, "You have sent too many requests. Try again after `Retry-After` seconds."
    ),
    "internal_error": Code(500, "Something went wrong in the service."),
    "store_unavailable": Code(
        503, "Redis is down, full or read-only. Try again after `Retry-After` seconds."
    ),
}
# These are spelled out, because the phrases in http.HTTPStatus differ between Python versions.
TITLES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    409: "Conflict",
    410: "Gone",
    412: "Precondition Failed",
    413: "Request Entity Too Large",
    415: "Unsupported Media Type",
    422: "Unprocessable Entity",
    429: "Too Many Requests",
    500: "Internal Server Error",
    503: "Service Unavailable",
}


class Problem(Exception):
    """An error reply. Raise it in a route, with one of `CODES`."""

    def __init__(
        self,
        code: str,
        detail: str,
        errors: dict[str, list[str]] | None = None,
        headers: Mapping[str, str] | None = None,
        version: int | None = None,
        next_after: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = CODES[code].status
        self.headers = dict(headers or {})
        self._reply = wire.Problem(
            "about:blank",
            TITLES[self.status],
            self.status,
            code,
            detail,
            errors,
            version,
            next_after,
        )

    def body(self) -> bytes:
        return msgspec.json.encode(self._reply)

    def response(self) -> Response:
        return Response(self.body(), self.status, self.headers, content_type=PROBLEM_TYPE)


def invalid_fields(messages: Any) -> Problem:
    """Make a problem from marshmallow's nested error messages, keyed by dotted paths."""
    errors = dict(list(_flatten(messages, ()))[:MAX_FIELD_ERRORS])
    detail = " ".join(f"{field}: {' '.join(found)}" for field, found in errors.items())
    return Problem("invalid_request", detail, errors)


def internal_error() -> Problem:
    return Problem(
        "internal_error",
        "The service failed. Try again, and give its operator the X-Request-Id of this reply.",
    )


def unparsed_request(status: int) -> bytes:
    """Return a complete HTTP reply for a request that the server refused before Flask saw it."""
    problem = {
        404: Problem("not_found", "There is no such route. The service is under another path."),
        500: internal_error(),
    }.get(status) or Problem(
        "bad_request", "The request is not valid HTTP, or its URL or headers are too long."
    )
    body = problem.body()
    head = (
        f"HTTP/1.1 {problem.status} {TITLES[problem.status]}\r\nConnection: close\r\n"
        f"Content-Type: {PROBLEM_TYPE}\r\nContent-Length: {len(body)}\r\n"
        "Cache-Control: no-store\r\n"
        "Access-Control-Allow-Origin: *\r\n\r\n"  # It holds nothing private.
    )
    return head.encode() + body


def handle_errors(app: Flask) -> None:
    app.register_error_handler(Problem, Problem.response)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(StreamNotFound, _no_such_game)
    app.register_error_handler(KeyReused, _key_reused)
    app.register_error_handler(Contended, _contended)
    app.register_error_handler(StoreUnavailable, _unavailable)
    app.register_error_handler(StoreError, _store_failed)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _failed)


def _flatten(messages: Any, path: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    if isinstance(messages, Mapping):
        for name, inner in messages.items():
            yield from _flatten(inner, path if name == "_schema" else (*path, excerpt(str(name))))
    else:
        yield ".".join(path) or "body", list(messages)


def _refused(refusal: Refusal) -> Response:
    status, field = CODES[refusal.code].status, refusal.field
    return Problem(
        refusal.code,
        f"{field}: {refusal.detail}" if field else refusal.detail,
        {field: [refusal.detail]} if field else None,
        {"WWW-Authenticate": "Bearer"} if status == 401 else None,
        refusal.version if status == 409 or refusal.code == "invalid_log" else None,
        refusal.next_after if isinstance(refusal, CursorExpired) else None,
    ).response()


def _no_such_game(_: StreamNotFound) -> Response:
    detail = "No game has this id. Check it, or create a game with POST /v1/games."
    return Problem("game_not_found", detail).response()


def _key_reused(_: KeyReused) -> Response:
    detail = (
        "This Idempotency-Key was used for another request. Send a fresh key with each new request."
    )
    return Problem("idempotency_key_reused", detail).response()


def _contended(error: Contended) -> Response:
    detail = (
        "Other requests kept changing the game while this one ran. Fetch the game and try again."
    )
    return Problem("stale_version", detail, version=error.version).response()


def _unavailable(error: StoreUnavailable) -> Response:
    request.environ["greed.cause"] = error.cause
    detail = f"{error} Try again shortly. With the same Idempotency-Key, a move acts at most once."
    return Problem("store_unavailable", detail, headers={"Retry-After": "1"}).response()


def _store_failed(error: StoreError) -> Response:
    request.environ["greed.cause"] = error.cause
    advice = "Trying again will not help. Give the operator the X-Request-Id of this reply."
    return Problem("internal_error", f"{str(error).rstrip('.')}. {advice}").response()


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        problem = Problem(
            "method_not_allowed", f"This route takes {allowed}.", headers={"Allow": allowed}
        )
    elif error.code == 404:
        problem = Problem("not_found", "There is no such route. Check the URL: /docs lists them.")
    else:
        problem = Problem("bad_request", error.description or error.name)
    return problem.response()


def _failed(error: Exception) -> Response:
    _log.error("request failed", request_id=request.environ.get("greed.request_id"), exc_info=error)
    return internal_error().response()
