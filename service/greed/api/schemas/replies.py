"""Derives a marshmallow schema from each struct in `greed.wire`, for flask-smorest's spec.

These schemas never dump a reply. msgspec encodes the struct, because `dump` would add a fifth to
the cost of a move.
"""

from functools import cache
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import msgspec
from marshmallow import Schema, fields

from greed import wire
from greed.api.schemas.base import ENUMS, choice
from greed.wire.base import Time

_SIMPLE_FIELDS: dict[Any, type[fields.Field[Any]]] = {
    bool: fields.Boolean,
    int: fields.Integer,
    float: fields.Float,
    str: fields.String,
    Time: fields.DateTime,
    int | bool: fields.Raw,  # It gets no type, because the C# SDK cannot read this union.
}
_ENUM_NAMES = {enum.values: name for name, enum in ENUMS.items()}
# Generated SDKs take their class names from the spec, so a name there outlasts the struct's.
_SPEC_NAMES: dict[type, str] = {wire.SeatReview: "ReviewAccount"}


class ReplySchema(Schema):
    """The base class of the derived schemas."""


@cache
def schema_of(struct: type[wire.Reply]) -> type[Schema]:
    members = {field.name: _described_field(field) for field in msgspec.structs.fields(struct)}
    name = _SPEC_NAMES.get(struct, struct.__name__)
    return type(name, (ReplySchema,), {"__doc__": struct.__doc__, **members})


def _described_field(member: msgspec.structs.FieldInfo) -> fields.Field[Any]:
    annotation, notes = member.type, msgspec.Meta()
    if get_origin(annotation) is Annotated and isinstance(get_args(annotation)[-1], msgspec.Meta):
        inner, *others, notes = get_args(annotation)
        annotation = Annotated[inner, *others] if others else inner
    nullable = NoneType in get_args(annotation)
    field = _field(get_args(annotation)[0] if nullable else annotation)
    field.required = member.required
    field.allow_none = nullable and member.default is not None  # A default of None is never sent.
    described = {"description": notes.description, "examples": notes.examples}
    field.metadata = {**field.metadata, **{key: it for key, it in described.items() if it}}
    return field


def _field(annotation: Any) -> fields.Field[Any]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation in _SIMPLE_FIELDS:
        return _SIMPLE_FIELDS[annotation]()
    if arguments in _ENUM_NAMES:
        return choice(_ENUM_NAMES[arguments])
    if origin in (tuple, list):
        return fields.List(_field(arguments[0]))
    if origin is dict:
        return fields.Dict(values=_field(arguments[1]))
    if annotation is wire.Event:
        return fields.Raw(metadata={"x-schema": "Event"})
    if isinstance(annotation, type) and issubclass(annotation, wire.Reply):
        return fields.Nested(schema_of(annotation))
    raise TypeError(f"A reply has a field of type {annotation}. Add that type in {__file__}.")
