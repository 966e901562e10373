"""Dice in a request, which may be given as faces or as the numbers of ordinary dice."""

from typing import Any

from marshmallow import ValidationError

from greed.api.schemas.base import StrictInteger, StrictList, between, described
from greed.rules.faces import DICE, FACE_BY_NUMBER


def numbers_field(in_place_of: str) -> StrictList:
    """Return the field `numbers`. Its schema must pass the loaded body to `numbers_as_faces`."""
    return StrictList(
        StrictInteger(validate=between(1, len(FACE_BY_NUMBER))),
        1,
        DICE,
        **described(
            f"The dice as numbers from 1 to 6, in place of `{in_place_of}`. D is 1, the blue E is "
            "2, the green E is 3, R is 4, G is 5 and $ is 6."
        ),
    )


def numbers_as_faces(body: dict[str, Any], field: str) -> dict[str, Any]:
    """Return the body with its `numbers`, if it has any, turned into faces under `field`."""
    if (numbers := body.pop("numbers", None)) is None:
        return body
    if body.get(field) is not None:
        raise ValidationError(f"Give either {field} or numbers, but not both.", "numbers")
    return body | {field: tuple(FACE_BY_NUMBER[number] for number in numbers)}
