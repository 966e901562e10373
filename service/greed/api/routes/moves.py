"""Rolling, setting aside, banking and resigning."""

from collections.abc import Callable
from typing import Any

from flask import Response
from marshmallow import Schema

from greed.api.context import service
from greed.api.operation import Blueprint, View, raw_list, reply
from greed.api.reading import KEY_PATTERN, keyed
from greed.api.schemas import requests
from greed.api.schemas.events import MoveResultSchema
from greed.games.views import game_view
from greed.rules.commands import Bank, Command, Resign, Roll, SetAside

blueprint = Blueprint(
    "moves", __name__, description="Play a seat, with its token. A refused move changes nothing."
)

_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Any text that is new for this seat. For 24 hours, a repeat gets the first "
    "reply and changes nothing.",
    "schema": {"type": "string", "pattern": f"^{KEY_PATTERN}$"},
}
_ANY_MOVE = ("stale_version", "game_finished", "already_resigned", "idempotency_key_reused")
_ON_TURN = ("game_not_started", "not_your_turn", "wrong_phase", "not_scoring")


def _move(
    action: str, operation_id: str, body: type[Schema], example: dict[str, Any], *errors: str
) -> Callable[[View], View]:
    return blueprint.operation(
        f"POST /v1/games/<game_id>/{action}",
        operation_id,
        MoveResultSchema,
        body=body,
        example=example,
        errors=[*_ANY_MOVE, *errors],
        seat_token=True,
        doc={"parameters": [_KEY]},
    )


def _play(
    action: str, game_id: str, token: str, body: dict[str, Any], command: Callable[[int], Command]
) -> Response:
    game, lines, _ = service().commands.move(
        game_id, token, command, body.get("expected_version"), keyed(action, body)
    )
    return reply({"game": game_view(game), "events": raw_list(lines)})


@_move("roll", "roll", requests.RollRequestSchema, {}, *_ON_TURN)
def roll(game_id: str, token: str, body: dict[str, Any]) -> Response:
    """Roll the dice that are left

    With dice on the table, send `set_aside` too. If nothing scores, the turn ends in `greeded_out`.
    """
    set_aside, nonce = body.get("set_aside"), body.get("nonce")
    return _play("roll", game_id, token, body, lambda seat: Roll(seat, set_aside, nonce))


@_move("set-aside", "setAside", requests.SetAsideRequestSchema, {"positions": [0]}, *_ON_TURN)
def set_aside(game_id: str, token: str, body: dict[str, Any]) -> Response:
    """Set scoring dice aside

    Once for each roll. `turn.options` lists the legal choices.
    """
    return _play("set-aside", game_id, token, body, lambda seat: SetAside(seat, body["positions"]))


@_move("bank", "bank", requests.BankRequestSchema, {"set_aside": [0]}, *_ON_TURN, "bank_too_small")
def bank(game_id: str, token: str, body: dict[str, Any]) -> Response:
    """Bank the turn's points

    With dice on the table, send `set_aside` too. Reaching the target opens the final round.
    """
    return _play("bank", game_id, token, body, lambda seat: Bank(seat, body.get("set_aside")))


@_move("resign", "resign", requests.MoveRequestSchema, {})
def resign(game_id: str, token: str, body: dict[str, Any]) -> Response:
    """Resign

    On turn or not. Before the start, this reopens the seat and voids its token.
    """
    return _play("resign", game_id, token, body, Resign)
