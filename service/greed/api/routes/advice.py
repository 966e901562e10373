"""Perfect play on request: advice, hints and reviews."""

from typing import Any

import msgspec
from flask import Response

from greed.ai.advice import advise
from greed.ai.position import Position
from greed.api.context import service
from greed.api.operation import RETRY_AFTER, Blueprint, reply
from greed.api.schemas.advice import AdviceSchema, HintSchema, PositionSchema, ReviewSchema

blueprint = Blueprint("advice", __name__, description="What perfect play would do.")


@blueprint.operation(
    "POST /v1/advice",
    "getAdvice",
    AdviceSchema,
    body=PositionSchema,
    example={"scores": [4000, 4800], "seat": 0, "turn_points": 900, "roll": ["g", "r", "d"]},
    tier="advice",
)
def get_advice(body: dict[str, Any]) -> Response:
    """Rank the moves in any position

    A position that no game can reach is refused, with the cause.
    """
    return reply(advise(msgspec.convert(body, Position)))


@blueprint.operation(
    "GET /v1/games/<game_id>/hint",
    "getHint",
    HintSchema,
    errors=["game_not_started", "game_finished"],
    tier="advice",
)
def get_hint(game_id: str) -> Response:
    """Rank the moves of the seat on turn

    It knows no more than a viewer does, and nothing of the dice to come.
    """
    version, advice = service().queries.hint(game_id)
    return reply({"version": version, **msgspec.to_builtins(advice)})


@blueprint.operation(
    "GET /v1/games/<game_id>/review",
    "getReview",
    ReviewSchema,
    errors=["game_not_finished"],
    tier="advice",
    doc={"responses": {202: {"description": "A worker is making it.", "headers": RETRY_AFTER}}},
)
def get_review(game_id: str) -> Response:
    """Review a finished game

    The chances after every event, a grade for every choice, and how much of each result was luck.
    The first request starts the work: ask again after `Retry-After`.
    """
    if review := service().reviews.review(game_id):
        return reply(msgspec.Raw(review))
    pending = Response(status=202, headers={"Retry-After": "1"})
    del pending.headers["Content-Type"]
    return pending
