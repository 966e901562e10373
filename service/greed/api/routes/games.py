"""Creating, finding and joining games."""

from typing import Any

from flask import Response, request
from werkzeug.http import parse_etags

from greed import wire
from greed.api.blueprint import (
    GAME_ID,
    Blueprint,
    costly,
    log_created,
    no_query,
    operation_id,
    problems,
    rate_limited,
    service,
    settings,
)
from greed.api.callers import caller_of, credential_required, key_optional
from greed.api.limits import client_limits
from greed.api.problems import Problem
from greed.api.replies import json_reply
from greed.api.routes.moves import move_route
from greed.api.schemas.headers import (
    ETAG,
    LOCATION,
    ConditionalHeaders,
    SeatingHeaders,
    idempotent_request,
)
from greed.api.schemas.house_rules import house_rules_from
from greed.api.schemas.queries import GameQuery, LobbyQuery
from greed.api.schemas.requests import (
    CancelRequestSchema,
    CreateGameRequestSchema,
    JoinRequestSchema,
    RematchRequestSchema,
)
from greed.api.seating import admit_challenges, new_players
from greed.auth import TokenRequired
from greed.eventstore import Outcome
from greed.games.commands import MoveRequest
from greed.games.service import Seated
from greed.games.views import etag_of, game_view
from greed.rules.actions import Create, Join
from greed.rules.refusals import InvalidRequest
from greed.rules.state import Game, Start

blueprint = Blueprint("games", __name__, description="Create, find, join, cancel and play again.")


@blueprint.post("/v1/games")
@operation_id("createGame")
@rate_limited("create")
@key_optional
@no_query
@blueprint.arguments(
    CreateGameRequestSchema, example={"players": [{"kind": "human", "name": "Ada"}, {"kind": "ai"}]}
)
@blueprint.arguments(SeatingHeaders, location="headers")
@blueprint.response(201, wire.CreatedGame, headers=LOCATION)
@problems("idempotency_key_reused", "store_unavailable")
def create_game(key: str | None, body: dict[str, Any], headers: dict[str, str]) -> Response:
    """Create a game

    The game starts at once, unless a seat is open. Save the tokens and the invite, because you
    cannot fetch them later. If you send an account's key, that account is the game's host and holds
    its `human` seats.
    """
    host = service().accounts.authenticate(key) if key else None
    if "league" in body and host is None:
        raise TokenRequired("A league needs the header `Authorization: Bearer <your key>`.")
    if body.get("public") and not settings().lobby:
        raise InvalidRequest("This server has no lobby, so no game can be public.", field="public")
    setup = Create(
        new_players(body["players"], host),
        house_rules_from(body.get("rules", {})),
        body.get("turn_seconds"),
        body.get("public", False),
        host=host,
        league=body.get("league"),
        real_dice=body.get("real_dice", False),
        start=_start(body),
    )
    idempotent = idempotent_request("create", body, headers)
    if key and service().games.would_create(setup, body.get("seed"), idempotent):
        admit_challenges(setup)
        service().accounts.mark_played(key)
    seated = service().games.create(setup, body.get("seed"), idempotent)
    log_created(game=seated.game.id)
    created = wire.CreatedGame(game_view(seated.game), _tokens(seated), seated.invite)
    return json_reply(
        created, 201, {"Location": f"{request.script_root}/v1/games/{seated.game.id}"}
    )


@blueprint.get("/v1/games")
@operation_id("listGames")
@rate_limited("history")
@blueprint.arguments(LobbyQuery, location="query")
@blueprint.response(200, wire.GamePage)
@problems("store_unavailable")
@costly
def list_games(query: dict[str, Any]) -> wire.GamePage:
    """List public games

    The lobby. Anyone may take an open seat in a game that is `waiting`. It is always empty on a
    server whose rules say `no_lobby`.
    """
    if not settings().lobby:
        return wire.GamePage((), None)
    games, next_cursor = service().queries.public_games(
        query.get("status"), query["limit"], query.get("cursor")
    )
    return wire.GamePage(tuple(map(game_view, games)), next_cursor)


@blueprint.get("/v1/games/<game_id>", parameters=[GAME_ID])
@operation_id("getGame")
@rate_limited("requests")
@blueprint.arguments(GameQuery, location="query")
@blueprint.arguments(ConditionalHeaders, location="headers")
@blueprint.response(200, wire.Game, headers=ETAG)
@blueprint.alt_response(304, description="The game has not changed.", success=True)
@problems("stale_version")
def get_game(game_id: str, query: dict[str, Any], headers: dict[str, str]) -> Response:
    """Get a game

    Returns the game as it is now. Set `wait` to wait for the AI seats to play, and add `seat` to
    wait for your turn. Set `version` to see the past. At a version between two turns, `turn` is
    null.
    """
    if "version" in query:
        client_limits().charge("history")
        with client_limits().costly_work():
            game = service().queries.game_at(game_id, query["version"])
    else:
        wait, seat = query.get("wait", 0), query.get("seat")
        game = service().queries.game(game_id, wait, seat, client_limits().waiting)
    view = game_view(game)
    etag = etag_of(view)
    # Whatever compresses a reply changes its ETag, which `If-Match` would then refuse.
    caching = {"ETag": f'"{etag}"', "Cache-Control": "no-cache, no-transform"}
    if parse_etags(headers.get("if_none_match")).contains_weak(etag):
        return Response(status=304, headers=caching)
    return json_reply(view, headers=caching)


