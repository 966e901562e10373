"""Creating, finding and joining games."""

import hashlib
from typing import Any

from flask import Response, request

from greed.ai.levels import DEFAULT_LEVEL
from greed.api.context import context, service
from greed.api.operation import Blueprint, reply
from greed.api.reading import keyed_by_uuid
from greed.api.schemas.game import CreatedGameSchema, GamePageSchema, GameSchema, JoinedGameSchema
from greed.api.schemas.queries import GameQuery, LobbyQuery
from greed.api.schemas.requests import CreateGameRequestSchema, JoinRequestSchema
from greed.games.commands import Seated
from greed.games.views import game_view
from greed.rules.commands import Create, Join, NewPlayer
from greed.rules.house_rules import HouseRules

blueprint = Blueprint("games", __name__, description="Create, find and join games.")

_UUID_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A fresh random (version 4) UUID. For 24 hours, a repeat gets the first reply, "
    "tokens included, so keep the key as secret as they are.",
    # Not `format: uuid`, for which openapi-python-client passes httpx an object that it refuses.
    "schema": {"type": "string", "pattern": "^[0-9A-Fa-f-]{32,36}$"},
}
_ETAG = {"ETag": {"description": "Changes when the game does.", "schema": {"type": "string"}}}
_IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "description": "An earlier reply's ETag.",
    "schema": {"type": "string"},
}
_LOCATION = {"Location": {"description": "The game's path.", "schema": {"type": "string"}}}


@blueprint.operation(
    "POST /v1/games",
    "createGame",
    CreatedGameSchema,
    status=201,
    body=CreateGameRequestSchema,
    example={"players": [{"kind": "human", "name": "Ada"}, {"kind": "ai"}]},
    errors=["idempotency_key_reused", "store_unavailable"],
    tier="create",
    doc={"parameters": [_UUID_KEY], "responses": {201: {"headers": _LOCATION}}},
)
def create_game(body: dict[str, Any]) -> Response:
    """Create a game

    It starts at once unless a seat is open. Keep the tokens and the invite: they come only once.
    """
    setup = Create(
        tuple(map(_new_player, body["players"])),
        HouseRules(**body.get("rules", {})),
        body.get("turn_seconds"),
        body.get("public", False),
    )
    seated = service().commands.create(setup, body.get("seed"), keyed_by_uuid("create", body))
    response = _seated_reply(seated, 201, invite=seated.invite)
    response.headers["Location"] = f"{request.script_root}/v1/games/{seated.game.id}"
    return response


@blueprint.operation(
    "GET /v1/games",
    "listGames",
    GamePageSchema,
    query=LobbyQuery,
    errors=["store_unavailable"],
    tier="history",
)
def list_games(query: dict[str, Any]) -> Response:
    """List public games

    The lobby. Anyone may take an open seat in a game that is `waiting`.
    """
    games, next_cursor = service().queries.public_games(
        query.get("status"), query["limit"], query.get("cursor")
    )
    return reply({"games": [game_view(game) for game in games], "next_cursor": next_cursor})


@blueprint.operation(
    "GET /v1/games/<game_id>",
    "getGame",
    GameSchema,
    query=GameQuery,
    errors=["stale_version"],
    doc={
        "parameters": [_IF_NONE_MATCH],
        "responses": {200: {"headers": _ETAG}, 304: {"description": "The game has not changed."}},
    },
)
def get_game(game_id: str, query: dict[str, Any]) -> Response:
    """Get a game

    As it stands, once the AI seats have played (`wait`), or as it stood (`version`). At a version
    that falls between two turns, `turn` is null.
    """
    if "version" in query:
        context().throttle.charge("history", request.remote_addr or "")
        game = service().queries.game_at(game_id, query["version"])
    else:
        with context().waiting(wait := query.get("wait", 0)):
            game = service().queries.game(game_id, wait)
    response = reply(game_view(game))
    # Not the version, which a failover can give to another move.
    etag = hashlib.blake2b(response.get_data(), digest_size=8).hexdigest()
    if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(etag):
        response = Response(status=304)
    response.headers.extend({"ETag": f'"{etag}"', "Cache-Control": "no-cache"})
    return response


@blueprint.operation(
    "POST /v1/games/<game_id>/join",
    "joinGame",
    JoinedGameSchema,
    body=JoinRequestSchema,
    example={"name": "Grace", "invite": "invite_..."},
    errors=[
        "invite_invalid",
        "game_full",
        "game_finished",
        "stale_version",
        "idempotency_key_reused",
    ],
    tier="create",
    doc={"parameters": [_UUID_KEY]},
)
def join_game(game_id: str, body: dict[str, Any]) -> Response:
    """Take an open seat

    The last join starts the game.
    """
    join = Join(body["name"], body.get("ref"))
    seated = service().commands.join(game_id, join, body.get("invite"), keyed_by_uuid("join", body))
    return _seated_reply(seated, 200)


def _new_player(player: dict[str, Any]) -> NewPlayer:
    defaults: dict[str, Any] = {"level": DEFAULT_LEVEL} if player["kind"] == "ai" else {}
    return NewPlayer(**defaults | player)


def _seated_reply(seated: Seated, status: int, **more: object) -> Response:
    tokens = [{"seat": seat, "token": token} for seat, token in seated.tokens.items()]
    response = reply({"game": game_view(seated.game), "tokens": tokens, **more}, status)
    response.headers["Cache-Control"] = "no-store"
    return response
