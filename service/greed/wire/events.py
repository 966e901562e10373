"""Events, and the replies that carry them.

Each event's struct is derived from its dataclass in `greed.rules.events`, so a new event needs no
change here.
"""

import dataclasses
import inspect
import re
from types import NoneType
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin

import msgspec

from greed.rules import events, house_rules, state
from greed.rules.faces import Face
from greed.wire.base import TIME, Reply, Time, doc, values_so_far
from greed.wire.game import Carry, FinalRound, Game, KeptDice, Seat, Start, Step
from greed.wire.house_rules import Rules

# The type that clients see in place of each of the rules' own.
_WIRE_TYPES: dict[Any, Any] = {
    events.Time: Time,
    events.Seat: Seat,
    house_rules.HouseRules: Rules,
    state.Carry: Carry,
    state.FinalRound: FinalRound,
    state.Kept: KeptDice,
    state.Start: Start,
    state.Step: Step,
    **{same: same for same in (bool, int, str, Face, state.Phase)},
}


class Event(Reply):
    """Something that happened in a game. Its `type` says what, and so which other fields it has."""

    version: Annotated[
        int, doc("The event's place in the game's log. Versions count from 1, with no gaps.", 4)
    ]
    type: Annotated[str, doc("The kind of event.")]
    at: Annotated[Time, doc("When the event happened.", TIME)]

    if TYPE_CHECKING:
        # A type checker cannot see the fields of the derived structs.
        def __getattr__(self, name: str) -> Any: ...


class UnknownEvent(Event):
    """An event of a type that is newer than this spec. Skip it, but count its version."""


def _derive_struct(kind: type, base: type[Reply]) -> Any:
    """Define the struct of an event or of a part of one, with descriptions from its docstring."""
    summary, _, attributes = inspect.cleandoc(kind.__doc__ or "").partition("\n\nAttributes:")
    descriptions = dict(re.findall(r"^    (\w+): (.*(?:\n        .*)*)", attributes, re.MULTILINE))
    fields: list[Any] = []
    for field in dataclasses.fields(kind):
        nullable = NoneType in get_args(field.type)
        inner = get_args(field.type)[0] if nullable else field.type
        wire_type = _wire_type(inner)
        description = " ".join(descriptions.get(field.name, "").split())
        if get_origin(inner) is Literal and wire_type is str:
            description += f" {values_so_far(inner)}"
        annotation = Annotated[wire_type | None if nullable else wire_type, doc(description)]  # type: ignore[valid-type]
        default = msgspec.NODEFAULT if field.default is dataclasses.MISSING else field.default
        fields.append((field.name, annotation, default))
    struct = msgspec.defstruct(
        kind.__name__, fields, bases=(base,), module=__name__, namespace={"__doc__": summary}
    )
    globals()[kind.__name__] = struct  # pickle looks a class up by its module and its name.
    return struct


def _wire_type(annotation: Any) -> Any:
    if annotation in _WIRE_TYPES:
        return _WIRE_TYPES[annotation]
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return _derive_struct(annotation, Reply)
    if get_origin(annotation) is Literal:
        return str
    if get_origin(annotation) is tuple:
        return tuple[_wire_type(get_args(annotation)[0]), ...]  # type: ignore[misc]
    raise TypeError(f"An event has a field of type {annotation}. Add it to `_WIRE_TYPES`.")


EVENTS: dict[str, type[Event]] = {
    name: _derive_struct(kind, Event) for name, kind in events.EVENT_TYPES.items()
}


class MoveResult(Reply):
    """The game after the move, and the events that the move caused."""

    game: Game
    events: Annotated[tuple[Event, ...], doc("The events that the move caused, in order.")]


class EventPage(Reply):
    """A page of events."""

    events: Annotated[tuple[Event, ...], doc("The events, oldest first and with no gaps.")]
    next_after: Annotated[int, doc("Send this as `after` in your next request.", 6)]
    has_more: Annotated[bool, doc("Whether there are more events that you can fetch at once.")]
    states: Annotated[
        tuple[Game, ...] | None,
        doc("The game just after each of the `events`. It is left out unless you ask for it."),
    ] = None


class Log(Reply):
    """The complete log of a game."""

    format: Annotated[str, doc("The name and version of the log's format.", "greed-log/1")]
    events: Annotated[tuple[Event, ...], doc("All the game's events, in order.")]


class Replay(Reply):
    """The log follows the rules, and leads to this game."""

    game: Game
    dice_verified: Annotated[
        bool | None,
        doc(
            "This is true if every roll follows from the secret that the log committed to. It is "
            "null if the game is unfinished, because the secret is not known yet. It is false "
            "for a finished game with real dice, which nobody can check."
        ),
    ]
    states: Annotated[
        tuple[Game, ...] | None,
        doc(
            "The game just after each event, starting with the one that follows version `after`. "
            "If the last is not yet `game`, ask again with its version as `after`. It is left out "
            "unless you ask for it."
        ),
    ] = None
