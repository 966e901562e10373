"""The rule book, and scoring dice outside any game."""

from dataclasses import asdict
from typing import Any

from flask import Response

from greed.ai.levels import DEFAULT_LEVEL, LEVELS
from greed.api.blueprint import Blueprint, no_query, operation_id, rate_limited
from greed.api.parser import MAX_BODY_BYTES
from greed.api.replies import json_reply
from greed.api.schemas.queries import MAX_WAIT
from greed.api.schemas.rules import RuleBookSchema, ScoreRequestSchema, ScoreSchema
from greed.games.replay import MAX_LOG_BYTES
from greed.games.views import options_view
from greed.rules import limits
from greed.rules.faces import FACES, LOOKS, Face
from greed.rules.house_rules import MEANINGS, RANGES, STEP, HouseRules
from greed.rules.scoring import SINGLE, TRIO, score

blueprint = Blueprint("rules", __name__, description="The rules, and what dice are worth.")

_SCORING_ROWS: dict[str, tuple[Face, ...]] = {
    "One G": ("g",),
    "One D": ("d",),
    "Three D": ("d",) * 3,
    "Three light green E": ("e_green",) * 3,
    "Three blue E": ("e_blue",) * 3,
    "Three R": ("r",) * 3,
    "Three G": ("g",) * 3,
    "Three $": ("dollar",) * 3,
    "Four D": ("d",) * 4,
    "$GREED": FACES,
    "Five D": ("d",) * 5,
    "Six alike": ("dollar",) * 6,
}
_SCORING_NOTE = (
    "A fourth or fifth G adds 50. A fourth or fifth $, R or E adds nothing, but unless the house "
    "forbids spare dice it may be kept, toward a hot roll."
)
_LIMITS = {
    "min_seats": limits.MIN_SEATS,
    "max_seats": limits.MAX_SEATS,
    "name_length": limits.MAX_NAME,
    "ref_length": limits.MAX_REF,
    "nonce_length": limits.MAX_NONCE,
    "min_turn_seconds": limits.MIN_TURN_SECONDS,
    "max_turn_seconds": limits.MAX_TURN_SECONDS,
    "max_events": limits.MAX_EVENTS,
    "idle_days": limits.IDLE_DAYS,
    "max_wait_seconds": MAX_WAIT,
    "body_bytes": MAX_BODY_BYTES,
    "replay_body_bytes": MAX_LOG_BYTES,
}


@blueprint.get("/v1/rules")
@operation_id("getRules")
@rate_limited("requests")
@no_query
@blueprint.response(200, RuleBookSchema)
def get_rules() -> Response:
    """Get the rules

    Everything that a client needs to draw the dice, explain the scoring and set up a game.
    """
    return json_reply(
        {
            "faces": [
                {"face": face, **look._asdict(), "single": SINGLE.get(face), "trio": TRIO[face]}
                for face, look in LOOKS.items()
            ],
            "scoring": [
                {"name": name, "faces": faces, "points": score(faces)}
                for name, faces in _SCORING_ROWS.items()
            ],
            "scoring_note": _SCORING_NOTE,
            "house_rules": [_house_rule(*rule) for rule in asdict(HouseRules()).items()],
            "levels": list(LEVELS),
            "default_level": DEFAULT_LEVEL,
            "limits": _LIMITS,
        }
    )


@blueprint.post("/v1/score")
@operation_id("scoreDice")
@rate_limited("requests")
@no_query
@blueprint.arguments(ScoreRequestSchema, example={"faces": ["g", "r", "r", "r", "d", "e_blue"]})
@blueprint.response(200, ScoreSchema)
def score_dice(body: dict[str, Any]) -> Response:
    """Score dice

    What keeping them all is worth, and every legal selection from them.
    """
    faces, rules = body["faces"], HouseRules(**body.get("rules", {}))
    options = options_view(faces, rules.spare_dice, rules.least_bank(0))
    return json_reply({"points": score(faces, rules.spare_dice), "options": options})


def _house_rule(name: str, default: object) -> dict[str, object]:
    least, most = RANGES.get(name, (None, None))
    return {
        "name": name,
        "default": default,
        "minimum": least,
        "maximum": most,
        "step": STEP if name in RANGES else None,
        "description": MEANINGS[name],
    }
