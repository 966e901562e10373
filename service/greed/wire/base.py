"""The base class of every reply, and the helpers that describe a field."""

from collections.abc import Iterator
from typing import Annotated, get_args

import msgspec

Time = Annotated[str, "An RFC 3339 time in UTC, to the millisecond."]

# Example values that several replies share.
ACCOUNT_ID = "b41e9a07c35d4f28a6e1d09c7f52b383"
GAME_ID = "7d3f0c52a1b94e68b0c4d2e9f1a6573c"
REF = "discord:80351"
TIME = "2026-01-31T18:04:05.123Z"

_CREDENTIALS = ("token", "key", "invite")


class Reply(msgspec.Struct, omit_defaults=True, dict=True):
    """A reply, or a part of one.

    A field without a default is always sent, as null if it is `None`. A field with a default is
    left out while it has that default, so the spec marks it optional.

    `dict=True` lets an instance hold the fields of a newer service: see `greed.wire.convert`.
    """

    def __rich_repr__(self) -> Iterator[tuple[str, object]]:  # type: ignore[override]
        """Yield the fields to print, without any credential, since a printed reply gets logged."""
        for name in (*self.__struct_fields__, *vars(self)):
            value = getattr(self, name)
            yield name, "<hidden>" if value and name in _CREDENTIALS else value

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.__rich_repr__())
        return f"{type(self).__name__}({fields})"


def doc(description: str, example: object = None) -> msgspec.Meta:
    """Return the annotation that gives a field its description and its example in the spec."""
    return msgspec.Meta(description=description, examples=None if example is None else [example])


def values_so_far(literal: object) -> str:
    """Return the sentence that lists the values of a string field which may get more.

    Such a field is a `str` and not a `Literal`, so that a client can read a value that is new.
    """
    *others, last = (f"`{value}`" for value in get_args(literal))
    return f"It is {', '.join(others)} or {last}, and a later release may add more values."
