"""Routes that ask the AI: advice on any position, a hint, a review and a strategy card."""

import time
from functools import lru_cache
from typing import Any

import msgspec
from flask import Response

from greed import wire
from greed.ai.coach.card_maker import make_card
from greed.ai.coach.facts import explained_advice
from greed.ai.coach.preset_cards import preset_card
from greed.ai.position import Position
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
from greed.api.limits import client_limits, run_in_thread
from greed.api.replies import json_reply
from greed.api.schemas.advice import (
    PositionSchema,
    StrategyRequestSchema,
)
from greed.api.schemas.headers import RETRY_AFTER
from greed.api.schemas.house_rules import house_rules_from
from greed.api.schemas.queries import ReviewQuery
from greed.rules.house_rules import HouseRules

blueprint = Blueprint(
    "advice", __name__, description="Ask the AI for the best move, or for a review."
)


@blueprint.post("/v1/advice")
@operation_id("getAdvice")
@rate_limited("advice")
@no_query
@blueprint.arguments(
    PositionSchema,
    example={"scores": [4000, 4800], "seat": 0, "turn_points": 900, "roll": ["g", "r", "d"]},
)
@blueprint.response(200, wire.Advice)
@costly
def get_advice(body: dict[str, Any]) -> wire.Advice:
    """Rank the moves in any position

    Returns every legal move with its chance of winning, best first. A position that no game can
    reach is refused, and the error says why.
    """
    rules = house_rules_from(body.get("rules", {}))
    return explained_advice(msgspec.convert(body | {"rules": rules}, Position))


@blueprint.get("/v1/games/<game_id>/hint", parameters=[GAME_ID])
@operation_id("getHint")
@rate_limited("advice")
@no_query
@blueprint.response(200, wire.Hint)
@problems("game_not_started", "game_finished")
@costly
def get_hint(game_id: str) -> wire.Hint:
    """Rank the moves of the current player

    The hint uses only what any viewer can see. It knows nothing about future rolls.
    """
    return service().queries.hint(game_id)


@blueprint.get("/v1/games/<game_id>/review", parameters=[GAME_ID])
@operation_id("getReview")
@rate_limited("advice")
@blueprint.arguments(ReviewQuery, location="query")
@blueprint.response(200, wire.Review)
@blueprint.alt_response(
    202, description="The review is not ready yet.", headers=RETRY_AFTER, success=True
)
@problems("game_not_finished")
def get_review(game_id: str, query: dict[str, Any]) -> Response:
    """Review a finished game

    Returns each player's chance of winning after every event, a grade for every choice, and how
    much of each result was luck. The first request starts the work, so set `wait`. If the review is
    not ready in time, the reply is a 202 with no body, which a generated client returns as null.
    Ask again after `Retry-After` seconds.
    """
    review = _review(game_id)
    if review is None and (wait := query.get("wait")):
        with client_limits().waiting():
            review = _wait_for_review(game_id, wait)
    if review:
        return json_reply(msgspec.Raw(review))
    pending = Response(status=202, headers={"Retry-After": "1"})
    del pending.headers["Content-Type"]
    return pending


@blueprint.post("/v1/strategy")
@operation_id("getStrategy")
@rate_limited("advice")
@no_query
@blueprint.arguments(StrategyRequestSchema, required=False, example={"rules": {"preset": "farkle"}})
@blueprint.response(200, wire.StrategyCard)
def get_strategy(body: dict[str, Any]) -> wire.StrategyCard:
    """Make a strategy card

    Returns a page of instructions for playing well under any house rules: which dice to keep, when
    to bank, and how to end the game. To show it, print each section's title, text and rows.
    A preset's card is ready made, and any other takes under half a second.
    """
    rules = house_rules_from(body.get("rules", {}))
    return preset_card(rules) or _card(rules)


@lru_cache(maxsize=256)  # A card takes a few kilobytes.
def _card(rules: HouseRules) -> wire.StrategyCard:
    # Cards have an allowance of their own, so that making one never delays the client's game.
    with client_limits().costly_work(allowance="cards"):
        return run_in_thread(lambda: make_card(rules))


def _review(game_id: str) -> bytes | None:
    """Return the review, or queue its job and return `None`."""
    limits = client_limits()
    with limits.costly_work():
        return service().reviews.review(game_id, limits.client if limits.rates.enabled else None)


def _wait_for_review(game_id: str, seconds: float) -> bytes | None:
    """Poll for the review. Each poll also queues its job again if that was lost or held back."""
    until, pause = time.monotonic() + seconds, 0.05
    while (left := until - time.monotonic()) > 0 and not service().feed.closed:
        time.sleep(min(pause, left))
        if review := _review(game_id):
            return review
        pause = min(1.0, pause * 1.5)
    return None
