"""House rules, as requests give them and as replies do."""

from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from marshmallow import ValidationError, fields, validates_schema

from greed.api.schemas.base import (
    Flag,
    Items,
    Reply,
    Request,
    Text,
    Whole,
    about,
    boolean,
    integer,
    integers,
    passing,
)
from greed.rules import limits
from greed.rules.faces import Face
from greed.rules.house_rules import DEFAULT_PRESET, MEANINGS, PRESETS, RANGES, STEP, HouseRules
from greed.rules.scoring import FARKLE, Scoring

_PIPS = "Whether the faces are shown as ordinary dice. They keep their names in the API."
_ALIKE = "The points for three, four, five and six of this face."
_COMBINATIONS = {
    "one_of_each": "The points for one of each face, or 0 if that does not count.",
    "three_pairs": "The points for pairs of three different faces, or 0.",
    "two_trios": "The points for trios of two different faces, or 0.",
    "four_and_pair": "The points for four of one face and two of another, or 0.",
}
_BOUNDS = {"minimum": 0, "maximum": limits.MAX_POINTS, "multipleOf": STEP}


def house_rules_from(given: dict[str, Any]) -> HouseRules:
    """From what RulesRequestSchema has loaded."""
    changes = dict(given)
    if "scoring" in changes:
        changes["scoring"] = msgspec.convert(changes["scoring"], Scoring)
    return replace(PRESETS[changes.pop("preset", DEFAULT_PRESET)], **changes)


def _house_rule(rule: str) -> Whole:
    least, most = RANGES[rule]
    default = getattr(HouseRules(), rule)
    return Whole(
        validate=passing(partial(limits.house_rule_fault, rule)),
        **about(
            f"{MEANINGS[rule]} By default {default}.", minimum=least, maximum=most, multipleOf=STEP
        ),
    )


def _alike_given(face: Face) -> Items:
    example = list(FARKLE.alike.of(face))
    return Items(Whole(metadata=_BOUNDS), 4, 4, required=True, **about(_ALIKE, example))


def _combination_given(name: str) -> Whole:
    return Whole(required=True, **about(_COMBINATIONS[name], getattr(FARKLE, name), **_BOUNDS))


def _preset_fault(name: str) -> str | None:
    return None if name in PRESETS else f"Must be one of: {', '.join(PRESETS)}."


class AlikeRequestSchema(Request):
    """A trio is worth at least 50, and each die at least its value as a single: G 50 and D 100."""

    dollar = _alike_given("dollar")
    g = _alike_given("g")
    r = _alike_given("r")
    e_green = _alike_given("e_green")
    e_blue = _alike_given("e_blue")
    d = _alike_given("d")


class ScoringRequestSchema(Request):
    """A whole scoring table, in place of the preset's."""

    alike = fields.Nested(AlikeRequestSchema, required=True)
    one_of_each = _combination_given("one_of_each")
    three_pairs = _combination_given("three_pairs")
    two_trios = _combination_given("two_trios")
    four_and_pair = _combination_given("four_and_pair")

    @validates_schema
    def _check_values(self, table: dict[str, Any], **_: Any) -> None:
        if faults := list(limits.scoring_faults(msgspec.convert(table, Scoring))):
            raise ValidationError({path: [fault] for path, fault in faults})


class RulesRequestSchema(Request):
    """House rules. Those left out are the preset's, and the defaults given here are `greed`'s."""

    preset = Text(
        validate=passing(_preset_fault),
        **about(
            f"The starting point for every other field: {' or '.join(PRESETS)}. "
            f"By default {DEFAULT_PRESET}.",
            DEFAULT_PRESET,
        ),
    )
    target = _house_rule("target")
    opening_score = _house_rule("opening_score")
    minimum_bank = _house_rule("minimum_bank")
    spare_dice = Flag(**about(f"{MEANINGS['spare_dice']} By default true."))
    scoring = fields.Nested(ScoringRequestSchema)
    pips = Flag(**about(f"{_PIPS} By default false."))


class AlikeSchema(Reply):
    """What three to six of each face are worth."""

    dollar = integers(_ALIKE, list(FARKLE.alike.dollar))
    g = integers(_ALIKE, list(FARKLE.alike.g))
    r = integers(_ALIKE, list(FARKLE.alike.r))
    e_green = integers(_ALIKE, list(FARKLE.alike.e_green))
    e_blue = integers(_ALIKE, list(FARKLE.alike.e_blue))
    d = integers(_ALIKE, list(FARKLE.alike.d))


class ScoringSchema(Reply):
    """A scoring table. One G is always 50, and one D 100."""

    alike = fields.Nested(AlikeSchema)
    one_of_each = integer(_COMBINATIONS["one_of_each"], FARKLE.one_of_each)
    three_pairs = integer(_COMBINATIONS["three_pairs"], FARKLE.three_pairs)
    two_trios = integer(_COMBINATIONS["two_trios"], FARKLE.two_trios)
    four_and_pair = integer(_COMBINATIONS["four_and_pair"], FARKLE.four_and_pair)


class RulesSchema(Reply):
    """The house rules of a game. It has no `scoring` under Greed's own, and `pips` only if true."""

    target = integer(MEANINGS["target"], 5000)
    opening_score = integer(MEANINGS["opening_score"], 0)
    minimum_bank = integer(MEANINGS["minimum_bank"], 0)
    spare_dice = boolean(MEANINGS["spare_dice"])
    scoring = fields.Nested(ScoringSchema, metadata={"optional": True})
    pips = fields.Boolean(**about(_PIPS, optional=True))
