"""The requests to explain house rules and to score a roll."""

from typing import Any

from marshmallow import ValidationError, fields, post_load

from greed.api.schemas.base import (
    Request,
    StrictList,
    choice,
    described,
)
from greed.api.schemas.dice import numbers_as_faces, numbers_field
from greed.api.schemas.house_rules import RulesRequestSchema
from greed.rules.faces import DICE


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
