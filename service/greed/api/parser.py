"""Reads and validates a request's body, query and headers for `Blueprint.arguments`."""

import time
from typing import Any, ClassVar, NoReturn

from flask import Request
from marshmallow import EXCLUDE, RAISE, Schema, ValidationError
from webargs.flaskparser import FlaskParser

from greed.api.limits import client_limits
from greed.api.problems import Problem, invalid_fields
from greed.games.strict_json import count_separators, parse_json
from greed.rules.refusals import InvalidRequest

MAX_BODY_BYTES = 64 * 1024

_SMALL_BODY_BYTES = 2048  # Parsing a longer body counts as `work`.
_MAX_SEPARATORS = 2000  # Validation takes time for each value. No request has over 200.
_READ_BYTES = 64 * 1024


class StrictParser(FlaskParser):
    """Passes a view its `body`, `query` and `headers`, and refuses unknown fields."""

    USE_ARGS_POSITIONAL = False
    DEFAULT_UNKNOWN_BY_LOCATION: ClassVar = {  # type: ignore[misc]
        "json": RAISE,
        "query": RAISE,
        "headers": EXCLUDE,
    }

    def get_default_arg_name(self, location: str, schema: Any) -> str:
        return "body" if location == "json" else location

    def load_json(self, req: Request, schema: Schema) -> Any:
        data = read_body(req, MAX_BODY_BYTES)
        if len(data) <= _SMALL_BODY_BYTES:
            return _parse_body(data)
        with client_limits().costly_work():
            return _parse_body(data)

    def load_querystring(self, req: Request, schema: Schema) -> dict[str, str]:
        try:
            given = dict(req.args.lists())
        except UnicodeError:
            raise InvalidRequest("Must be percent-encoded UTF-8.", field="query") from None
        if repeated := [name for name, values in given.items() if len(values) > 1]:
            raise ValidationError({name: ["Must be given once."] for name in repeated})
        return {name: values[0] for name, values in given.items()}

    def load_headers(self, req: Request, schema: Schema) -> dict[str, str]:
        """Return only the headers that the schema names, which is quicker than webargs' way."""
        names = [field.data_key or name for name, field in schema.fields.items()]
        return {name: value for name in names if (value := req.headers.get(name)) is not None}

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        [messages] = error.messages_dict.values()  # webargs files them under their location.
        raise invalid_fields(messages)


def read_body(req: Request, max_bytes: int) -> bytearray:
    """Return the body, or refuse it if it is too large, incomplete or not declared as JSON."""
    length, data = req.content_length or 0, bytearray()
    try:
        while max(length, len(data)) <= max_bytes and (part := req.stream.read(_READ_BYTES)):
            data += part
            if len(data) > _READ_BYTES:
                # A fast upload never blocks, so `req.get_data()` would hold up other requests.
                time.sleep(0.001)
    except Exception:  # Each server has its own errors for a broken or stalled body.
        raise Problem("bad_request", "The body did not arrive whole. Send it again.") from None
    if max(length, len(data)) > max_bytes:
        raise Problem("too_large", f"The body is over this route's limit of {max_bytes} bytes.")
    if len(data) < length:
        raise Problem("bad_request", "The body is shorter than its Content-Length.")
    # Comparing the usual value first spares a move the parsing of the header.
    if data and not (req.content_type == "application/json" or req.is_json):
        detail = "Send the body with `Content-Type: application/json`."
        raise Problem("unsupported_media_type", detail)
    return data


def _parse_body(data: bytearray) -> Any:
    body = parse_json(data, "The body") if data.strip() else None
    if isinstance(body, dict) and count_separators(data) > _MAX_SEPARATORS:
        raise InvalidRequest("Has more commas and brackets than any request needs.", field="body")
    return {} if body is None else body
