"""The event log: in pages, as a stream, whole, and sent back for checking."""

import socket
from collections.abc import Generator, Iterator
from contextlib import closing
from time import monotonic
from typing import Any

from flask import Response, request
from marshmallow import ValidationError

from greed.api.context import context, service
from greed.api.operation import Blueprint, raw_list, reply
from greed.api.problems import invalid_fields
from greed.api.reading import read_body
from greed.api.schemas.base import QueryWhole
from greed.api.schemas.events import EventPageSchema, LogSchema, ReplaySchema
from greed.api.schemas.queries import EventsQuery, StreamQuery
from greed.games.replay import LOG_FORMAT, MAX_LOG_BYTES, parse_log, replay_log
from greed.games.views import game_view

blueprint = Blueprint("events", __name__, description="Watch a game, fetch its log, check a log.")

HEARTBEAT_SECONDS = 15.0
SLOW_VIEWER_SECONDS = 10.0
_SEND_BUFFER_BYTES = 32 * 1024

_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "The last version received. It wins over `after`.",
    "schema": {"type": "string", "pattern": "^[0-9]{0,15}$"},
}


@blueprint.operation(
    "GET /v1/games/<game_id>/events",
    "listEvents",
    EventPageSchema,
    query=EventsQuery,
    errors=["stale_version"],
)
def list_events(game_id: str, query: dict[str, Any]) -> Response:
    """List events

    To follow a game, send each reply's `next_after` as `after`, with a `wait`, until
    `game_finished`.
    """
    with context().waiting(wait := query.get("wait", 0)):
        page = service().queries.events(game_id, query["after"], query["limit"], wait)
    next_after = query["after"] + len(page.lines)
    return reply(
        {
            "events": raw_list(page.lines),
            "next_after": next_after,
            "has_more": page.head > next_after,
        }
    )


@blueprint.operation(
    "GET /v1/games/<game_id>/stream",
    "streamEvents",
    {
        "description": "Unnamed messages: `id` is the version and `data` is the event as JSON.",
        "content": {"text/event-stream": {"schema": {"type": "string"}}},
    },
    query=StreamQuery,
    errors=["stale_version"],
    tier="streams",
    doc={
        "parameters": [_LAST_EVENT_ID],
        "responses": {204: {"description": "The game is over, and no event is left to send."}},
    },
)
def stream_events(game_id: str, query: dict[str, Any]) -> Response:
    """Stream events

    Server-Sent Events, with a comment as a heartbeat, until the game ends. Resume on any node with
    no gap and no repeat. A viewer who stops reading is cut off.
    """
    after = _last_event_id(query["after"])
    page = service().queries.events(game_id, after, limit=1)
    if page.finished and not page.lines:
        return Response(status=204)
    _bound_backlog(request.environ)
    response = Response(
        _messages(service().queries.follow(game_id, after, HEARTBEAT_SECONDS), after),
        headers={"Cache-Control": "no-cache, no-transform", "X-Accel-Buffering": "no"},
        content_type="text/event-stream",
    )
    response.call_on_close(context().admit_viewer())
    return response


@blueprint.operation("GET /v1/games/<game_id>/log", "getLog", LogSchema, tier="history")
def get_log(game_id: str) -> Response:
    """Get the whole log

    Save it, and replay it anywhere with `greed replay` or `POST /v1/replays`.
    """
    return reply({"format": LOG_FORMAT, "events": raw_list(service().queries.log(game_id))})


@blueprint.operation(
    "POST /v1/replays",
    "replayLog",
    ReplaySchema,
    errors=["invalid_log"],
    tier="replays",
    doc={"requestBody": {"required": True, "content": {"application/json": {"schema": LogSchema}}}},
)
def replay() -> Response:
    """Check a log

    Runs it through the rules and, if the game is finished, checks every roll against the
    commitment. Stores nothing.
    """
    replayed = replay_log(parse_log(read_body(request.environ, MAX_LOG_BYTES)))
    return reply({"game": game_view(replayed.game), "dice_verified": replayed.dice_verified})


def _last_event_id(otherwise: int) -> int:
    given = request.headers.get("Last-Event-ID")
    try:
        return QueryWhole().deserialize(given) if given else otherwise
    except ValidationError as error:
        raise invalid_fields({"Last-Event-ID": error.messages}) from None


def _bound_backlog(environ: dict[str, Any]) -> None:
    """The socket is the only buffer that a viewer has. Once it stays full, the write fails."""
    if connection := environ.get("gunicorn.socket") or environ.get("werkzeug.socket"):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        connection.settimeout(SLOW_VIEWER_SECONDS)


def _messages(batches: Generator[list[bytes], None, None], after: int) -> Iterator[bytes]:
    with closing(batches):
        yield b"retry: 1000\n\n"
        spoke = monotonic()
        for lines in batches:
            if lines or monotonic() - spoke >= HEARTBEAT_SECONDS / 2:
                numbered = enumerate(lines, after + 1)
                yield b"".join(b"id: %d\ndata: %b\n\n" % pair for pair in numbered) or b": \n\n"
                after, spoke = after + len(lines), monotonic()