@blueprint.post("/v1/games/<game_id>/join", parameters=[GAME_ID])
@operation_id("joinGame")
@rate_limited("create")
@key_optional
@no_query
@blueprint.arguments(JoinRequestSchema, example={"name": "Grace", "invite": "invite_..."})
@blueprint.arguments(SeatingHeaders, location="headers")
@blueprint.response(200, wire.JoinedGame)
@problems("invite_invalid", "game_full", "game_finished", "stale_version", "idempotency_key_reused")
def join_game(
    game_id: str, key: str | None, body: dict[str, Any], headers: dict[str, str]
) -> wire.JoinedGame:
    """Take an open seat

    The game starts when its last seat is taken. If you send an account's key, that account holds
    the seat. You do not need an invite for a seat that is reserved for you.
    """
    account = service().accounts.authenticate(key) if key else None
    join = Join(body["name"], body.get("ref"), account)
    idempotent = idempotent_request("join", body, headers)
    if key and service().games.would_join(game_id, join, body.get("invite"), idempotent):
        service().accounts.mark_played(key)
    seated = service().games.join(game_id, join, body.get("invite"), idempotent)
    return wire.JoinedGame(game_view(seated.game), _tokens(seated))


@blueprint.get("/v1/games/<game_id>/seats", parameters=[GAME_ID])
@operation_id("getOwnSeats")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.response(200, wire.OwnSeats)
def get_own_seats(game_id: str, credential: str) -> wire.OwnSeats:
    """Find your seats

    Returns the seats that your token or key holds in this game. Use it to check a saved token.
    """
    return wire.OwnSeats(service().queries.seats_of(game_id, caller_of(credential)))


@move_route(
    "cancel",
    "cancelGame",
    CancelRequestSchema,
    example={},
    codes=["game_started"],
    blueprint=blueprint,
)
def cancel_game(asked: MoveRequest, body: dict[str, Any]) -> Outcome[Game]:
    """Cancel a game, or decline a challenge

    Ends a game that has not started, as `cancelled` and with no winner. Send the host's key, a
    token from the reply that created the game, or the token or key of a player with a reserved
    seat.
    """
    return service().games.cancel(asked)


@blueprint.post("/v1/games/<game_id>/rematch", parameters=[GAME_ID])
@operation_id("rematch")
@rate_limited("create")
@credential_required
@no_query
@blueprint.arguments(RematchRequestSchema, required=False, example={})
@blueprint.arguments(SeatingHeaders, location="headers")
@blueprint.response(200, wire.JoinedGame)
@problems(
    "not_your_seat",
    "game_not_finished",
    "game_not_started",
    "game_finished",
    "stale_version",
    "idempotency_key_reused",
)
def rematch(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> wire.JoinedGame:
    """Play again

    Every caller gets the same new game. It has the same players and settings, and the next seat
    starts. Your call takes only your own seat. If you have already taken it, you get no token.
    The seat keeps its account. After a rematch is cancelled, the next call makes a new one.
    """
    idempotent = idempotent_request("rematch", body, headers)
    caller = caller_of(credential, body.get("seat"))
    seated = service().games.rematch(game_id, caller, idempotent)
    log_created(rematch=seated.game.id)
    return wire.JoinedGame(game_view(seated.game), _tokens(seated))


@blueprint.get("/v1/games/<game_id>/rematch", parameters=[GAME_ID])
@operation_id("getRematch")
@rate_limited("requests")
@no_query
@blueprint.response(200, wire.Game)
@problems("not_found")
def get_rematch(game_id: str) -> wire.Game:
    """Get a game's rematch

    Returns the next game, if a player has asked for a rematch and it has not been cancelled.
    """
    if game := service().queries.rematch(game_id):
        return game_view(game)
    raise Problem("not_found", "This game has no rematch. Nobody has asked, or it was cancelled.")


def _start(body: dict[str, Any]) -> Start | None:
    if (start := body.get("start")) is None:
        return None
    return Start(start.get("scores", (0,) * len(body["players"])), start.get("seat", 0))


def _tokens(seated: Seated) -> tuple[wire.SeatToken, ...]:
    return tuple(wire.SeatToken(seat, token) for seat, token in seated.tokens.items())
