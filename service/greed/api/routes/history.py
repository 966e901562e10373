"""The event log: in pages, as a stream, whole, and sent back for checking."""

from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing, suppress
from time import monotonic
from typing import Any

from flask import Response, request

from greed.api.blueprint import (
    GAME_ID,
    Blueprint,
    costly,
    no_query,
    operation_id,
    problems,
    rate_limited,
)
from greed.api.connection import bound_send_buffer, socket_of
from greed.api.context import context, service
from greed.api.parser import read_body
from greed.api.problems import Problem
from greed.api.replies import json_reply, raw_list
from greed.api.schemas.events import EventPageSchema, LogSchema, ReplaySchema
from greed.api.schemas.headers import StreamHeaders
from greed.api.schemas.queries import EventsQuery, StreamQuery
from greed.games.codec import ends_the_game
from greed.games.replay import LOG_FORMAT, MAX_LOG_BYTES, parse_log, replay_log
from greed.games.views import game_view

blueprint = Blueprint("events", __name__, description="Watch a game, fetch its log, check a log.")

HEARTBEAT_SECONDS = 15.0
SLOW_VIEWER_SECONDS = 10.0


@blueprint.get("/v1/games/<game_id>/events", parameters=[GAME_ID])
@operation_id("listEvents")
@rate_limited("requests")
@blueprint.arguments(EventsQuery, location="query")
@blueprint.response(200, EventPageSchema)
@problems("stale_version")
def list_events(game_id: str, query: dict[str, Any]) -> Response:
    """List events

    To follow a game, send each reply's `next_after` as `after`, with a `wait`, until
    `game_finished`.
    """
    after, limit = query["after"], query["limit"]
    with context().costly_work():
        page = service().queries.events(game_id, after, limit)
    if query.get("wait") and not (page.lines or ends_the_game(page.last)):
        with context().waiting():
            page = service().queries.next_events(game_id, after, limit, query["wait"])
    after += len(page.lines)
    body = {"events": raw_list(page.lines), "next_after": after, "has_more": page.head > after}
    return context().held_until_sent(json_reply(body))


@blueprint.get("/v1/games/<game_id>/stream", parameters=[GAME_ID])
@operation_id("streamEvents")
@rate_limited("streams")
@blueprint.arguments(StreamQuery, location="query")
@blueprint.arguments(StreamHeaders, location="headers")
@blueprint.response(
    200,
    {"type": "string"},
    content_type="text/event-stream",
    description="Unnamed messages: `id` is the version and `data` is the event as JSON.",
)
@blueprint.alt_response(
    204, description="The game is over, and no event is left to send.", success=True
)
@problems("stale_version")
def stream_events(game_id: str, query: dict[str, Any], headers: dict[str, Any]) -> Response:
    """Stream events

    Server-Sent Events, with a comment as a heartbeat, until the game ends. Resume on any node with
    no gap and no repeat. A viewer who stops reading is cut off.
    """
    if (after := headers.get("last_event_id")) is None:
        after = query["after"]
    with context().costly_work():
        page = service().queries.events(game_id, after, limit=1)
    if ends_the_game(page.last) and not page.lines:
        return Response(status=204)
    # The socket is the only buffer that a viewer has. Once it stays full, the write fails.
    if connection := socket_of(request.environ):
        bound_send_buffer(connection)
        connection.settimeout(SLOW_VIEWER_SECONDS)
    batches = service().queries.follow(game_id, after, HEARTBEAT_SECONDS)
    response = Response(
        _messages(batches, after, page.head, context().share()),
        headers={"Cache-Control": "no-cache, no-transform", "X-Accel-Buffering": "no"},
        content_type="text/event-stream",
    )
    response.call_on_close(context().admit_viewer())
    return response


@blueprint.get("/v1/games/<game_id>/log", parameters=[GAME_ID])
@operation_id("getLog")
@rate_limited("history")
@no_query
@blueprint.response(200, LogSchema)
@costly
def get_log(game_id: str) -> Response:
    """Get the whole log

    Save it, and replay it anywhere with `greed replay` or `POST /v1/replays`.
    """
    return json_reply({"format": LOG_FORMAT, "events": raw_list(service().queries.log(game_id))})


@blueprint.post("/v1/replays")
@operation_id("replayLog")
@rate_limited("replays")
@no_query
@blueprint.doc(
    requestBody={"required": True, "content": {"application/json": {"schema": LogSchema}}}
)
@blueprint.response(200, ReplaySchema)
@problems("invalid_log")
@costly
def replay() -> Response:
    """Check a log

    Runs it through the rules and, if the game is finished, checks every roll against the
    commitment. Stores nothing.
    """
    # Not through `arguments`: a log is read as `greed replay` reads it, with the same refusals.
    replayed = replay_log(parse_log(read_body(request, MAX_LOG_BYTES)))
    return json_reply({"game": game_view(replayed.game), "dice_verified": replayed.dice_verified})


def _messages(
    batches: Generator[list[bytes], None, None],
    after: int,
    head: int,
    spending: Callable[[], AbstractContextManager[None]],
) -> Iterator[bytes]:
    """Catching up to `head` is costly work. If that is refused, the viewer has to resume."""
    with closing(batches), suppress(Problem, StopIteration):
        yield b"retry: 1000\n\n"
        spoke = monotonic()
        while True:
            if after < head:
                with spending():
                    lines = next(batches)
            else:
                lines = next(batches)
            if lines or monotonic() - spoke >= HEARTBEAT_SECONDS / 2:
                numbered = enumerate(lines, after + 1)
                yield b"".join(b"id: %d\ndata: %b\n\n" % pair for pair in numbered) or b": \n\n"
                after, spoke = after + len(lines), monotonic()
