"""Strict fields for requests, and short ways to describe replies."""

import re
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any, ClassVar, NamedTuple, get_args

from marshmallow import Schema, ValidationError, fields, validate

from greed.api.problems import MOST_FAULTS
from greed.rules.faces import FACES
from greed.rules.limits import text_fault
from greed.rules.state import STATUSES, Kind, Phase


class Enum(NamedTuple):
    values: tuple[str, ...]
    description: str


# These never grow, so the spec may close them. Every other set of values is an open string.
ENUMS = {
    "Face": Enum(FACES, "A face of a die: $, G, R, the light green E, the blue E or D."),
    "GameStatus": Enum(STATUSES, "A game is `waiting` for as long as it has an open seat."),
    "TurnPhase": Enum(
        get_args(Phase),
        "`roll` at the start of a turn, `set_aside` with dice on the table, then `roll_or_bank`.",
    ),
    "PlayerKind": Enum(get_args(Kind), "Who has a seat: a person, the service's AI or nobody yet."),
    "NextStep": Enum(("roll", "bank"), "What follows a set-aside."),
}

_WHOLE = re.compile(r"[0-9]{1,15}")
# With an exponent, which is how most languages print what little is left of a deadline.
_NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{1,25})?([eE][-+]?[0-9]{1,3})?")


class _Strict(Schema):
    def load(self, data: Any, **options: Any) -> Any:
        """Drops the unknown fields that no reply would name: marshmallow takes quadratic time."""
        if isinstance(data, dict) and len(data) > 2 * MOST_FAULTS:
            known = {field.data_key or name for name, field in self.fields.items()}
            unknown = islice((name for name in data if name not in known), MOST_FAULTS)
            data = {name: data[name] for name in (*(known & data.keys()), *unknown)}
        return super().load(data, **options)


class Request(_Strict):
    """Refuses unknown fields, and reads null in an optional field as absent."""

    error_messages: ClassVar = {"type": "Must be a JSON object.", "unknown": "Unknown field."}  # type: ignore[misc]

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = not field_obj.required

    def load(self, data: Any, **options: Any) -> Any:
        loaded = super().load(data, **options)
        return {name: value for name, value in loaded.items() if value is not None}


class Query(_Strict):
    error_messages: ClassVar = {"unknown": "Unknown parameter."}  # type: ignore[misc]


class Reply(Schema):
    """Every field is always present, unless its metadata says that it is optional."""

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = not field_obj.metadata.get("optional")


class Whole(fields.Integer):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if type(value) is not int:
            raise ValidationError("Must be an integer, without quotes or a decimal point.")
        return value


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if type(value) is not bool:
            raise ValidationError("Must be true or false.")
        return value


class Text(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if type(value) is not str:
            raise ValidationError("Must be a string.")
        if fault := text_fault(value):
            raise ValidationError(fault)
        return value


class Name(Text):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(value).strip()


class Items(fields.List[Any]):
    """A list whose length is checked before its items are."""

    def __init__(self, item: fields.Field[Any], least: int, most: int, **options: Any) -> None:
        count = "{min}" if least == most else "{min} to {max}"
        self._length = validate.Length(least, most, error=f"Must hold {count} items.")
        super().__init__(item, validate=self._length, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if type(value) is not list:
            raise ValidationError("Must be a list.")
        return tuple(super()._deserialize(self._length(value), *args, **kwargs))


class QueryWhole(fields.Integer):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if not _WHOLE.fullmatch(value):
            raise ValidationError("Must be a whole number, in at most 15 digits.")
        return int(value)


class QueryFlag(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if value.lower() not in ("true", "false"):
            raise ValidationError("Must be true or false.")
        return bool(value.lower() == "true")


class QuerySeconds(fields.Float):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        if not _NUMBER.fullmatch(value):
            raise ValidationError("Must be a number of seconds, like 10 or 0.5.")
        return float(value)


def about(description: str, example: object = None, **keywords: Any) -> Mapping[str, Any]:
    examples = {} if example is None else {"examples": [example]}
    return {"metadata": {"description": description, **examples, **keywords}}


def between(least: int, most: int) -> validate.Range:
    return validate.Range(least, most, error="Must be {min} to {max}.")


def passing(fault_of: Callable[[Any], str | None]) -> Callable[[Any], None]:
    def check(value: Any) -> None:
        if fault := fault_of(value):
            raise ValidationError(fault)

    return check


def choice(enum: str, description: str = "", **options: Any) -> Text:
    """The spec refers to the named enum, so that an SDK has one type for it."""
    described = {"description": description} if description else {}
    return Text(
        validate=validate.OneOf(ENUMS[enum].values),
        metadata={"x-enum": enum, **described},
        **options,
    )


def integer(description: str, example: int | None = None, null: bool = False) -> fields.Integer:
    return fields.Integer(allow_none=null, **about(description, example))


def number(description: str, example: float | None = None) -> fields.Float:
    return fields.Float(**about(description, example))


def boolean(description: str, null: bool = False) -> fields.Boolean:
    return fields.Boolean(allow_none=null, **about(description))


def string(description: str, example: str | None = None, null: bool = False) -> fields.String:
    return fields.String(allow_none=null, **about(description, example))


def if_set(description: str, example: str | None = None) -> fields.String:
    return fields.String(**about(f"{description} Absent if there is none.", example, optional=True))


def time(description: str, null: bool = False) -> fields.DateTime:
    return fields.DateTime(allow_none=null, **about(description, "2026-01-31T18:04:05.123Z"))


def integers(description: str, example: list[int], null: bool = False) -> fields.List[int]:
    return fields.List(fields.Integer(), allow_none=null, **about(description, example))


def faces(description: str, null: bool = False) -> fields.List[str]:
    return fields.List(choice("Face"), allow_none=null, **about(description, ["g", "r", "d"]))


def many(schema: type[Schema], description: str) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **about(description))
