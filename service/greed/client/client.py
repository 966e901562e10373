"""The client object, with a method for each operation of the API."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Self
from urllib.parse import quote

from greed import wire
from greed.client import feeds
from greed.client.connection import Connection
from greed.client.errors import ApiError
from greed.client.table import Table
from greed.wire.convert import AnyReply

_REVIEW_WAIT_SECONDS = 10


class Client:
    """A Greed service. Use it in a `with` block, or call `close`. Threads may share one.

    Most methods are named after an operation in the OpenAPI spec. They take its body or query as
    keywords, and return its reply as a struct of `greed.wire`. Any failure is an `ApiError`.

    Args:
        url: The service's address, such as `http://127.0.0.1:8000`.
        key: An account's key. It is sent with every call that has no `token` of its own.
        retry_seconds: How long a call keeps retrying after its first failure.
        on_retry: A function to call after each failed attempt that will be repeated.

    A call may have its own `token`, `retry_seconds` and `idempotency_key` among its keywords.
    """

    def __init__(
        self,
        url: str,
        key: str | None = None,
        *,
        retry_seconds: float = 60,
        on_retry: Callable[[ApiError], None] | None = None,
    ) -> None:
        self._connection = Connection(url, retry_seconds, on_retry)
        self.url = self._connection.url
        self.key = key

    def __repr__(self) -> str:
        return f"<Client of {self.url}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    # Taking a seat

    def create_game(self, *, players: Sequence[Mapping[str, Any]], **body: Any) -> Table:
        """Create a game, and return a table that plays its `human` seats."""
        created = self._call(wire.CreatedGame, "POST", "games", players=players, **body)
        return Table(self, created.game, created.tokens, created.invite)

    def join(self, game_id: str, *, name: str, invite: str | None = None, **body: Any) -> Table:
        """Take an open seat. A private game needs its `invite`, unless you were challenged."""
        path = _game(game_id, "join")
        joined = self._call(wire.JoinedGame, "POST", path, name=name, invite=invite, **body)
        return Table(self, joined.game, joined.tokens)

    def rematch(self, game_id: str, **body: Any) -> Table:
        """Take your seat in the rematch of a finished game, and return the new game's table."""
        joined = self._call(wire.JoinedGame, "POST", _game(game_id, "rematch"), **body)
        if joined.tokens:
            return Table(self, joined.game, joined.tokens)
        return self.table(joined.game.id)

    def table(
        self, game_id: str, token: str | Iterable[str | wire.SeatToken] | None = None
    ) -> Table:
        """Return the table of an existing game.

        It plays the seat of `token`, or of each of several tokens, or else the seats of the
        client's account. With none of these it only watches.
        """
        tokens: list[wire.SeatToken] = []
        for each in [token] if isinstance(token, str) else token or ():
            if isinstance(each, str):
                seats = self.get_own_seats(game_id, token=each).seats
                tokens += [wire.SeatToken(seat, each) for seat in seats]
            else:
                tokens.append(each)
        by_key = self.get_own_seats(game_id).seats if self.key and not tokens else ()
        return Table(self, self.get_game(game_id), tokens, seats_by_key=by_key)

    def get_own_seats(self, game_id: str, **options: Any) -> wire.OwnSeats:
        return self._call(wire.OwnSeats, "GET", _game(game_id, "seats"), **options)

    def move(self, game_id: str, action: str, **body: Any) -> wire.MoveResult:
        """Send a move such as `bank` exactly as given, and return the game and the new events."""
        return self._call(wire.MoveResult, "POST", _game(game_id, action), **body)

    def cancel_game(self, game_id: str, **body: Any) -> wire.MoveResult:
        return self.move(game_id, "cancel", **body)

    # Watching

    def list_games(self, **query: Any) -> wire.GamePage:
        return self._call(wire.GamePage, "GET", "games", **query)

    def get_game(self, game_id: str, **query: Any) -> wire.Game:
        return self._call(wire.Game, "GET", _game(game_id), **query)

    def get_rematch(self, game_id: str, **options: Any) -> wire.Game:
        return self._call(wire.Game, "GET", _game(game_id, "rematch"), **options)

    def list_events(self, game_id: str, **query: Any) -> wire.EventPage:
        return self._call(wire.EventPage, "GET", _game(game_id, "events"), **query)

    def get_log(self, game_id: str, **options: Any) -> wire.Log:
        return self._call(wire.Log, "GET", _game(game_id, "log"), **options)

    def replay_log(self, log: wire.Log | Mapping[str, Any], **query: Any) -> wire.Replay:
        """Have the service check a log. `greed.replay` does that with no server."""
        return self._call(wire.Replay, "POST", "replays", wire.to_json(log), **query)

    def events(self, game_id: str, after: int | wire.Event = 0) -> Iterator[wire.Event]:
        """Yield a game's events as they happen, and end after `game_finished`.

        `after` is a version, or the last event that you have. If the service loses events that you
        had, such as in a restore from a backup, this raises `log_rewound`.
        """
        read = partial(self.list_events, game_id, retry_seconds=math.inf)
        for page, first in feeds.game_pages(read, after, states=False):
            yield from page.events[first:]

    def follow(
        self, game_id: str, after: int | wire.Event = 0
    ) -> Iterator[tuple[wire.Event, wire.Game]]:
        """Like `events`, but yield each event with the game just after it."""
        read = partial(self.list_events, game_id, retry_seconds=math.inf)
        for page, first in feeds.game_pages(read, after, states=True):
            yield from zip(page.events[first:], (page.states or ())[first:], strict=True)

    # Rules and advice

    def get_rules(self, **options: Any) -> wire.RuleBook:
        return self._call(wire.RuleBook, "GET", "rules", **options)

    def explain_rules(self, **body: Any) -> wire.Explanation:
        return self._call(wire.Explanation, "POST", "rules/explain", **body)

    def score_dice(self, **body: Any) -> wire.Score:
        return self._call(wire.Score, "POST", "score", **body)

    def get_advice(self, **position: Any) -> wire.Advice:
        return self._call(wire.Advice, "POST", "advice", **position)

    def get_hint(self, game_id: str, **options: Any) -> wire.Hint:
        return self._call(wire.Hint, "GET", _game(game_id, "hint"), **options)

    def get_strategy(self, **body: Any) -> wire.StrategyCard:
        return self._call(wire.StrategyCard, "POST", "strategy", **body)

    def get_review(
        self, game_id: str, *, on_pending: Callable[[], None] | None = None, **options: Any
    ) -> wire.Review:
        """Wait for a finished game's review. `on_pending` is called whenever it is not ready."""
        path, wait = _game(game_id, "review"), None if on_pending else _REVIEW_WAIT_SECONDS
        while (review := self._send("GET", path, wait=wait, **options)) is None:
            if on_pending:
                on_pending()
            if wait:
                feeds.pause_after_empty_poll()
            wait = _REVIEW_WAIT_SECONDS
        return self._connection.decode(review, wire.Review)

    # Rulings

    def set_ruling(self, game_id: str, **body: Any) -> wire.Ruling:
        """As a finished game's host, name its `winner`, or make it `void`, in your standings."""
        return self._call(wire.Ruling, "PUT", _game(game_id, "ruling"), **body)

    def get_ruling(self, game_id: str, **options: Any) -> wire.Ruling:
        return self._call(wire.Ruling, "GET", _game(game_id, "ruling"), **options)

    def delete_ruling(self, game_id: str, **options: Any) -> None:
        self._send("DELETE", _game(game_id, "ruling"), **options)

    # Accounts

    def create_account(self, *, name: str, **options: Any) -> wire.IssuedKey:
        """Create an account. To use it, save the reply's `key`, and set `client.key` to it."""
        return self._call(wire.IssuedKey, "POST", "accounts", name=name, **options)

    def get_account(self, **options: Any) -> wire.Account:
        return self._call(wire.Account, "GET", "account", **options)

    def get_public_account(self, account_id: str, **options: Any) -> wire.PublicAccount:
        path = f"accounts/{quote(account_id, safe='')}"
        return self._call(wire.PublicAccount, "GET", path, **options)

    def rename_account(self, *, name: str, **options: Any) -> wire.Account:
        return self._call(wire.Account, "PATCH", "account", name=name, **options)

    def replace_key(self, **options: Any) -> wire.IssuedKey:
        """Revoke the account's key and return a new one, which the client then uses instead."""
        issued = self._call(wire.IssuedKey, "POST", "account/key", **options)
        if options.get("token") in (None, self.key):
            self.key = issued.key
        return issued

    def delete_account(self, **options: Any) -> None:
        retried: list[ApiError] = []
        options["on_retry"] = retried.append
        try:
            self._send("DELETE", "account", **options)
        except ApiError as error:
            # If an earlier attempt deleted the account but its reply was lost, the key is now
            # invalid. An attempt that got a 429 did nothing, so it cannot be that one.
            if error.code != "token_invalid" or all(each.status == 429 for each in retried):
                raise

    def list_account_games(self, **query: Any) -> wire.GamePage:
        return self._call(wire.GamePage, "GET", "account/games", **query)

    def account_games(self, **query: Any) -> Iterator[wire.Game]:
        """Yield the account's games from every page, newest first."""
        for page in _pages(self.list_account_games, query):
            yield from page.games

    def list_standings(self, **query: Any) -> wire.StandingPage:
        return self._call(wire.StandingPage, "GET", "account/standings", **query)

    def standings(self, **query: Any) -> Iterator[wire.Standing]:
        """Yield the rows of the account's standings from every page."""
        for page in _pages(self.list_standings, query):
            yield from page.standings

    def list_league_standings(self, game_id: str, **query: Any) -> wire.StandingPage:
        return self._call(wire.StandingPage, "GET", _game(game_id, "standings"), **query)

    def list_notices(self, **query: Any) -> wire.NoticePage:
        return self._call(wire.NoticePage, "GET", "account/notices", **query)

    def notices(self, after: int | None = None) -> Iterator[wire.Notice]:
        """Yield the account's notices for ever, from the oldest that is kept or after a number.

        If some of those have expired, this raises `cursor_expired`, with a `next_after`.
        """
        return feeds.notice_feed(partial(self.list_notices, retry_seconds=math.inf), after)

    def set_webhook(self, *, url: str, secret: str, **body: Any) -> wire.Webhook:
        return self._call(wire.Webhook, "PUT", "account/webhook", url=url, secret=secret, **body)

    def get_webhook(self, **options: Any) -> wire.Webhook:
        return self._call(wire.Webhook, "GET", "account/webhook", **options)

    def delete_webhook(self, **options: Any) -> None:
        self._send("DELETE", "account/webhook", **options)

    def _call(
        self, kind: type[AnyReply], method: str, path: str, body: object = None, /, **fields: Any
    ) -> AnyReply:
        return self._connection.decode(self._send(method, path, body, **fields), kind)

    def _send(self, method: str, path: str, body: object = None, /, **fields: Any) -> Any:
        """Send a request. The fields are its body, or its query if it has another body or none.

        The fields that are options of the call, such as `token`, are not sent as either.
        """
        token = fields.pop("token", None)
        names = ("retry_seconds", "idempotency_key", "on_retry")
        options = {name: fields.pop(name) for name in names if name in fields}
        is_query = body is not None or method in ("GET", "DELETE")
        options |= {"query": fields, "body": body} if is_query else {"body": fields}
        credential = self.key if token is None else token
        return self._connection.request(method, path, credential, **options)


def _game(game_id: str, *rest: str) -> str:
    return "/".join(["games", quote(game_id, safe=""), *rest])


def _pages(read: Callable[..., Any], query: Mapping[str, Any]) -> Iterator[Any]:
    page = read(**query)
    yield page
    while page.next_cursor:
        page = read(**{**query, "cursor": page.next_cursor})
        yield page
