"""Query parameters."""

import re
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
from greed.games.projections.lobby import CURSOR
from greed.rules.limits import MAX_SEATS

MAX_WAIT = 30
MAX_GAMES_PAGE = 100
MAX_EVENTS_PAGE = 1000


def wait_seconds(description: str) -> QuerySeconds:
    return QuerySeconds(validate=between(0, MAX_WAIT), **about(description))


def page_limit(description: str) -> QueryWhole:
    return QueryWhole(load_default=20, validate=between(1, MAX_GAMES_PAGE), **about(description))


def page_cursor(form: re.Pattern[str]) -> Text:
    fault = "Must be the `next_cursor` of an earlier page."
    return Text(
        validate=passing(lambda cursor: None if form.fullmatch(cursor) else fault),
        **about("The previous page's `next_cursor`."),
    )


class LobbyQuery(Query):
    status = choice("GameStatus", "Only games with this status.")
    limit = page_limit("The most games to give.")
    cursor = page_cursor(CURSOR)


class GameQuery(Query):
    version = QueryWhole(
        validate=validate.Range(min=1), **about("Give the game as it stood after this event.")
    )
    wait = wait_seconds("Hold the request up to this many seconds while an AI seat is on turn.")
    seat = QueryWhole(
        validate=between(0, MAX_SEATS - 1),
        **about("Have `wait` hold until this seat is on turn or out, or the game is over."),
    )

    @validates_schema
    def _one_or_the_other(self, query: dict[str, Any], **_: Any) -> None:
        for name in ("wait", "seat"):
            if "version" in query and name in query:
                raise ValidationError("Cannot go with `version`: the past does not change.", name)


class ReviewQuery(Query):
    wait = wait_seconds("If the review is not made yet, hold the request up to this many seconds.")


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
    wait = wait_seconds("If there is no such event yet, hold the request up to this many seconds.")
