"""Routes that give the rule book, explain house rules and score dice outside a game."""

from functools import cache
from typing import Any

from greed import wire
from greed.ai.levels import DEFAULT_LEVEL, LEVELS
from greed.api.blueprint import Blueprint, costly, no_query, operation_id, rate_limited, settings
from greed.api.parser import MAX_BODY_BYTES
from greed.api.schemas.house_rules import (
    ExplainRequestSchema,
    ScoreRequestSchema,
    house_rules_from,
)
from greed.api.schemas.queries import MAX_WAIT
from greed.games.replay import MAX_LOG_BYTES
from greed.games.views import options_view
from greed.rules import limits, score_sheet
from greed.rules.faces import LOOKS
from greed.rules.house_rules import MEANINGS, PRESETS, RANGES, STEP, HouseRules
from greed.rules.scoring import COMBINATIONS, GREED, SINGLE, STRAIGHTS, score

blueprint = Blueprint(
    "rules", __name__, description="Read the rules, and find out what dice are worth."
)

_LIMITS = wire.Limits(
    min_seats=limits.MIN_SEATS,
    max_seats=limits.MAX_SEATS,
    name_length=limits.MAX_NAME,
    ref_length=limits.MAX_REF,
    nonce_length=limits.MAX_NONCE,
    min_turn_seconds=limits.MIN_TURN_SECONDS,
    max_turn_seconds=limits.MAX_TURN_SECONDS,
    max_events=limits.MAX_EVENTS,
    idle_days=limits.IDLE_DAYS,
    max_wait_seconds=MAX_WAIT,
    body_bytes=MAX_BODY_BYTES,
    replay_body_bytes=MAX_LOG_BYTES,
)


@blueprint.get("/v1/rules")
@operation_id("getRules")
@rate_limited("requests")
@no_query
@blueprint.response(200, wire.RuleBook)
def get_rules() -> wire.RuleBook:
    """Get the rules

    Returns everything that a client needs to draw the dice, explain the scoring and set up a game.
    """
    return _rule_book(settings().lobby)


@cache
def _rule_book(lobby: bool) -> wire.RuleBook:
    return wire.RuleBook(
        faces=tuple(
            wire.FaceInfo(face, *look, single=SINGLE.get(face), trio=GREED.alike.of(face)[0])
            for face, look in LOOKS.items()
        ),
        scoring=_scoring_rows(HouseRules()),
        scoring_note=score_sheet.note(HouseRules()),
        house_rules=tuple(map(_house_rule, MEANINGS)),
        presets=tuple(
            wire.Preset(name, wire.from_attributes(rules, wire.Rules))
            for name, rules in PRESETS.items()
        ),
        levels=tuple(LEVELS),
        default_level=DEFAULT_LEVEL,
        limits=_LIMITS,
        no_lobby=not lobby,
    )


@blueprint.post("/v1/rules/explain")
@operation_id("explainRules")
@rate_limited("requests")
@no_query
@blueprint.arguments(ExplainRequestSchema, required=False, example={"rules": {"preset": "farkle"}})
@blueprint.response(200, wire.Explanation)
@costly
def explain_rules(body: dict[str, Any]) -> wire.Explanation:
    """Explain house rules

    Checks the house rules without creating a game, and describes their scoring in words for
    players. You can send the `rules` of an existing game unchanged.
    """
    rules = house_rules_from(body.get("rules", {}))
    combinations = {
        name: wire.Combination(name, *score_sheet.combination_row(name, rules), tuple(dice))
        for name, dice in score_sheet.scored_as(rules).items()
    }
    return wire.Explanation(
        rules=wire.from_attributes(rules, wire.Rules),
        scoring=_scoring_rows(rules),
        scoring_note=score_sheet.note(rules),
        combinations=tuple(combinations[name] for name in COMBINATIONS),
        max_points=limits.MAX_POINTS,
        step=STEP,
        straights=tuple(combinations[name] for name in STRAIGHTS),
    )


@blueprint.post("/v1/score")
@operation_id("scoreDice")
@rate_limited("requests")
@no_query
@blueprint.arguments(ScoreRequestSchema, example={"faces": ["g", "r", "r", "r", "d", "e_blue"]})
@blueprint.response(200, wire.Score)
def score_dice(body: dict[str, Any]) -> wire.Score:
    """Score dice

    Returns the points for setting all the dice aside, and every legal way to set some aside.
    """
    faces, rules = body["faces"], house_rules_from(body.get("rules", {}))
    options = options_view(faces, rules, rules.least_bank(0))
    return wire.Score(score(faces, rules.scorer), options)


def _scoring_rows(rules: HouseRules) -> tuple[wire.ScoringRow, ...]:
    return tuple(wire.ScoringRow(*row) for row in score_sheet.rows(rules))


def _house_rule(name: str) -> wire.HouseRule:
    least, most = RANGES.get(name, (None, None))
    return wire.HouseRule(
        name=name,
        default=getattr(HouseRules(), name),
        minimum=least,
        maximum=most,
        step=STEP if name in RANGES else None,
        description=MEANINGS[name],
    )
