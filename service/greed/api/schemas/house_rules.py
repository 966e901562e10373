"""House rules in requests, and the requests to explain them and to score dice by them."""

from dataclasses import replace
from functools import partial
from typing import Any

from marshmallow import ValidationError, fields, post_load

from greed.api.schemas.base import (
    Request,
    StrictBoolean,
    StrictInteger,
    StrictList,
    StrictString,
    checked_by,
    choice,
    described,
    numbers_as_faces,
    numbers_field,
    one_of,
)
from greed.rules import limits
from greed.rules.faces import DICE, Face
from greed.rules.house_rules import DEFAULT_PRESET, MEANINGS, PRESETS, RANGES, STEP, HouseRules
from greed.rules.scoring import FARKLE, raise_low_values
from greed.wire.house_rules import ALIKE, COMBINATIONS, PIPS

_BOUNDS = {"minimum": 0, "maximum": limits.MAX_POINTS, "multipleOf": STEP}


def house_rules_from(given: dict[str, Any]) -> HouseRules:
    """Return the chosen preset with the other fields applied, from a loaded RulesRequestSchema."""
    changes = dict(given)
    preset = PRESETS[changes.pop("preset", DEFAULT_PRESET)]
    if "scoring" in changes:
        table = changes["scoring"]
        alike = replace(preset.scoring.alike, **table.get("alike", {}))
        changes["scoring"] = replace(preset.scoring, **table | {"alike": alike})
    return replace(preset, **changes)


def _house_rule(rule: str) -> StrictInteger:
    least, most = RANGES[rule]
    default = getattr(HouseRules(), rule)
    return StrictInteger(
        validate=checked_by(partial(limits.house_rule_error, rule)),
        **described(
            f"{MEANINGS[rule]} The default is {default}.",
            minimum=least,
            maximum=most,
            multipleOf=STEP,
        ),
    )


def _switch(rule: str) -> StrictBoolean:
    default = "true" if getattr(HouseRules(), rule) else "false"
    return StrictBoolean(**described(f"{MEANINGS[rule]} The default is {default}."))


class _AlikeField(StrictList):
    """The points for three to six of one face. Loading raises the values that are too low."""

    def __init__(self, face: Face) -> None:
        self._face = face
        points = StrictInteger(validate=checked_by(limits.points_error), metadata=_BOUNDS)
        super().__init__(points, 4, 4, **described(ALIKE, list(FARKLE.alike.of(face))))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        raised = raise_low_values(self._face, super()._deserialize(value, *args, **kwargs))
        if errors := {at: [error] for at, error in limits.alike_errors(self._face, raised)}:
            raise ValidationError(errors)
        return raised


def _combination_field(name: str) -> StrictInteger:
    return StrictInteger(
        validate=checked_by(limits.points_error),
        **described(COMBINATIONS[name], getattr(FARKLE, name), **_BOUNDS),
    )


class AlikeRequestSchema(Request):
    """The points for three to six dice of each face. A face that you leave out keeps its points.

    Three alike must be worth at least 50. A value is raised if the same dice would score more as
    one fewer alike plus a single. For example, if three D are 1000 then four D are at least 1100.
    """

    dollar = _AlikeField("dollar")
    g = _AlikeField("g")
    r = _AlikeField("r")
    e_green = _AlikeField("e_green")
    e_blue = _AlikeField("e_blue")
    d = _AlikeField("d")


class ScoringRequestSchema(Request):
    """The values of the scoring table that differ from the preset's."""

    alike = fields.Nested(AlikeRequestSchema)
    one_of_each = _combination_field("one_of_each")
    three_pairs = _combination_field("three_pairs")
    two_trios = _combination_field("two_trios")
    four_and_pair = _combination_field("four_and_pair")
    low_straight = _combination_field("low_straight")
    high_straight = _combination_field("high_straight")


class RulesRequestSchema(Request):
    """The house rules for a game.

    A rule that you leave out comes from the preset. The defaults below are those of `greed`.
    """

    target = _house_rule("target")
    opening_score = _house_rule("opening_score")
    minimum_bank = _house_rule("minimum_bank")
    spare_dice = _switch("spare_dice")
    scoring = fields.Nested(ScoringRequestSchema)
    pips = StrictBoolean(**described(f"{PIPS} The default is false."))
    preset = StrictString(
        validate=one_of(PRESETS),
        **described(
            f"The named set of rules to start from: {', '.join(PRESETS)}. The other fields "
            f"override it. The default is {DEFAULT_PRESET}.",
            DEFAULT_PRESET,
        ),
    )
    roll_hot_dice = _switch("roll_hot_dice")
    first_to_target = _switch("first_to_target")
    greed_out_penalty = _house_rule("greed_out_penalty")
    carry_over = _switch("carry_over")


class ExplainRequestSchema(Request):
    """The house rules to check and explain."""

    rules = fields.Nested(RulesRequestSchema)


class ScoreRequestSchema(Request):
    """The dice to score, and the house rules to score them by. Give either `faces` or `numbers`."""

    faces = StrictList(choice("Face"), 1, DICE, **described("The dice of one roll."))
    rules = fields.Nested(RulesRequestSchema)
    numbers = numbers_field("faces")

    @post_load
    def _read_dice(self, body: dict[str, Any], **_: Any) -> dict[str, Any]:
        body = numbers_as_faces(body, "faces")
        if body.get("faces") is None:
            raise ValidationError("Give the dice, either as faces or as numbers.", "faces")
        return body
