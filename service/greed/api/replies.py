"""Builds JSON replies with msgspec. flask-smorest documents them and passes them on unchanged.

Replies skip marshmallow because its `dump` would add a fifth to the cost of a move, and because
events are already stored as JSON. The tests check every reply against the spec instead.
"""

import msgspec
from flask import Response


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, content_type="application/json")


def no_content() -> Response:
    reply = Response(status=204)
    del reply.headers["Content-Type"]
    return reply


def raw_list(lines: list[bytes]) -> msgspec.Raw:
    """Return a JSON array of values that are already encoded."""
    return msgspec.Raw(b"[" + b",".join(lines) + b"]")
