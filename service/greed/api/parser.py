"""Reads and validates a request's body, query and headers for `Blueprint.arguments`."""

import time
from typing import Any, ClassVar, NoReturn

from flask import Request
from marshmallow import EXCLUDE, RAISE, Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.wsgi import get_content_length

from greed.api.limits import client_limits
from greed.api.problems import Problem, invalid_fields
from greed.games.strict_json import count_separators, parse_json
from greed.rules.refusals import InvalidRequest

MAX_BODY_BYTES = 64 * 1024

_SMALL_BODY_BYTES = 2048  # Reading and parsing a longer body counts as `work`.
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
        body = RequestBody(req, MAX_BODY_BYTES)
        if len(body.read(_SMALL_BODY_BYTES + 1)) <= _SMALL_BODY_BYTES:
            return _parse_body(body.read_all())
        with client_limits().costly_work():
            return _parse_body(body.read_all())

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


class RequestBody:
    """Reads a body in parts, and refuses it if it is too large, incomplete or of the wrong type."""

    def __init__(self, req: Request, max_bytes: int) -> None:
        self._request, self._max_bytes, self._data = req, max_bytes, bytearray()
        self._environ = req.environ
        self._length = get_content_length(self._environ) or 0
        self._check_size(self._length)
        # A chunked body has no length. It can be read only if the server marks its end.
        may_be_chunked = self._environ.get("wsgi.input_terminated")
        self._end = self._length or (max_bytes + 1 if may_be_chunked else 0)

    def read(self, size: int) -> bytearray:
        """Return the first `size` bytes, or the whole body if it is shorter."""
        while (wanted := min(size, self._end) - len(self._data)) > 0:
            if len(self._data) >= _READ_BYTES:
                time.sleep(0.001)  # A fast upload never blocks, so let other requests run.
            try:
                more = self._environ["wsgi.input"].read(min(wanted, _READ_BYTES))
            except Exception:  # Each server has its own errors for a broken or stalled body.
                detail = "The body did not arrive whole. Send it again."
                raise Problem("bad_request", detail) from None
            if not more:
                self._end = len(self._data)
            self._data += more
        return self._data

    def read_all(self) -> bytearray:
        data = self.read(self._end)
        self._check_size(len(data))
        if len(data) < self._length:
            raise Problem("bad_request", "The body is shorter than its Content-Length.")
        # Comparing the usual value first spares a move the parsing of the header.
        usual_type = self._environ.get("CONTENT_TYPE") == "application/json"
        if data and not (usual_type or self._request.is_json):
            detail = "Send the body with `Content-Type: application/json`."
            raise Problem("unsupported_media_type", detail)
        return data

    def _check_size(self, size: int) -> None:
        if size > self._max_bytes:
            detail = f"The body is over this route's limit of {self._max_bytes} bytes."
            raise Problem("too_large", detail)


def _parse_body(data: bytearray) -> Any:
    body = parse_json(data, "The body") if data.strip() else None
    if isinstance(body, dict) and count_separators(data) > _MAX_SEPARATORS:
        raise InvalidRequest("Has more commas and brackets than any request needs.", field="body")
    return {} if body is None else body
