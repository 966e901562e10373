"""The routes by which a player changes a game, and the decorator that they all share."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from marshmallow import Schema

from greed import wire
from greed.api.blueprint import (
    GAME_ID,
    Blueprint,
    no_query,
    operation_id,
    problems,
    rate_limited,
    service,
)
from greed.api.callers import caller_of, credential_required
from greed.api.limits import client_limits
from greed.api.replies import stored_events
from greed.api.schemas import requests
from greed.api.schemas.headers import MoveHeaders, idempotent_request, if_match
from greed.eventstore import Outcome
from greed.games.commands import MoveRequest
from greed.games.views import game_view
from greed.rules.actions import Bank, Record, Resign, Roll, SetAside
from greed.rules.state import Game

Body = dict[str, Any]
MoveView = Callable[[MoveRequest, Body], Outcome[Game]]

blueprint = Blueprint(
    "moves",
    __name__,
    description="Play a seat, with its token or its account's key. A refused move changes nothing. "
    "Besides `expected_version`, a move accepts the game's `ETag` in an `If-Match` header.",
)

_ANY_MOVE = (
    "not_your_seat",
    "stale_version",
    "precondition_failed",
    "game_finished",
    "idempotency_key_reused",
)
_ON_TURN = ("already_resigned", "game_not_started", "not_your_turn", "wrong_phase")


def move_route(
    name: str,
    operation: str,
    schema: type[Schema],
    *,
    example: Body,
    codes: Sequence[str],
    blueprint: Blueprint = blueprint,
) -> Callable[[MoveView], MoveView]:
    """Serve a view at `POST /v1/games/{game_id}/NAME`, as the spec's `operation`.

    The view is given the request and its body, which `schema` has validated. It returns the
    outcome, which is sent as a `MoveResult`. `codes` are the errors that only some moves can give.
    """

    def decorator(view: MoveView) -> MoveView:
        needs_body = any(field.required for field in schema().fields.values())

        @blueprint.post(f"/v1/games/<game_id>/{name}", parameters=[GAME_ID])
        @operation_id(operation)
        @rate_limited("requests")
        @credential_required
        @no_query
        @blueprint.arguments(schema, required=needs_body, example=example)
        @blueprint.arguments(MoveHeaders, location="headers")
        @blueprint.response(200, wire.MoveResult)
        @problems(*_ANY_MOVE, *codes)
        @wraps(view)
        def route(
            game_id: str, credential: str, body: Body, headers: dict[str, str]
        ) -> wire.MoveResult:
            request = MoveRequest(
                game_id,
                caller_of(credential, body.get("seat")),
                body.get("expected_version"),
                if_match(),
                idempotent_request(name, body, headers),
            )
            outcome = view(request, body)
            return wire.MoveResult(game_view(outcome.state), stored_events(outcome.lines))

        return view

    return decorator


@move_route(
    "roll",
    "roll",
    requests.RollRequestSchema,
    example={},
    codes=[*_ON_TURN, "not_scoring", "too_long"],
)
def roll(request: MoveRequest, body: Body) -> Outcome[Game]:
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
    return service().games.move(request, move)


@move_route(
    "set-aside",
    "setAside",
    requests.SetAsideRequestSchema,
    example={"positions": [0]},
    codes=[*_ON_TURN, "not_scoring"],
)
def set_aside(request: MoveRequest, body: Body) -> Outcome[Game]:
    """Set scoring dice aside

    You set dice aside once after each roll. `turn.options` lists the legal choices.
    """
    return service().games.move(request, SetAside(body["positions"]))


@move_route(
    "bank",
    "bank",
    requests.BankRequestSchema,
    example={"set_aside": [0]},
    codes=[*_ON_TURN, "not_scoring", "bank_too_small", "must_roll"],
)
def bank(request: MoveRequest, body: Body) -> Outcome[Game]:
    """Bank the turn's points

    With dice on the table, send `set_aside` too. Reaching the target opens the final round,
    or wins the game under the house rule `first_to_target`.
    """
    return service().games.move(request, Bank(body.get("set_aside")))


@move_route("resign", "resign", requests.MoveRequestSchema, example={}, codes=["already_resigned"])
def resign(request: MoveRequest, body: Body) -> Outcome[Game]:
    """Resign

    You may resign even when it is not your turn. If the game has not started, this reopens the seat
    and revokes its token.
    """
    return service().games.move(request, Resign())


@move_route(
    "record",
    "recordTurn",
    requests.RecordRequestSchema,
    example={"points": 450},
    codes=[*_ON_TURN, "bank_too_small", "not_real_dice"],
)
def record(request: MoveRequest, body: Body) -> Outcome[Game]:
    """Record a whole turn

    In a game with real dice, enters a turn as one number instead of roll by roll. Send it before
    the turn's first roll. `points: 0` may also take the place of a later roll that scores nothing.
    """
    return service().games.move(request, Record(body["points"]))


@move_route(
    "undo",
    "undo",
    requests.MoveRequestSchema,
    example={"expected_version": 6},
    codes=["not_real_dice", "nothing_to_undo", "too_long"],
)
def undo(request: MoveRequest, body: Body) -> Outcome[Game]:
    """Undo the latest step

    In a game with real dice, takes back the step in the game's `undo`, and everything that followed
    it, including AI turns. Any person in the game may ask, and `seat` is never required. Send
    `expected_version`, so that two people who undo at once take back only one step.
    """
    return service().games.undo(request)


@move_route(
    "correct",
    "correctTurn",
    requests.CorrectRequestSchema,
    example={"turn": 3, "points": 600},
    codes=["game_not_started", "not_real_dice", "cannot_correct"],
)
def correct(request: MoveRequest, body: Body) -> Outcome[Game]:
    """Correct an earlier turn

    In a game with real dice, gives new points to an earlier turn of a person, and changes their
    total by the difference. Nothing is played again. Any person in the game may ask, between turns.
    It is refused if it would take a total below 0 or across the target. An undo takes it back.
    """
    with client_limits().costly_work():  # A correction reads the whole log.
        return service().games.correct(request, body["turn"], body["points"])
