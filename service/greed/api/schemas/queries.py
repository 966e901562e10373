"""Query parameters."""

from typing import Any

from marshmallow import ValidationError, validate, validates_schema

from greed.api.schemas.base import (
    Query,
    QuerySeconds,
    QueryWhole,
    Text,
    about,
    between,
    choice,
    passing,
)
from greed.games.lobby import CURSOR

MAX_WAIT = 30
MAX_GAMES_PAGE = 100
MAX_EVENTS_PAGE = 1000


def _wait(description: str) -> QuerySeconds:
    return QuerySeconds(validate=between(0, MAX_WAIT), **about(description))


def _cursor_fault(cursor: str) -> str | None:
    return None if CURSOR.fullmatch(cursor) else "Must be the `next_cursor` of an earlier page."


class LobbyQuery(Query):
    status = choice("GameStatus", "Only games with this status.")
    limit = QueryWhole(
        load_default=20, validate=between(1, MAX_GAMES_PAGE), **about("The most games to give.")
    )
    cursor = Text(validate=passing(_cursor_fault), **about("The previous page's `next_cursor`."))


class GameQuery(Query):
    version = QueryWhole(
        validate=validate.Range(min=1), **about("Give the game as it stood after this event.")
    )
    wait = _wait("Hold the request up to this many seconds while an AI seat is on turn.")

    @validates_schema
    def _one_or_the_other(self, query: dict[str, Any], **_: Any) -> None:
        if "version" in query and "wait" in query:
            raise ValidationError("Cannot go with `version`: the past does not change.", "wait")


class StreamQuery(Query):
    after = QueryWhole(
        load_default=0, validate=validate.Range(min=0), **about("Give events after this version.")
    )


class EventsQuery(StreamQuery):
    limit = QueryWhole(
        load_default=MAX_EVENTS_PAGE,
        validate=between(1, MAX_EVENTS_PAGE),
        **about("The most events to give."),
    )
    wait = _wait("If there is no such event yet, hold the request up to this many seconds.")
