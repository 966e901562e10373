"""Accounts, with their games, notices and standings."""

from marshmallow import fields, validate

from greed.accounts import standings
from greed.api.schemas.base import (
    Name,
    Query,
    QueryFlag,
    QueryWhole,
    Reply,
    Request,
    Text,
    about,
    between,
    boolean,
    integer,
    many,
    number,
    passing,
    string,
    time,
)
from greed.api.schemas.examples import ACCOUNT_ID, GAME_ID
from greed.api.schemas.queries import LobbyQuery, page_cursor, page_limit, wait_seconds
from greed.rules import limits

_MAX_NOTICES_PAGE = 1000
_SCORINGS = ("greed", "farkle", "other")


def _member(description: str) -> Text:
    return Text(validate=passing(limits.ref_fault), **about(description, maxLength=limits.MAX_REF))


class CreateAccountRequestSchema(Request):
    """A new account."""

    name = Name(
        required=True,
        validate=passing(limits.name_fault),
        **about(f"1 to {limits.MAX_NAME} characters. It need not be unique.", "Ada", minLength=1),
    )


class EmptyRequestSchema(Request):
    """There is nothing to say."""


class AccountGamesQuery(LobbyQuery):
    ref = _member("Only the games in which this member has a seat, or is asked to take one.")
    on_turn = QueryFlag(**about("Only the games that wait for its move, or only the others."))
    asked = QueryFlag(
        **about("Its open challenges, in place of the games that it hosts or sits in.")
    )


class NoticesQuery(Query):
    after = QueryWhole(
        validate=validate.Range(min=0),
        **about("Give notices after this number. Without it, start at the oldest."),
    )
    limit = QueryWhole(
        load_default=100,
        validate=between(1, _MAX_NOTICES_PAGE),
        **about("The most notices to give."),
    )
    wait = wait_seconds("If there is no such notice yet, hold the request up to this many seconds.")


class StandingsQuery(Query):
    ref = _member("Count only the games in which this member had a seat.")
    scoring = Text(
        load_default=_SCORINGS[0],
        validate=passing(
            lambda it: None if it in _SCORINGS else f"Must be one of: {', '.join(_SCORINGS)}."
        ),
        **about("`greed`, `farkle` or `other`: mistakes compare only under the same scoring."),
    )
    limit = page_limit("The most rows to give.")
    cursor = page_cursor(standings.CURSOR)


class AccountSchema(Reply):
    """An account. It stands for whoever holds its key."""

    id = string("Public: others challenge the account by it.", ACCOUNT_ID)
    name = string("What it calls itself.", "Ada")
    created_at = time("When it was created.")


class IssuedKeySchema(Reply):
    """The account and its key. The key is given once, and cannot be recovered."""

    account = fields.Nested(AccountSchema)
    key = string("Send it as `Authorization: Bearer <key>`.")


class NoticeSchema(Reply):
    """Where to look. The game may have moved on since."""

    number = integer("Counted from 1, with no gap.", 7)
    type = string(
        "`challenged`, `game_started`, `your_turn` or `game_finished`; more may be added.",
        "your_turn",
    )
    at = time("When it happened.")
    game_id = string("The game.", GAME_ID)
    version = integer("The version of the game's event.", 3)
    seat = integer("The account's seat. Null for a host with none.", 0, null=True)
    ref = string("That seat's `ref`.", null=True)
    host = string("The account that hosts the game.", ACCOUNT_ID, null=True)


class NoticePageSchema(Reply):
    """A page of notices."""

    notices = many(NoticeSchema, "In order, with no gap.")
    next_after = integer("The `after` of the next request.", 7)
    has_more = boolean("Whether more notices are there already.")


class StandingSchema(Reply):
    """One player's record: an account and a `ref`, or an AI level."""

    account = string("Null for an AI.", ACCOUNT_ID, null=True)
    ref = string("The account's member, if any.", null=True)
    name = string("The name that they last played under. Null for an AI.", "Ada", null=True)
    level = string("An AI's level.", null=True)
    games = integer("The games played; one with two seats of an AI level counts twice.", 12)
    wins = integer("The games won.", 7)
    expected_wins = number("The wins that the play deserved, with even dice.", 5.81)
    luck = number("What the dice added or took: `wins - expected_wins`.", 1.19)
    mistakes = fields.Float(
        allow_none=True,
        **about(
            "The mean chance of winning given away in a game, over those with five decisions or "
            "more, or a resignation. Null if there is none.",
            0.042,
        ),
    )
    mistakes_margin = fields.Float(
        allow_none=True, **about("Its 95% margin. Null under two such games.", 0.015)
    )
    provisional = boolean("Whether there are under five such games.")


class StandingPageSchema(Reply):
    """A page of standings."""

    standings = many(StandingSchema, "Fewest mistakes first; provisional rows last.")
    next_cursor = string("The `cursor` of the next page. Null on the last.", null=True)
