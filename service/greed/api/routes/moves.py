"""The moves: roll, set aside, bank and resign, and with real dice, record, correct and undo."""

from typing import Any

from greed import wire
from greed.api.blueprint import (
    GAME_ID,
    Blueprint,
    costly,
    no_query,
    operation_id,
    problems,
    rate_limited,
)
from greed.api.callers import caller_of, credential_required
from greed.api.context import service
from greed.api.replies import stored_events
from greed.api.schemas import requests
from greed.api.schemas.headers import MoveHeaders, idempotent_request, if_match
from greed.eventstore import Outcome
from greed.games.views import game_view
from greed.rules.actions import Bank, Move, Record, Resign, Roll, SetAside
from greed.rules.state import Game

blueprint = Blueprint(
    "moves",
    __name__,
    description="Play a seat, with its token or its account's key. A refused move changes nothing.",
)

_ANY_REQUEST = (
    "not_your_seat",
    "stale_version",
    "precondition_failed",
    "game_finished",
    "idempotency_key_reused",
)
_ANY_MOVE = (*_ANY_REQUEST, "already_resigned")
_ON_TURN = (*_ANY_MOVE, "game_not_started", "not_your_turn", "wrong_phase")


@blueprint.post("/v1/games/<game_id>/roll", parameters=[GAME_ID])
@operation_id("roll")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.RollRequestSchema, required=False, example={})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, wire.MoveResult)
@problems(*_ON_TURN, "not_scoring", "too_long")
def roll(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> wire.MoveResult:
    """Roll the dice that are left

    With dice on the table, send `set_aside` too. If nothing scores, the turn ends in `greeded_out`.
    In a game with real dice, send what you rolled as `faces` or `numbers`.
    """
    move = Roll(
        body.get("set_aside"),
        body.get("nonce"),
        body.get("faces"),
        body.get("numbers"),
        body.get("carry_over", False),
    )
    return _play("roll", move, game_id, credential, body, headers)


@blueprint.post("/v1/games/<game_id>/set-aside", parameters=[GAME_ID])
@operation_id("setAside")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.SetAsideRequestSchema, example={"positions": [0]})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, wire.MoveResult)
@problems(*_ON_TURN, "not_scoring")
def set_aside(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> wire.MoveResult:
    """Set scoring dice aside

    You set dice aside once after each roll. `turn.options` lists the legal choices.
    """
    return _play("set-aside", SetAside(body["positions"]), game_id, credential, body, headers)


@blueprint.post("/v1/games/<game_id>/bank", parameters=[GAME_ID])
@operation_id("bank")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.BankRequestSchema, required=False, example={"set_aside": [0]})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, wire.MoveResult)
@problems(*_ON_TURN, "not_scoring", "bank_too_small", "must_roll")
def bank(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> wire.MoveResult:
    """Bank the turn's points

    With dice on the table, send `set_aside` too. Reaching the target opens the final round,
    or wins the game under the house rule `first_to_target`.
    """
    return _play("bank", Bank(body.get("set_aside")), game_id, credential, body, headers)


@blueprint.post("/v1/games/<game_id>/resign", parameters=[GAME_ID])
@operation_id("resign")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.MoveRequestSchema, required=False, example={})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, wire.MoveResult)
@problems(*_ANY_MOVE)
def resign(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> wire.MoveResult:
    """Resign

    You may resign even when it is not your turn. If the game has not started, this reopens the seat
    and revokes its token.
    """
    return _play("resign", Resign(), game_id, credential, body, headers)


@blueprint.post("/v1/games/<game_id>/record", parameters=[GAME_ID])
@operation_id("recordTurn")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.RecordRequestSchema, example={"points": 450})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, wire.MoveResult)
@problems(*_ON_TURN, "bank_too_small", "not_real_dice")
def record(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> wire.MoveResult:
    """Record a whole turn

    In a game with real dice, enters a turn as one number instead of roll by roll. Send it before
    the turn's first roll. `points: 0` may also take the place of a later roll that scores nothing.
    """
    return _play("record", Record(body["points"]), game_id, credential, body, headers)


@blueprint.post("/v1/games/<game_id>/undo", parameters=[GAME_ID])
@operation_id("undo")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.MoveRequestSchema, required=False, example={"expected_version": 6})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, wire.MoveResult)
@problems(*_ANY_REQUEST, "not_real_dice", "nothing_to_undo", "too_long")
def undo(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> wire.MoveResult:
    """Undo the latest step

    In a game with real dice, takes back the step in the game's `undo`, and everything that followed
    it, including AI turns. Any person in the game may ask, and `seat` is never required. Send
    `expected_version`, so that two people who undo at once take back only one step.
    """
    idempotent = idempotent_request("undo", body, headers)
    caller = caller_of(credential, body.get("seat"))
    version = body.get("expected_version")
    return _move_reply(service().games.undo(game_id, caller, version, idempotent, if_match()))


@blueprint.post("/v1/games/<game_id>/correct", parameters=[GAME_ID])
@operation_id("correctTurn")
@rate_limited("requests")
@credential_required
@no_query
@blueprint.arguments(requests.CorrectRequestSchema, example={"turn": 3, "points": 600})
@blueprint.arguments(MoveHeaders, location="headers")
@blueprint.response(200, wire.MoveResult)
@problems(*_ANY_REQUEST, "game_not_started", "not_real_dice", "cannot_correct")
@costly
def correct(
    game_id: str, credential: str, body: dict[str, Any], headers: dict[str, str]
) -> wire.MoveResult:
    """Correct an earlier turn

    In a game with real dice, gives new points to an earlier turn of a person, and changes their
    total by the difference. Nothing is played again. Any person in the game may ask, between turns.
    It is refused if it would take a total below 0 or across the target. An undo takes it back.
    """
    idempotent = idempotent_request("correct", body, headers)
    caller = caller_of(credential, body.get("seat"))
    turn, points, version = body["turn"], body["points"], body.get("expected_version")
    games = service().games
    return _move_reply(
        games.correct(game_id, caller, turn, points, version, idempotent, if_match())
    )


def _play(
    name: str,
    move: Move,
    game_id: str,
    credential: str,
    body: dict[str, Any],
    headers: dict[str, str],
) -> wire.MoveResult:
    idempotent = idempotent_request(name, body, headers)
    caller = caller_of(credential, body.get("seat"))
    version = body.get("expected_version")
    return _move_reply(service().games.move(game_id, caller, move, version, idempotent, if_match()))


def _move_reply(moved: Outcome[Game]) -> wire.MoveResult:
    return wire.MoveResult(game_view(moved.state), stored_events(moved.lines))
