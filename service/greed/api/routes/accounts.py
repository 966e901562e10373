"""An account: its key, its games, its notices and its standings."""

from typing import Any

from flask import Response

from greed import wire
from greed.accounts.game_lists import GameFilter
from greed.accounts.results.boards import board_of
from greed.accounts.service import Issued
from greed.accounts.views import account_view, notices_view, standing_view
from greed.api.blueprint import (
    GAME_ID,
    Blueprint,
    costly,
    log_created,
    no_query,
    operation_id,
    problems,
    rate_limited,
    service,
)
from greed.api.callers import key_required
from greed.api.limits import client_limits
from greed.api.problems import Problem
from greed.api.replies import no_content
from greed.api.schemas import accounts as schemas
from greed.api.schemas.headers import NewKeyHeaders, SeatingHeaders, idempotent_request
from greed.games.views import game_view
from greed.rules.house_rules import scoring_family
from greed.wire.base import ACCOUNT_ID

blueprint = Blueprint(
    "accounts",
    __name__,
    description="Keep track of your games with one key. Lists and notices need a worker, and "
    "appear a moment after the move that changes them.",
)

_ACCOUNT_ID = {
    "name": "account_id",
    "in": "path",
    "description": "The account's id.",
    "schema": {"type": "string"},
    "example": ACCOUNT_ID,
}


@blueprint.post("/v1/accounts")
@operation_id("createAccount")
@rate_limited("accounts")
@no_query
@blueprint.arguments(schemas.CreateAccountRequestSchema, example={"name": "Ada"})
@blueprint.arguments(SeatingHeaders, location="headers")
@blueprint.response(201, wire.IssuedKey)
@problems("idempotency_key_reused")
def create_account(body: dict[str, Any], headers: dict[str, str]) -> wire.IssuedKey:
    """Create an account

    Save the key, because you cannot fetch it later. An account that never plays is deleted after 30
    days.
    """
    idempotent = idempotent_request("create account", body, headers)
    issued = service().accounts.create(body["name"], idempotent)
    log_created(account=issued.account.id)
    return _issued_reply(issued)


@blueprint.get("/v1/accounts/<account_id>", parameters=[_ACCOUNT_ID])
@operation_id("getPublicAccount")
@rate_limited("requests")
@no_query
@blueprint.response(200, wire.PublicAccount)
@problems("not_found")
def get_public_account(account_id: str) -> wire.PublicAccount:
    """Get an account's name

    Use it to name a game's `host`, or an account that you are about to challenge.
    """
    if account := service().accounts.find(account_id):
        return wire.PublicAccount(account.id, account.name)
    raise Problem("not_found", "No account has this id.")


@blueprint.get("/v1/account")
@operation_id("getAccount")
@rate_limited("requests")
@key_required
@no_query
@blueprint.response(200, wire.Account)
def get_account(key: str) -> wire.Account:
    """Get your account

    Returns the account whose key you send.
    """
    return account_view(service().accounts.get(key))


@blueprint.patch("/v1/account")
@operation_id("renameAccount")
@rate_limited("accounts")
@key_required
@no_query
@blueprint.arguments(schemas.RenameAccountRequestSchema, example={"name": "Ada"})
@blueprint.response(200, wire.Account)
@problems("stale_version")
def rename_account(key: str, body: dict[str, Any]) -> wire.Account:
    """Rename your account

    Standings and rematches use the new name at once. Games keep the names that were used in them.
    It is safe to repeat.
    """
    return account_view(service().accounts.rename(key, body["name"]))


@blueprint.delete("/v1/account")
@operation_id("deleteAccount")
@rate_limited("accounts")
@key_required
@no_query
@blueprint.response(204, description="The account is gone.")
def delete_account(key: str) -> Response:
    """Delete your account

    Permanently deletes the account's key, lists, notices and standings. Its games can still be
    played with their seat tokens. Its rows in other accounts' standings keep only their figures.
    """
    service().accounts.delete(key)
    return no_content()


@blueprint.post("/v1/account/key")
@operation_id("replaceKey")
@rate_limited("accounts")
@key_required
@no_query
@blueprint.arguments(schemas.EmptyRequestSchema, required=False, example={})
@blueprint.arguments(NewKeyHeaders, location="headers")
@blueprint.response(200, wire.IssuedKey)
@problems("idempotency_key_reused", "stale_version")
def replace_key(key: str, body: dict[str, Any], headers: dict[str, str]) -> wire.IssuedKey:
    """Replace your key

    The old key stops working. A seat token can still finish its game, but cannot ask for a rematch.
    If the reply is lost, send the old key and the same `Idempotency-Key` again.
    """
    idempotent = idempotent_request("replace key", body, headers)
    assert idempotent
    return _issued_reply(service().accounts.replace_key(key, idempotent))


