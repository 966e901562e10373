"""The schemas of events, and of the replies that carry them.

Each event's schema is derived from its dataclass in `greed.rules.events`, so a new event needs no
change here.
"""

import dataclasses
import inspect
import re
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from marshmallow import fields

from greed.api.schemas.base import (
    Reply,
    boolean,
    choice,
    described,
    integer,
    string,
    time,
    values_so_far,
)
from greed.api.schemas.game import (
    CarrySchema,
    FinalRoundSchema,
    GameSchema,
    KeptDiceSchema,
    SeatSchema,
    StartSchema,
    StepSchema,
)
from greed.api.schemas.house_rules import RulesSchema
from greed.games.replay import LOG_FORMAT
from greed.rules.events import EVENT_TYPES, Seat, Time
from greed.rules.faces import Face
from greed.rules.house_rules import HouseRules
from greed.rules.state import Carry, FinalRound, Kept, Phase, Start, Step

_SIMPLE_FIELDS: dict[Any, type[fields.Field[Any]]] = {
    bool: fields.Boolean,
    int: fields.Integer,
    str: fields.String,
    Time: fields.DateTime,
}
_NESTED_SCHEMAS: dict[Any, type[Reply]] = {
    HouseRules: RulesSchema,
    Seat: SeatSchema,
    Start: StartSchema,
    Step: StepSchema,
    Kept: KeptDiceSchema,
    Carry: CarrySchema,
    FinalRound: FinalRoundSchema,
}
_ENUMS: dict[Any, str] = {Face: "Face", Phase: "TurnPhase"}


class UnknownEventSchema(Reply):
    """An event of a type that is newer than this spec. Skip it, but count its version."""

    version = integer(
        "The event's place in the game's log. Versions count from 1, with no gaps.", 4
    )
    type = string("The kind of event.")
    at = time("When the event happened.")


def _schema_of(kind: type, base: type[Reply]) -> type[Reply]:
    """Build the schema of an event or of a part of one, with descriptions from its docstring."""
    summary, _, attributes = inspect.cleandoc(kind.__doc__ or "").partition("\n\nAttributes:")
    descriptions = dict(re.findall(r"^    (\w+): (.*(?:\n        .*)*)", attributes, re.MULTILINE))
    members: dict[str, Any] = {"__doc__": summary}
    for attribute in dataclasses.fields(kind):
        annotation = attribute.type
        if nullable := NoneType in get_args(annotation):
            annotation = get_args(annotation)[0]
        description = " ".join(descriptions.get(attribute.name, "").split())
        if get_origin(annotation) is Literal and annotation not in _ENUMS:
            description += f" {values_so_far(get_args(annotation))}"
        # The codec leaves a field out when it has its default, so such a field is never null.
        optional = attribute.default is not dataclasses.MISSING
        field = members[attribute.name] = _field(annotation)
        field.allow_none = nullable and not optional
        field.metadata = {**field.metadata, "description": description, "optional": optional}
    return type(f"{kind.__name__}Schema", (base,), members)


def _field(annotation: Any) -> fields.Field[Any]:
    if annotation in _SIMPLE_FIELDS:
        return _SIMPLE_FIELDS[annotation]()
    if annotation in _NESTED_SCHEMAS:
        return fields.Nested(_NESTED_SCHEMAS[annotation])
    if annotation in _ENUMS:
        return choice(_ENUMS[annotation])
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return fields.Nested(_schema_of(annotation, Reply))
    if get_origin(annotation) is Literal:
        return fields.String()
    if get_origin(annotation) is tuple:
        return fields.List(_field(get_args(annotation)[0]))
    raise TypeError(f"An event has a field of type {annotation}. Add its schema in {__file__}.")


EVENT_SCHEMAS = {name: _schema_of(event, UnknownEventSchema) for name, event in EVENT_TYPES.items()}


def _events(description: str) -> fields.List[Any]:
    return fields.List(fields.Raw(metadata={"x-schema": "Event"}), **described(description))


class MoveResultSchema(Reply):
    """The game after the move, and the events that the move caused."""

    game = fields.Nested(GameSchema)
    events = _events("The events that the move caused, in order.")


class EventPageSchema(Reply):
    """A page of events."""

    events = _events("The events, oldest first and with no gaps.")
    next_after = integer("Send this as `after` in your next request.", 6)
    has_more = boolean("Whether there are more events that you can fetch at once.")


class LogSchema(Reply):
    """The complete log of a game."""

    format = string("The name and version of the log's format.", LOG_FORMAT)
    events = _events("All the game's events, in order.")


class ReplaySchema(Reply):
    """The log follows the rules, and leads to this game."""

    game = fields.Nested(GameSchema)
    dice_verified = boolean(
        "This is true if every roll follows from the secret that the log committed to. It is "
        "null if the game is unfinished, because the secret is not known yet. It is false for a "
        "finished game with real dice, which nobody can check.",
        null=True,
    )
