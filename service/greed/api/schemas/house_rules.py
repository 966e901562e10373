"""House rules in requests and in replies."""

from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from marshmallow import ValidationError, fields, validates_schema

from greed.api.schemas.base import (
    Reply,
    Request,
    StrictBoolean,
    StrictInteger,
    StrictList,
    StrictString,
    boolean,
    checked_by,
    described,
    integer,
    integers,
    one_of,
)
from greed.rules import limits
from greed.rules.faces import Face
from greed.rules.house_rules import DEFAULT_PRESET, MEANINGS, PRESETS, RANGES, STEP, HouseRules
from greed.rules.scoring import FARKLE, Scoring

_PIPS = "Whether clients show the faces as ordinary dice, 1 to 6. The API's names stay the same."
_ALIKE = "The points for three, four, five and six dice that show this face."
_COMBINATIONS = {
    "one_of_each": "The points for one of each face, or 0 if that does not score.",
    "three_pairs": "The points for pairs of three different faces, or 0 if they do not score.",
    "two_trios": "The points for trios of two different faces, or 0 if they do not score.",
    "four_and_pair": "The points for four alike and a pair, or 0 if they do not score.",
}
_BOUNDS = {"minimum": 0, "maximum": limits.MAX_POINTS, "multipleOf": STEP}


def house_rules_from(given: dict[str, Any]) -> HouseRules:
    """Return the chosen preset with the other fields applied, from a loaded RulesRequestSchema."""
    changes = dict(given)
    if "scoring" in changes:
        changes["scoring"] = msgspec.convert(changes["scoring"], Scoring)
    return replace(PRESETS[changes.pop("preset", DEFAULT_PRESET)], **changes)


def _house_rule(rule: str) -> StrictInteger:
    least, most = RANGES[rule]
    default = getattr(HouseRules(), rule)
    return StrictInteger(
        validate=checked_by(partial(limits.house_rule_fault, rule)),
        **described(
            f"{MEANINGS[rule]} The default is {default}.",
            minimum=least,
            maximum=most,
            multipleOf=STEP,
        ),
    )


def _alike_field(face: Face) -> StrictList:
    example = list(FARKLE.alike.of(face))
    return StrictList(
        StrictInteger(metadata=_BOUNDS), 4, 4, required=True, **described(_ALIKE, example)
    )


def _combination_field(name: str) -> StrictInteger:
    return StrictInteger(
        required=True, **described(_COMBINATIONS[name], getattr(FARKLE, name), **_BOUNDS)
    )


class AlikeRequestSchema(Request):
    """The points for three to six dice of each face.

    Three alike must be worth at least 50. Each die must add at least what it scores alone, which
    is 50 for a G and 100 for a D.
    """

    dollar = _alike_field("dollar")
    g = _alike_field("g")
    r = _alike_field("r")
    e_green = _alike_field("e_green")
    e_blue = _alike_field("e_blue")
    d = _alike_field("d")


class ScoringRequestSchema(Request):
    """A complete scoring table, which replaces that of the preset."""

    alike = fields.Nested(AlikeRequestSchema, required=True)
    one_of_each = _combination_field("one_of_each")
    three_pairs = _combination_field("three_pairs")
    two_trios = _combination_field("two_trios")
    four_and_pair = _combination_field("four_and_pair")

    @validates_schema
    def _check_values(self, table: dict[str, Any], **_: Any) -> None:
        if faults := list(limits.scoring_faults(msgspec.convert(table, Scoring))):
            raise ValidationError({path: [fault] for path, fault in faults})


class RulesRequestSchema(Request):
    """The house rules for a game.

    A rule that you leave out comes from the preset. The defaults below are those of `greed`.
    """

    target = _house_rule("target")
    opening_score = _house_rule("opening_score")
    minimum_bank = _house_rule("minimum_bank")
    spare_dice = StrictBoolean(**described(f"{MEANINGS['spare_dice']} The default is true."))
    scoring = fields.Nested(ScoringRequestSchema)
    pips = StrictBoolean(**described(f"{_PIPS} The default is false."))
    preset = StrictString(
        validate=one_of(PRESETS),
        **described(
            f"The named set of rules to start from: {' or '.join(PRESETS)}. The other fields "
            f"override it. The default is {DEFAULT_PRESET}.",
            DEFAULT_PRESET,
        ),
    )


class AlikeSchema(Reply):
    """The points for three to six dice of each face."""

    dollar = integers(_ALIKE, list(FARKLE.alike.dollar))
    g = integers(_ALIKE, list(FARKLE.alike.g))
    r = integers(_ALIKE, list(FARKLE.alike.r))
    e_green = integers(_ALIKE, list(FARKLE.alike.e_green))
    e_blue = integers(_ALIKE, list(FARKLE.alike.e_blue))
    d = integers(_ALIKE, list(FARKLE.alike.d))


class ScoringSchema(Reply):
    """A scoring table. A single G is always worth 50, and a single D is always worth 100."""

    alike = fields.Nested(AlikeSchema)
    one_of_each = integer(_COMBINATIONS["one_of_each"], FARKLE.one_of_each)
    three_pairs = integer(_COMBINATIONS["three_pairs"], FARKLE.three_pairs)
    two_trios = integer(_COMBINATIONS["two_trios"], FARKLE.two_trios)
    four_and_pair = integer(_COMBINATIONS["four_and_pair"], FARKLE.four_and_pair)


class RulesSchema(Reply):
    """The house rules of a game.

    `scoring` is left out if the game uses Greed's own table, and `pips` is left out if it is false.
    """

    target = integer(MEANINGS["target"], 5000)
    opening_score = integer(MEANINGS["opening_score"], 0)
    minimum_bank = integer(MEANINGS["minimum_bank"], 0)
    spare_dice = boolean(MEANINGS["spare_dice"])
    scoring = fields.Nested(ScoringSchema, metadata={"optional": True})
    pips = fields.Boolean(**described(_PIPS, optional=True))