@blueprint.get("/v1/account/games")
@operation_id("listAccountGames")
@rate_limited("history")
@key_required
@blueprint.arguments(schemas.AccountGamesQuery, location="query")
@blueprint.response(200, wire.GamePage)
@costly
def list_account_games(key: str, query: dict[str, Any]) -> wire.GamePage:
    """List your games

    Returns the games that you host or play in. With `asked=true`, it returns the games that you are
    challenged to join.
    """
    account = service().accounts.authenticate(key)
    wanted = GameFilter(**{name: query[name] for name in GameFilter._fields if name in query})
    games, next_cursor = service().game_lists.page(
        account, wanted, query["limit"], query.get("cursor"), query.get("live_first", False)
    )
    return wire.GamePage(tuple(map(game_view, games)), next_cursor)


@blueprint.get("/v1/account/notices")
@operation_id("listNotices")
@rate_limited("requests")
@key_required
@blueprint.arguments(schemas.NoticesQuery, location="query")
@blueprint.response(200, wire.NoticePage)
@problems("cursor_expired")
def list_notices(key: str, query: dict[str, Any]) -> wire.NoticePage:
    """List your notices

    To follow all your games, send each reply's `next_after` as `after`, with a `wait`. Notices
    are kept for 7 days.
    """
    account, notices = service().accounts.authenticate(key), service().notices
    with client_limits().costly_work():
        page = notices.page(account, query.get("after"), query["limit"])
    if not page.notices and (wait := query.get("wait")):
        try:
            with client_limits().waiting():
                page = notices.wait(account, page.after, query["limit"], wait)
        finally:
            # It may have been replaced meanwhile, or deleted with the notices under its cursor.
            service().accounts.authenticate(key)
    return notices_view(page)


@blueprint.get("/v1/account/standings")
@operation_id("listStandings")
@rate_limited("history")
@key_required
@blueprint.arguments(schemas.StandingsQuery, location="query")
@blueprint.response(200, wire.StandingPage)
@costly
def list_standings(key: str, query: dict[str, Any]) -> wire.StandingPage:
    """List your standings

    Ranks everyone in the finished games that you hosted or played in. The order is by mistakes,
    because wins are mostly luck. Seeded games and games with no winner do not count. With
    `league`, only the games that you hosted under that label count.
    """
    account, league = service().accounts.authenticate(key), query.get("league")
    scoring = query.get("scoring")
    if league and not scoring:
        scoring = service().standings.latest_scoring(account, league)
    board = board_of(scoring or "greed", query.get("ref"), league)
    return _standings_reply(account, board, query, public=False)


@blueprint.get("/v1/games/<game_id>/standings", parameters=[GAME_ID])
@operation_id("listLeagueStandings")
@rate_limited("history")
@blueprint.arguments(schemas.LeagueStandingsQuery, location="query")
@blueprint.response(200, wire.StandingPage)
@problems("not_found")
@costly
def list_league_standings(game_id: str, query: dict[str, Any]) -> wire.StandingPage:
    """List the standings of a game's league

    They count the league's games that have this game's scoring. Anyone who has the game's id may
    read them, so they have only names and figures: every `account` and `ref` is null.
    """
    game = service().queries.game(game_id)
    if not (game.league and game.host):
        raise Problem("not_found", "This game is not in a league.")
    if not service().accounts.exists(game.host):
        raise Problem("not_found", "This game's league was deleted with its host's account.")
    board = board_of(scoring_family(game.rules), league=game.league)
    return _standings_reply(game.host, board, query, public=True)


def _standings_reply(
    account: str, board: str, query: dict[str, Any], public: bool
) -> wire.StandingPage:
    rows, next_cursor = service().standings.page(
        account, board, query["order"], query["limit"], query.get("cursor")
    )
    return wire.StandingPage(tuple(standing_view(row, public) for row in rows), next_cursor)


def _issued_reply(issued: Issued) -> wire.IssuedKey:
    return wire.IssuedKey(account_view(issued.account), issued.key)
