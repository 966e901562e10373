"""Turns the structs that routes return into HTTP responses."""

from collections.abc import Mapping
from typing import cast

import msgspec
from flask import Response

from greed import wire


def json_reply(
    reply: wire.Reply | msgspec.Raw, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(msgspec.json.encode(reply), status, headers, content_type="application/json")


def no_content() -> Response:
    reply = Response(status=204)
    del reply.headers["Content-Type"]
    return reply


def stored_events(lines: list[bytes]) -> tuple[wire.Event, ...]:
    """Return stored events as the value of a reply's `events`, for encoding only.

    Events are stored as the JSON that clients receive, so msgspec can copy them in undecoded.
    """
    return cast(tuple[wire.Event, ...], msgspec.Raw(b"[" + b",".join(lines) + b"]"))
