"""Reading a request strictly: its body, its query and its headers."""

import re
import uuid
from collections.abc import Mapping
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import request
from marshmallow import Schema, ValidationError
from werkzeug.wsgi import get_content_length

from greed.api.problems import Problem, invalid_fields
from greed.games.credentials import IdempotentRequest
from greed.games.refusals import TokenRequired
from greed.games.strict_json import parse_bytes
from greed.rules.refusals import InvalidRequest

MAX_BODY_BYTES = 64 * 1024
MAX_KEY = 255
KEY_PATTERN = rf"[!-~][ -~]{{0,{MAX_KEY - 1}}}"

_KEY = re.compile(KEY_PATTERN)


def checked_body(environ: WSGIEnvironment, schema: Schema) -> Any:
    data = read_body(environ, MAX_BODY_BYTES)
    body = parse_bytes(data, "The body") if data.strip() else None
    return _checked({} if body is None else body, schema)


def checked_query(schema: Schema) -> Any:
    try:
        given = dict(request.args.lists())
    except UnicodeError:
        raise InvalidRequest("Must be percent-encoded UTF-8.", field="query") from None
    if repeated := [name for name, values in given.items() if len(values) > 1]:
        raise invalid_fields({name: ["Must be given once."] for name in repeated})
    return _checked({name: values[0] for name, values in given.items()}, schema)


def _checked(given: Any, schema: Schema) -> Any:
    try:
        return schema.load(given)
    except ValidationError as error:
        raise invalid_fields(error.messages) from None


def read_body(environ: WSGIEnvironment, most: int) -> bytes:
    """Refuses a body by its declared size before reading it, and by its type before parsing it."""
    length = get_content_length(environ)
    if (length or 0) > most:
        raise _too_large(most)
    # A chunked body has no length, and can be read only if the server marks its end.
    wanted = length or (most + 1 if environ.get("wsgi.input_terminated") else 0)
    data = bytearray()
    try:
        while len(data) < wanted and (more := environ["wsgi.input"].read(wanted - len(data))):
            data += more
    except Exception:  # Each server has its own errors for a broken or badly chunked body.
        raise Problem("bad_request", "The body did not arrive whole. Send it again.") from None
    if len(data) > most:
        raise _too_large(most)
    if len(data) < (length or 0):
        raise Problem("bad_request", "The body is shorter than its Content-Length.")
    if data and environ.get("CONTENT_TYPE") != "application/json" and not request.is_json:
        raise Problem(
            "unsupported_media_type", "Send the body with `Content-Type: application/json`."
        )
    return bytes(data)


def _too_large(most: int) -> Problem:
    return Problem("too_large", f"The body is over this route's limit of {most} bytes.")


def bearer_token(environ: WSGIEnvironment) -> str:
    scheme, _, token = str(environ.get("HTTP_AUTHORIZATION", "")).strip().partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise TokenRequired("A move needs the header `Authorization: Bearer <seat token>`.")
    return token.strip()


def keyed(action: str, body: Mapping[str, object]) -> IdempotentRequest | None:
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None
    if not _KEY.fullmatch(key):
        raise InvalidRequest(
            f"Must be 1 to {MAX_KEY} printable ASCII characters.", field="Idempotency-Key"
        )
    return IdempotentRequest(key, action, body)


def keyed_by_uuid(action: str, body: Mapping[str, object]) -> IdempotentRequest | None:
    """For a request whose repeat is given tokens: its key must be as hard to guess as they are."""
    if (given := keyed(action, body)) is None:
        return None
    try:
        key = uuid.UUID(given.key.strip('"'))
    except ValueError:
        key = None
    if key is None or key.version != 4:
        raise InvalidRequest(
            "Must be a fresh random (version 4) UUID here, because a repeat is given the tokens.",
            field="Idempotency-Key",
        )
    return given._replace(key=str(key))
