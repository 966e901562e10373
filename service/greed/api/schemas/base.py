"""The base schemas of requests, and their strictly typed fields."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import islice
from typing import Any, ClassVar, NamedTuple, get_args

from marshmallow import Schema, ValidationError, fields, validate

from greed.rules.faces import DICE, FACE_BY_NUMBER, FACES
from greed.rules.limits import text_error
from greed.rules.state import STATUSES, Kind, Phase
from greed.wire.advice import NextStep

MAX_FIELD_ERRORS = 20  # The most that one reply lists.


class Enum(NamedTuple):
    values: tuple[str, ...]
    description: str


# These never get new values, so the spec declares them as enums. Any other set of values is a plain
# string there, because a generated SDK fails on an enum value that it does not know.
ENUMS = {
    "Face": Enum(
        FACES, "A face of a die. The values stand for $, G, R, the light green E, the blue E and D."
    ),
    "GameStatus": Enum(
        STATUSES,
        "A game is `waiting` while it has an open seat, then `playing`, and then `finished`.",
    ),
    "TurnPhase": Enum(
        get_args(Phase),
        "A turn starts in the phase `roll`. After a roll it is in `set_aside`, until the player "
        "keeps some dice. Then it is in `roll_or_bank`.",
    ),
    "PlayerKind": Enum(
        get_args(Kind),
        "A seat is held by a `human` or by the service's `ai`, or it is still `open`.",
    ),
    "NextStep": Enum(get_args(NextStep), "What the player does after setting dice aside."),
}

_INTEGER = re.compile(r"[0-9]{1,15}")
# An exponent is allowed, because most languages print a very short wait as `1e-05`.
_NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{1,25})?([eE][-+]?[0-9]{1,3})?")


class _StrictSchema(Schema):
    def load(self, data: Any, **options: Any) -> Any:
        """Load the data, but first drop the unknown fields beyond those that an error can list.

        marshmallow takes quadratic time to report unknown fields.
        """
        if isinstance(data, dict) and len(data) > 2 * MAX_FIELD_ERRORS:
            known = {field.data_key or name for name, field in self.fields.items()}
            unknown = islice((name for name in data if name not in known), MAX_FIELD_ERRORS)
            data = {name: data[name] for name in (*(known & data.keys()), *unknown)}
        return super().load(data, **options)


class Request(_StrictSchema):
    """A request body. It refuses unknown fields, and treats null as a field that was left out."""

    error_messages: ClassVar = {"type": "Must be a JSON object."}  # type: ignore[misc]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        known = ", ".join(field.data_key or name for name, field in self.load_fields.items())
        self.error_messages["unknown"] = f"Unknown field. The fields here are: {known or 'none'}."

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = not field_obj.required

    def load(self, data: Any, **options: Any) -> Any:
        loaded = super().load(data, **options)
        return {name: value for name, value in loaded.items() if value is not None}


class Query(_StrictSchema):
    """A query string. It refuses unknown parameters."""

    error_messages: ClassVar = {"unknown": "Unknown parameter."}  # type: ignore[misc]


class StrictInteger(fields.Integer):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if type(value) is not int:
            raise ValidationError("Must be an integer, without quotes or a decimal point.")
        return value


class StrictBoolean(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if type(value) is not bool:
            raise ValidationError("Must be true or false.")
        return value


class StrictString(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if type(value) is not str:
            raise ValidationError("Must be a string.")
        if error := text_error(value):
            raise ValidationError(error)
        return value


class TrimmedString(StrictString):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(value).strip()


class StrictList(fields.List[Any]):
    """A list that checks its length first, so that a very long one is refused quickly."""

    def __init__(self, item: fields.Field[Any], least: int, most: int, **options: Any) -> None:
        count = "{min}" if least == most else "{min} to {max}"
        self._length = validate.Length(least, most, error=f"Must hold {count} items.")
        super().__init__(item, validate=self._length, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if type(value) is not list:
            raise ValidationError("Must be a list.")
        return tuple(super()._deserialize(self._length(value), *args, **kwargs))


class QueryInteger(fields.Integer):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if not _INTEGER.fullmatch(value):
            raise ValidationError("Must be a whole number of at most 15 digits.")
        return int(value)


class QueryBoolean(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if value.lower() not in ("true", "false"):
            raise ValidationError("Must be true or false.")
        return bool(value.lower() == "true")


class QuerySeconds(fields.Float):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        if not _NUMBER.fullmatch(value):
            raise ValidationError("Must be a number of seconds, like 10 or 0.5.")
        return float(value)


def described(description: str, example: object = None, **keywords: Any) -> Mapping[str, Any]:
    """Return the keyword arguments that give a field its description and example in the spec."""
    examples = {} if example is None else {"examples": [example]}
    return {"metadata": {"description": description, **examples, **keywords}}


def between(least: int, most: int) -> validate.Range:
    return validate.Range(least, most, error="Must be {min} to {max}.")


def checked_by(find_error: Callable[[Any], str | None]) -> Callable[[Any], None]:
    """Make a marshmallow validator from a function that returns an error message or `None`."""

    def check(value: Any) -> None:
        if error := find_error(value):
            raise ValidationError(error)

    return check


def one_of(values: Collection[str]) -> Callable[[Any], None]:
    """Make a validator that, unlike marshmallow's `OneOf`, does not put an enum in the spec."""
    message = f"Must be one of: {', '.join(values)}."
    return checked_by(lambda value: None if value in values else message)


def choice(enum: str, description: str = "", **options: Any) -> StrictString:
    """Return a field that refers to one of `ENUMS`, so that an SDK has one type for that enum."""
    metadata = {"description": description} if description else {}
    return StrictString(
        validate=validate.OneOf(ENUMS[enum].values),
        metadata={"x-enum": enum, **metadata},
        **options,
    )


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
