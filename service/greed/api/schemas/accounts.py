"""Accounts, with their games, notices and standings."""

from typing import Any, get_args

from marshmallow import ValidationError, fields, validate, validates_schema

from greed.accounts import boards, game_lists
from greed.api.schemas.base import (
    Query,
    QueryBoolean,
    QueryInteger,
    Reply,
    Request,
    StrictString,
    TrimmedString,
    between,
    boolean,
    checked_by,
    described,
    integer,
    list_of,
    number,
    one_of,
    string,
    time,
    values_so_far,
)
from greed.api.schemas.examples import ACCOUNT_ID, GAME_ID
from greed.api.schemas.queries import LobbyQuery, page_cursor, page_limit, wait_seconds
from greed.api.schemas.requests import league_label
from greed.rules import limits
from greed.rules.house_rules import ScoringFamily

_MAX_NOTICES_PAGE = 1000


def _ref_filter(description: str) -> StrictString:
    return StrictString(
        validate=checked_by(limits.ref_fault), **described(description, maxLength=limits.MAX_REF)
    )


def _account_name() -> TrimmedString:
    return TrimmedString(
        required=True,
        validate=checked_by(limits.name_fault),
        **described(
            f"The account's name, of 1 to {limits.MAX_NAME} characters. It does not have to be "
            "unique.",
            "Ada",
            minLength=1,
        ),
    )


def _scoring_filter() -> StrictString:
    return StrictString(
        load_default="greed",
        validate=one_of(get_args(ScoringFamily)),
        **described(
            "Count the games with this scoring table: `greed`, `farkle` or `other`. They are "
            "counted separately, because mistakes under different scoring cannot be compared."
        ),
    )


def _league_order() -> StrictString:
    return StrictString(
        load_default="mistakes",
        validate=one_of(get_args(boards.Order)),
        **described(
            "How to sort a league: by `mistakes`, with the lowest first and provisional rows last, "
            "or by `wins`, with the most first."
        ),
    )


def _win_rate(end: str, example: float) -> fields.Float:
    return fields.Float(
        **described(
            f"The {end} end of the 95% confidence interval of `wins / games`. If two players' "
            "intervals overlap, their wins do not show who is better.",
            example,
            optional=True,
        )
    )


class CreateAccountRequestSchema(Request):
    """The account to create."""

    name = _account_name()


class RenameAccountRequestSchema(Request):
    """The account's new name."""

    name = _account_name()


class EmptyRequestSchema(Request):
    """This request has no fields."""


class AccountGamesQuery(LobbyQuery):
    cursor = page_cursor(game_lists.CURSOR)
    ref = _ref_filter(
        "List only the games in which your user with this `ref` has a seat, or is invited to "
        "take one."
    )
    on_turn = QueryBoolean(
        **described(
            "If true, list only the games in which it is your turn. If false, list only the others."
        )
    )
    asked = QueryBoolean(
        **described(
            "If true, list the games that you are challenged to join, instead of those that you "
            "host or play in."
        )
    )
    live_first = QueryBoolean(
        **described("If true, list the unfinished games before the finished ones.")
    )


class NoticesQuery(Query):
    after = QueryInteger(
        validate=validate.Range(min=0),
        **described(
            "Return the notices after this number. If you leave it out, the list starts at the "
            "oldest notice."
        ),
    )
    limit = QueryInteger(
        load_default=100,
        validate=between(1, _MAX_NOTICES_PAGE),
        **described("The maximum number of notices to return."),
    )
    wait = wait_seconds("If there is no new notice yet, wait up to this many seconds for one.")


class StandingsQuery(Query):
    ref = _ref_filter("Count only the games in which your user with this `ref` had a seat.")
    scoring = _scoring_filter()
    limit = page_limit("The maximum number of rows to return.")
    cursor = page_cursor(boards.CURSOR)
    league = league_label("Count only the games that you hosted with this `league` label.")
    order = _league_order()

    @validates_schema
    def _check_league_options(self, query: dict[str, Any], **_: Any) -> None:
        if "league" in query and "ref" in query:
            raise ValidationError("This cannot be used with `league`.", "ref")
        if "league" not in query and query["order"] == "wins":
            raise ValidationError("Only a league can be sorted by wins. Add `league`.", "order")


