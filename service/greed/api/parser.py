"""The webargs parser behind `Blueprint.arguments`, which refuses what it does not understand."""

from time import monotonic
from typing import Any, ClassVar, NoReturn

from flask import Request
from marshmallow import EXCLUDE, RAISE, Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.wsgi import get_content_length

from greed.api.connection import read_deadline
from greed.api.context import context
from greed.api.problems import Problem, invalid_fields
from greed.cpu_time import give_way
from greed.games.strict_json import TooManyValues, parse_bytes
from greed.rules.refusals import InvalidRequest

MAX_BODY_BYTES = 64 * 1024
UPLOAD_SECONDS = 20.0

_UPLOAD_BYTES_A_SECOND = 250_000
_ORDINARY_BODY_BYTES = 2048
_MOST_MARKS = 2000  # Commas and brackets. The fullest request has under 200.
# gunicorn takes as long over a chunk of one byte as over a long one.
_PIECE_BYTES, _CHUNKED_PIECE_BYTES = 64 * 1024, 512


class StrictParser(FlaskParser):
    """Gives a view what it has checked as `body`, `query` and `headers`."""

    USE_ARGS_POSITIONAL = False
    DEFAULT_UNKNOWN_BY_LOCATION: ClassVar = {  # type: ignore[misc]
        "json": RAISE,
        "query": RAISE,
        "headers": EXCLUDE,
    }

    def get_default_arg_name(self, location: str, schema: Any) -> str:
        return "body" if location == "json" else location

    def load_json(self, req: Request, schema: Schema) -> Any:
        if "HTTP_TRANSFER_ENCODING" in req.environ:
            # Some clients chunk every body, and their moves must not wait for their other work.
            with context().share("chunked")():
                return _json_body(req)
        if _ORDINARY_BODY_BYTES < (get_content_length(req.environ) or 0) <= MAX_BODY_BYTES:
            with context().costly_work():
                return _json_body(req)
        return _json_body(req)

    def load_querystring(self, req: Request, schema: Schema) -> dict[str, str]:
        try:
            given = dict(req.args.lists())
        except UnicodeError:
            raise InvalidRequest("Must be percent-encoded UTF-8.", field="query") from None
        if repeated := [name for name, values in given.items() if len(values) > 1]:
            raise ValidationError({name: ["Must be given once."] for name in repeated})
        return {name: values[0] for name, values in given.items()}

    def load_headers(self, req: Request, schema: Schema) -> dict[str, str]:
        """Only those that the schema names, which is quicker than webargs' proxy for them all."""
        names = [field.data_key or name for name, field in schema.fields.items()]
        return {name: value for name in names if (value := req.headers.get(name)) is not None}

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        [messages] = error.messages_dict.values()  # webargs files them under their location.
        raise invalid_fields(messages)


def _json_body(req: Request) -> Any:
    data = read_body(req, MAX_BODY_BYTES)
    try:
        body = parse_bytes(data, "The body", _MOST_MARKS) if data.strip() else None
    except TooManyValues:
        raise InvalidRequest(
            "Holds more fields and items than any request.", field="body"
        ) from None
    return {} if body is None else body


def read_body(req: Request, most: int) -> bytearray:
    """Refuses a body by its declared size before reading it, and by its type before parsing it."""
    environ = req.environ
    length = get_content_length(environ)
    if (length or 0) > most:
        raise _too_large(most)
    # A chunked body has no length, and can be read only if the server marks its end.
    wanted = length or (most + 1 if environ.get("wsgi.input_terminated") else 0)
    data = _receive(environ, wanted, _PIECE_BYTES if length else _CHUNKED_PIECE_BYTES)
    if len(data) > most:
        raise _too_large(most)
    if len(data) < (length or 0):
        raise Problem("bad_request", "The body is shorter than its Content-Length.")
    if data and environ.get("CONTENT_TYPE") != "application/json" and not req.is_json:
        raise Problem(
            "unsupported_media_type", "Send the body with `Content-Type: application/json`."
        )
    return data


def _receive(environ: dict[str, Any], wanted: int, piece: int) -> bytearray:
    data, read, whole = bytearray(), environ["wsgi.input"].read, True
    seconds, began = UPLOAD_SECONDS + wanted // _UPLOAD_BYTES_A_SECOND, monotonic()
    try:
        with read_deadline(environ, seconds):
            while len(data) < wanted and (more := read(min(piece, wanted - len(data)))):
                data += more
                give_way()
    except TimeoutError:
        raise _too_slow(seconds) from None
    except Exception:  # Each server has its own errors for a broken or badly chunked body.
        whole = False
    if monotonic() - began >= seconds:
        raise _too_slow(seconds)
    if not whole:
        raise Problem("bad_request", "The body did not arrive whole. Send it again.")
    return data


def _too_slow(seconds: float) -> Problem:
    return Problem("bad_request", f"The body did not arrive within {seconds:g} s. Send it again.")


def _too_large(most: int) -> Problem:
    return Problem("too_large", f"The body is over this route's limit of {most} bytes.")
