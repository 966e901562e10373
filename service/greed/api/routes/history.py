"""Routes for a game's events: read them in pages, stream them, download the log, check a log."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import islice
from time import monotonic
from typing import Any

from flask import Response, request

from greed import wire
from greed.api.blueprint import (
    GAME_ID,
    Blueprint,
    costly,
    no_query,
    operation_id,
    problems,
    rate_limited,
    service,
)
from greed.api.limits import ClientLimits, client_limits, run_in_thread
from greed.api.parser import read_body
from greed.api.problems import Problem
from greed.api.replies import stored_events
from greed.api.schemas.headers import StreamHeaders
from greed.api.schemas.queries import (
    MAX_REPLAY_STATES,
    MAX_STATES_PAGE,
    EventsQuery,
    ReplayQuery,
    StreamQuery,
)
from greed.api.schemas.replies import schema_of
from greed.games.codec import ends_the_game
from greed.games.replay import LOG_FORMAT, MAX_LOG_BYTES, MAX_LOG_STRINGS, parse_log, replay_log
from greed.games.strict_json import count_strings
from greed.games.views import game_view
from greed.rules.evolve import states_after
from greed.rules.refusals import InvalidLog

blueprint = Blueprint("events", __name__, description="Watch a game, fetch its log, check a log.")

HEARTBEAT_SECONDS = 15.0


@blueprint.get("/v1/games/<game_id>/events", parameters=[GAME_ID])
@operation_id("listEvents")
@rate_limited("requests")
@blueprint.arguments(EventsQuery, location="query")
@blueprint.response(200, wire.EventPage)
@problems("stale_version")
def list_events(game_id: str, query: dict[str, Any]) -> wire.EventPage:
    """List events

    Returns the events after version `after`. To follow a game by long polling, set `wait`, and
    send each reply's `next_after` as the next `after`, until you receive `game_finished`. To show
    or replay a game without applying its events yourself, set `states`.
    """
    after, with_states = query["after"], query.get("states", False)
    limit = min(query["limit"], MAX_STATES_PAGE) if with_states else query["limit"]
    with client_limits().costly_work():
        page = service().queries.events(game_id, after, limit)
    if query.get("wait") and not (page.lines or ends_the_game(page.last)):
        with client_limits().waiting():
            page = service().queries.next_events(game_id, after, limit, query["wait"])
    next_after = after + len(page.lines)
    reply = wire.EventPage(stored_events(page.lines), next_after, page.head > next_after)
    if with_states:
        with client_limits().costly_work():
            states = service().queries.states(game_id, after, page.lines)
            reply.states = tuple(map(game_view, states))
    return reply


@blueprint.get("/v1/games/<game_id>/stream", parameters=[GAME_ID])
@operation_id("streamEvents")
@rate_limited("streams")
@blueprint.arguments(StreamQuery, location="query")
@blueprint.arguments(StreamHeaders, location="headers")
@blueprint.response(
    200,
    {"type": "string"},
    content_type="text/event-stream",
    description="An unnamed message for each event: `id` is its version, and `data` is its JSON.",
)
@blueprint.alt_response(
    204, description="The game is over, and no event is left to send.", success=True
)
@problems("stale_version")
def stream_events(game_id: str, query: dict[str, Any], headers: dict[str, Any]) -> Response:
    """Stream events

    Sends the game's events as Server-Sent Events until the game ends, with a comment line as a
    heartbeat. To resume after a disconnection, send the last `id` that you received. Any node then
    continues with no gap and no repeat.
    """
    if (after := headers.get("last_event_id")) is None:
        after = query["after"]
    limits = client_limits()
    with limits.costly_work():
        page = service().queries.events(game_id, after, limit=1)
    if ends_the_game(page.last) and not page.lines:
        return Response(status=204)
    batches = service().queries.follow(game_id, after, HEARTBEAT_SECONDS)
    response = Response(
        _messages(batches, after, page.head, limits),
        headers={"Cache-Control": "no-cache, no-transform", "X-Accel-Buffering": "no"},
        content_type="text/event-stream",
    )
    response.call_on_close(limits.open_stream())
    return response


@blueprint.get("/v1/games/<game_id>/log", parameters=[GAME_ID])
@operation_id("getLog")
@rate_limited("history")
@no_query
@blueprint.response(200, wire.Log)
@costly
def get_log(game_id: str) -> wire.Log:
    """Get the whole log

    Returns all of the game's events. Save the reply as a file, and you can check it later with
    `greed replay` or `POST /v1/replays`.
    """
    return wire.Log(LOG_FORMAT, stored_events(service().queries.log(game_id)))


@blueprint.post("/v1/replays")
@operation_id("replayLog")
@rate_limited("replays")
@blueprint.arguments(ReplayQuery, location="query")
@blueprint.doc(
    requestBody={"required": True, "content": {"application/json": {"schema": schema_of(wire.Log)}}}
)
@blueprint.response(200, wire.Replay)
@problems("invalid_log")
@costly
def replay(query: dict[str, Any]) -> wire.Replay:
    """Check a log

    Replays the log under the rules, and returns the game that it leads to. If the game is finished,
    every roll is also checked against the dice commitment. Nothing is stored.
    """
    # This skips `arguments`, so that a bad log gets the same errors as from `greed replay`.
    data = read_body(request, MAX_LOG_BYTES)
    return run_in_thread(lambda: _replayed(data, query.get("states", False), query["after"]))


def _replayed(data: bytearray, with_states: bool, after: int) -> wire.Replay:
    if count_strings(data) > MAX_LOG_STRINGS:
        raise InvalidLog(f"This holds more than {MAX_LOG_STRINGS} strings, too many for a log.")
    replayed = replay_log(parse_log(data))
    reply = wire.Replay(game_view(replayed.game), replayed.dice_verified)
    if with_states:
        page = islice(states_after(replayed.entries), after, after + MAX_REPLAY_STATES)
        reply.states = tuple(map(game_view, page))
    return reply


def _messages(
    batches: Generator[list[bytes], None, None], after: int, head: int, limits: ClientLimits
) -> Iterator[bytes]:
    """Yield the stream's messages and heartbeats.

    Reading the events up to version `head` is charged to the client's `work` limit. If the client
    is over that limit, the stream ends, and the client can resume it later.
    """
    with closing(batches), suppress(Problem, StopIteration):
        yield b"retry: 1000\n\n"
        last_sent = monotonic()
        while True:
            if after < head:
                with limits.costly_work():
                    lines = next(batches)
            else:
                lines = next(batches)
            if lines or monotonic() - last_sent >= HEARTBEAT_SECONDS / 2:
                numbered = enumerate(lines, after + 1)
                yield b"".join(b"id: %d\ndata: %b\n\n" % pair for pair in numbered) or b": \n\n"
                after, last_sent = after + len(lines), monotonic()
