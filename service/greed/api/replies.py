"""Ready replies, which smorest documents and passes on.

marshmallow's dump would cost a fifth of a move, and events are stored as they are sent. The tests
check each reply against the spec.
"""

import msgspec
from flask import Response


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, content_type="application/json")


def raw_list(lines: list[bytes]) -> msgspec.Raw:
    return msgspec.Raw(b"[" + b",".join(lines) + b"]")
