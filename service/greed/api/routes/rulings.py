"""Making, reading and withdrawing the host's ruling on a finished game."""

from typing import Any

from flask import Response

from greed import wire
from greed.accounts.views import ruling_view
from greed.api.blueprint import (
    GAME_ID,
    Blueprint,
    no_query,
    operation_id,
    problems,
    rate_limited,
    service,
)
from greed.api.callers import key_required
from greed.api.problems import Problem
from greed.api.replies import no_content
from greed.api.schemas.accounts import RulingRequestSchema

blueprint = Blueprint(
    "rulings",
    __name__,
    description="Put a wrong result right. A ruling changes the host's standings and league, and "
    "nothing else. The game's log and `winner` stay as they were played.",
)

_REFUSALS = ("not_your_seat", "not_real_dice", "game_not_finished", "game_not_started")


@blueprint.put("/v1/games/<game_id>/ruling", parameters=[GAME_ID])
@operation_id("setRuling")
@rate_limited("create")
@key_required
@no_query
@blueprint.arguments(RulingRequestSchema, example={"winner": 1})
@blueprint.response(200, wire.Ruling)
@problems(*_REFUSALS)
def set_ruling(game_id: str, key: str, body: dict[str, Any]) -> wire.Ruling:
    """Rule on a game

    Names the winner of a finished game with real dice or in a league, or declares it void. Send the
    host's key. It replaces any earlier ruling, and is safe to repeat.
    """
    account, game = service().accounts.authenticate(key), service().queries.game(game_id)
    return ruling_view(service().results.rule(account, game, body.get("winner")))


@blueprint.get("/v1/games/<game_id>/ruling", parameters=[GAME_ID])
@operation_id("getRuling")
@rate_limited("requests")
@no_query
@blueprint.response(200, wire.Ruling)
@problems("not_found")
def get_ruling(game_id: str) -> wire.Ruling:
    """Get a game's ruling

    Anyone who has the game's id may read it.
    """
    if ruling := service().results.ruling(service().queries.game(game_id)):
        return ruling_view(ruling)
    raise Problem("not_found", "This game has no ruling. Its result stands as it was played.")


@blueprint.delete("/v1/games/<game_id>/ruling", parameters=[GAME_ID])
@operation_id("deleteRuling")
@rate_limited("create")
@key_required
@no_query
@blueprint.response(204, description="The game has no ruling.")
@problems(*_REFUSALS)
def delete_ruling(game_id: str, key: str) -> Response:
    """Withdraw a ruling

    The game then counts as it was played. Send the host's key. It is safe to repeat.
    """
    account, game = service().accounts.authenticate(key), service().queries.game(game_id)
    service().results.withdraw_ruling(account, game)
    return no_content()