class LeagueStandingsQuery(Query):
    order = _league_order()
    limit = page_limit("The maximum number of rows to return.")
    cursor = page_cursor(boards.CURSOR)


class AccountSchema(Reply):
    """An account. Whoever has its key acts as the account."""

    id = string(
        "The account's id. It is not secret: others use it to challenge the account.", ACCOUNT_ID
    )
    name = string("The account's name.", "Ada")
    created_at = time("When the account was created.")


class IssuedKeySchema(Reply):
    """The account and its key. Save the key, because you cannot fetch it later."""

    account = fields.Nested(AccountSchema)
    key = string("Send this with each request, as `Authorization: Bearer <key>`.")


class NoticeSchema(Reply):
    """Something happened in one of your games. Fetch the game, as it may have changed since."""

    number = integer("The notice's number. An account's notices count from 1, with no gaps.", 7)
    type = string(
        "What happened. "
        + values_so_far(["challenged", "game_started", "your_turn", "game_finished"]),
        "your_turn",
    )
    at = time("When it happened.")
    game_id = string("The id of the game in which it happened.", GAME_ID)
    version = integer("The version of the event that caused the notice.", 3)
    seat = integer(
        "The seat of yours that the notice is about. It is null if you host the game and have no "
        "seat.",
        0,
        null=True,
    )
    ref = string(
        "The `ref` of that seat, which tells you which of your users to notify. It is null if "
        "the seat has none.",
        null=True,
    )
    host = string(
        "The id of the account that created the game. It is null if there is none.",
        ACCOUNT_ID,
        null=True,
    )


class NoticePageSchema(Reply):
    """A page of notices."""

    notices = list_of(NoticeSchema, "The notices, oldest first and with no gaps.")
    next_after = integer("Send this as `after` in your next request.", 7)
    has_more = boolean("Whether there are more notices that you can fetch at once.")


class StandingSchema(Reply):
    """The results of one player: an account, one of an account's users, or an AI level."""

    account = string("The id of the player's account. It is null for an AI.", ACCOUNT_ID, null=True)
    ref = string(
        "The account's own id for this user. It is null if the account played as itself, and for "
        "an AI.",
        null=True,
    )
    name = string("The name that the player last used. It is null for an AI.", "Ada", null=True)
    level = string("The AI's level. It is null for a human.", null=True)
    games = integer(
        "The number of games played. A game in which an AI level had two seats counts once for "
        "that level.",
        12,
    )
    wins = integer("The number of games won.", 7)
    expected_wins = number(
        "The number of wins that the player's decisions would have earned with average dice.", 5.81
    )
    luck = number(
        "The wins that the dice added or took away. It equals `wins - expected_wins`.", 1.19
    )
    mistakes = fields.Float(
        allow_none=True,
        **described(
            "The average chance of winning that the player gave away in a game. A game counts if "
            "the player made at least five decisions in it, or resigned. It is null if no game "
            "counts.",
            0.042,
        ),
    )
    mistakes_margin = fields.Float(
        allow_none=True,
        **described(
            "The 95% margin of error of `mistakes`. It is null if fewer than two games count.",
            0.015,
        ),
    )
    provisional = boolean("Whether fewer than five games count toward `mistakes`.")
    # These three are always sent. They are optional so that an SDK can also read an older server.
    display_name = fields.String(
        allow_none=True,
        **described(
            "The name to show. It is `name`, with a number added if another row had that name "
            "first, as in `Ada (2)`. It is null for an AI.",
            "Ada",
            optional=True,
        ),
    )
    win_rate_low = _win_rate("lower", 0.32)
    win_rate_high = _win_rate("upper", 0.807)
    other_names = fields.List(
        fields.String(),
        **described(
            "Up to five other names under which this row's games were played, latest first. The "
            "player changed their name, or several people share the account. It is left out if "
            "there are none.",
            ["Ada L"],
            optional=True,
        ),
    )


class StandingPageSchema(Reply):
    """A page of standings."""

    standings = list_of(
        StandingSchema,
        "The players, in the `order` that you asked for. By default the lowest `mistakes` comes "
        "first, and provisional rows come last.",
    )
    next_cursor = string(
        "Send this as `cursor` to get the next page. It is null on the last page.", null=True
    )
