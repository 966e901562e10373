"""Query parameters."""

import re
from typing import Any

from marshmallow import ValidationError, pre_load, validate, validates_schema

from greed.api.schemas.base import (
    Query,
    QueryBoolean,
    QueryInteger,
    QuerySeconds,
    StrictString,
    between,
    checked_by,
    choice,
    described,
)
from greed.games.projections.lobby import CURSOR
from greed.rules.limits import MAX_SEATS

MAX_WAIT = 30
MAX_GAMES_PAGE = 100
MAX_EVENTS_PAGE = 1000
MAX_STATES_PAGE = 250
MAX_REPLAY_STATES = 2000  # This page is longer, because each one replays the whole log.

# EventSource polyfills add these parameters to a stream's URL.
_POLYFILL_LAST_IDS = ("lastEventId", "evs_last_event_id")
_POLYFILL_OPTIONS = ("r", "padding", "evs_preamble", "evs_buffer_size_limit")


def wait_seconds(description: str) -> QuerySeconds:
    return QuerySeconds(validate=between(0, MAX_WAIT), **described(description))


def page_limit(items: str, default: int = 20, most: int = MAX_GAMES_PAGE) -> QueryInteger:
    description = f"The maximum number of {items} to return."
    return QueryInteger(load_default=default, validate=between(1, most), **described(description))


def page_cursor(form: re.Pattern[str]) -> StrictString:
    error = "Must be the `next_cursor` of an earlier page."
    return StrictString(
        validate=checked_by(lambda cursor: None if form.fullmatch(cursor) else error),
        **described("To get the next page, send the `next_cursor` of the previous one."),
    )


class LobbyQuery(Query):
    status = choice("GameStatus", "List only the games with this status.")
    limit = page_limit("games")
    cursor = page_cursor(CURSOR)


class GameQuery(Query):
    version = QueryInteger(
        validate=validate.Range(min=1),
        **described("Return the game as it was just after the event with this version."),
    )
    wait = wait_seconds("While it is an AI's turn, wait up to this many seconds before replying.")
    seat = QueryInteger(
        validate=between(0, MAX_SEATS - 1),
        **described(
            "With `wait`, keep waiting until it is this seat's turn, this seat has resigned, or "
            "the game is over."
        ),
    )

    @validates_schema
    def _refuse_waiting_for_a_past_version(self, query: dict[str, Any], **_: Any) -> None:
        for name in ("wait", "seat"):
            if "version" in query and name in query:
                raise ValidationError(
                    "This cannot be used with `version`, because a past version never changes.",
                    name,
                )


class ReviewQuery(Query):
    wait = wait_seconds("If the review is not ready yet, wait up to this many seconds for it.")


def _after(description: str) -> QueryInteger:
    return QueryInteger(load_default=0, validate=validate.Range(min=0), **described(description))


class StreamQuery(Query):
    after = _after(
        "Send the events after this version. The `lastEventId` that an EventSource polyfill adds "
        "when it reconnects is accepted too, and overrides this."
    )

    @pre_load
    def _accept_polyfills(self, query: dict[str, str], **_: Any) -> dict[str, str]:
        """Read a polyfill's last event id as `after`, and drop its other parameters.

        They are not fields, because in generated SDKs `lastEventId` would take the name of the
        `Last-Event-ID` header.
        """
        kept = {name: value for name, value in query.items() if name not in _POLYFILL_OPTIONS}
        for name in _POLYFILL_LAST_IDS:
            if last_id := kept.pop(name, ""):
                try:
                    QueryInteger().deserialize(last_id)
                except ValidationError as error:
                    raise ValidationError(error.messages, name) from None
                kept["after"] = last_id
        return kept


class EventsQuery(Query):
    after = _after("Return the events after this version.")
    limit = page_limit("events", default=MAX_EVENTS_PAGE, most=MAX_EVENTS_PAGE)
    wait = wait_seconds("If there is no new event yet, wait up to this many seconds for one.")
    states = QueryBoolean(
        **described(
            "If true, also return the game just after each event, so that you need no code to "
            f"apply events. A page then has at most {MAX_STATES_PAGE} events."
        )
    )


class ReplayQuery(Query):
    states = QueryBoolean(
        **described(
            f"If true, also return the game just after each event, for up to {MAX_REPLAY_STATES} "
            "events."
        )
    )
    after = _after("With `states`, leave out the states up to this version.")
