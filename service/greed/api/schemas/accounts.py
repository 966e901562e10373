"""The requests for an account, and for its games, notices, standings and rulings."""

from typing import Any, get_args

from marshmallow import ValidationError, validate, validates_schema

from greed.accounts import game_lists
from greed.accounts.results import boards
from greed.api.schemas.base import (
    Query,
    QueryBoolean,
    QueryInteger,
    Request,
    StrictBoolean,
    StrictInteger,
    StrictString,
    TrimmedString,
    between,
    checked_by,
    described,
    one_of,
)
from greed.api.schemas.queries import LobbyQuery, page_cursor, page_limit, wait_seconds
from greed.api.schemas.requests import league_label
from greed.rules import limits
from greed.rules.house_rules import ScoringFamily

_MAX_NOTICES_PAGE = 1000


def _ref_filter(description: str) -> StrictString:
    return StrictString(
        validate=checked_by(limits.ref_error), **described(description, maxLength=limits.MAX_REF)
    )


def _account_name() -> TrimmedString:
    return TrimmedString(
        required=True,
        validate=checked_by(limits.name_error),
        **described(
            f"The account's name, of 1 to {limits.MAX_NAME} characters. It does not have to be "
            "unique.",
            "Ada",
            minLength=1,
        ),
    )


def _scoring_filter() -> StrictString:
    return StrictString(
        validate=one_of(get_args(ScoringFamily)),
        **described(
            "Count the games with this scoring table: `greed`, `farkle` or `other`. They are "
            "counted separately, because mistakes under different scoring cannot be compared. The "
            "default is `greed` or, with `league`, the scoring of that league's latest game."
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


class CreateAccountRequestSchema(Request):
    """The account to create."""

    name = _account_name()


class RenameAccountRequestSchema(Request):
    """The account's new name."""

    name = _account_name()


class EmptyRequestSchema(Request):
    """This request has no fields."""


class RulingRequestSchema(Request):
    """The ruling. Send either `winner` or `void`."""

    winner = StrictInteger(
        validate=between(0, limits.MAX_SEATS - 1), **described("The seat that gets the win.", 1)
    )
    void = StrictBoolean(**described("If true, the game counts for nobody."))

    @validates_schema
    def _check_one_is_given(self, body: dict[str, Any], **_: Any) -> None:
        if body.get("void") and body.get("winner") is not None:
            raise ValidationError("A void game has no winner. Send only one of the two.", "winner")
        if not body.get("void") and body.get("winner") is None:
            raise ValidationError('Required, unless you send `"void": true`.', "winner")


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
    limit = page_limit("notices", default=100, most=_MAX_NOTICES_PAGE)
    wait = wait_seconds("If there is no new notice yet, wait up to this many seconds for one.")


class StandingsQuery(Query):
    ref = _ref_filter("Count only the games in which your user with this `ref` had a seat.")
    scoring = _scoring_filter()
    limit = page_limit("rows")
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
    limit = page_limit("rows")
    cursor = page_cursor(boards.CURSOR)
