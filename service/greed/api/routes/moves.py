"""Rolling, setting aside, banking and resigning."""

from typing import Any

from flask import Response

from greed.api.blueprint import (
    GAME_ID,
    Blueprint,
    no_query,
    operation_id,
    problems,
    rate_limited,
)
from greed.api.callers import caller_of, credential_required
from greed.api.context import service
from greed.api.replies import json_reply, raw_list
from greed.api.schemas import requests
from greed.api.schemas.events import MoveResultSchema
from greed.api.schemas.headers import MoveHeaders, idempotent_request, if_match
from greed.games.views import game_view
from greed.rules.actions import Bank, Move, Resign, Roll, SetAside

blueprint = Blueprint(
    "moves",
    __name__,
    description="Play a seat, with its token or its account's key. A refused move changes nothing.",
)

_ANY_MOVE = (
    "not_your_seat",
    "stale_version",
    "precondition_failed",
    "game_finished",
    "already_resigned",
    "idempotency_key_reused",
)
_ON_TURN = (*_ANY_MOVE, "game_not_started", "not_your_turn", "wrong_phase", "not_scoring")


@blueprint.post("/v1/games/<game_id>/roll", parameters=[GAME_ID])
@operation_id("roll")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.RollRequestSchema, required=False, example={})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, MoveResultSchema)
@problems(*_ON_TURN)
def roll(game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]) -> Response:
    """Roll the dice that are left

    With dice on the table, send `set_aside` too. If nothing scores, the turn ends in `greeded_out`.
    """
    move = Roll(body.get("set_aside"), body.get("nonce"))
    return _play("roll", move, game_id, credential, body, headers)


@blueprint.post("/v1/games/<game_id>/set-aside", parameters=[GAME_ID])
@operation_id("setAside")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.SetAsideRequestSchema, example={"positions": [0]})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, MoveResultSchema)
@problems(*_ON_TURN)
def set_aside(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> Response:
    """Set scoring dice aside

    Once for each roll. `turn.options` lists the legal choices.
    """
    return _play("set-aside", SetAside(body["positions"]), game_id, credential, body, headers)


@blueprint.post("/v1/games/<game_id>/bank", parameters=[GAME_ID])
@operation_id("bank")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.BankRequestSchema, required=False, example={"set_aside": [0]})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, MoveResultSchema)
@problems(*_ON_TURN, "bank_too_small")
def bank(game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]) -> Response:
    """Bank the turn's points

    With dice on the table, send `set_aside` too. Reaching the target opens the final round.
    """
    return _play("bank", Bank(body.get("set_aside")), game_id, credential, body, headers)


@blueprint.post("/v1/games/<game_id>/resign", parameters=[GAME_ID])
@operation_id("resign")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.MoveRequestSchema, required=False, example={})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, MoveResultSchema)
@problems(*_ANY_MOVE)
def resign(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> Response:
    """Resign

    On turn or not. Before the start, this reopens the seat and voids its token.
    """
    return _play("resign", Resign(), game_id, credential, body, headers)


def _play(
    name: str,
    move: Move,
    game_id: str,
    credential: str,
    body: dict[str, Any],
    headers: dict[str, str],
) -> Response:
    once = idempotent_request(name, body, headers)
    caller = caller_of(credential, body.get("seat"))
    version = body.get("expected_version")
    moved = service().games.move(game_id, caller, move, version, once, if_match())
    return json_reply({"game": game_view(moved.state), "events": raw_list(moved.lines)})
