"""Looking at games: as they stand, as they stood, and as they go on."""

import contextlib
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, nullcontext
from time import monotonic

from greed.ai.advice import Advice, advise
from greed.ai.position import position_of
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.live.feed import Feed
from greed.eventstore.log import ALL, Page
from greed.games.aggregate import GameStore
from greed.games.codec import ends_the_game
from greed.games.projections.lobby import Lobby
from greed.games.refusals import StaleVersion
from greed.games.rematches import link_of
from greed.redis_link.errors import StoreUnavailable
from greed.rules.decide import current_turn
from greed.rules.refusals import InvalidRequest, at_version
from greed.rules.state import Game, Status

_PAGE = 200
_RECHECK_SECONDS = 60.0


class GameQueries:
    def __init__(self, store: GameStore, lobby: Lobby, feed: Feed) -> None:
        self._store = store
        self._lobby = lobby
        self._feed = feed

    def public_games(
        self, status: Status | None, limit: int, cursor: str | None
    ) -> tuple[list[Game], str | None]:
        ids, next_cursor = self._lobby.page(status, limit, cursor)
        games = readable_games(self._store, ids)
        return [game for game in games if status in (None, game.status)], next_cursor

    def game(
        self,
        game_id: str,
        wait: float = 0,
        seat: int | None = None,
        waiting: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> Game:
        """Waits up to `wait` seconds while an AI is on turn, or else for the turn of `seat`.

        `waiting` is entered only if there is something to wait for.
        """
        game = self._store.load(game_id).state
        if seat is not None and seat >= len(game.players):
            raise InvalidRequest(f"Seats here run from 0 to {len(game.players) - 1}.", field="seat")
        if not (wait and _keeps_waiting(game, seat)):
            return game
        until = monotonic() + wait
        with waiting(), self._feed.watch(game_id) as watch:
            while _keeps_waiting(game := self._store.load(game_id).state, seat) and self._may_wait(
                until
            ):
                watch.wait(game.version, until - monotonic())
        return game

    def rematch(self, game_id: str) -> Game | None:
        self._store.load(game_id)
        link = link_of(self._store, game_id)
        try:
            return self._store.load(link.game_id).state if link else None
        except StreamNotFound:  # Its id is fixed, but no caller has finished creating it.
            return None

    def game_at(self, game_id: str, version: int) -> Game:
        game = self._store.log.state_at(game_id, version)
        if game.version != version:
            raise StaleVersion(version, game.version)
        return game

    def hint(self, game_id: str) -> tuple[int, Advice]:
        """Advice for the seat on turn, and the version that it holds for."""
        game = self._store.load(game_id).state
        with at_version(game.version):
            current_turn(game)
        return game.version, advise(position_of(game))

    def log(self, game_id: str) -> list[bytes]:
        return self.events(game_id, 0, ALL).lines

    def events(self, game_id: str, after: int, limit: int) -> Page:
        """Reads a little at a time, since Redis serves nobody else meanwhile."""
        page = self._page(game_id, after, min(limit, _PAGE))
        lines = list(page.lines)
        while (left := min(limit, page.head - after) - len(lines)) > 0:
            # A packed log is unpacked whole for each read.
            page = self._page(
                game_id, after + len(lines), left if page.packed else min(left, _PAGE)
            )
            lines += page.lines
        return page._replace(lines=lines)

    def next_events(self, game_id: str, after: int, limit: int, wait: float) -> Page:
        """Waits up to `wait` seconds for a first event after version `after`."""
        until = monotonic() + wait
        with self._feed.watch(game_id) as watch:
            while not (page := self._page(game_id, after, limit)).lines and self._may_wait(until):
                watch.wait(after, until - monotonic())
        return page

    def follow(self, game_id: str, after: int, quiet: float) -> Generator[list[bytes], None, None]:
        """Every event after `after`, once and in order, until the game ends.

        Gives an empty batch at least every `quiet` seconds, and outlasts an outage of the store.
        """
        with self._feed.watch(game_id) as watch:
            news: list[bytes] | None = None
            read_by = 0.0
            while not self._feed.closed:
                behind, patience = False, quiet
                # Now and then even when all is quiet, since pub/sub can lose a message unnoticed.
                if news is None or (not news and monotonic() >= read_by):
                    try:
                        page = self._page(game_id, after, _PAGE)
                        news, behind = page.lines, page.head > after + len(page.lines)
                        read_by = monotonic() + _RECHECK_SECONDS
                    except StoreUnavailable:
                        news, patience, read_by = [], 1.0, 0.0
                    except (StreamNotFound, UnreadableStream, StaleVersion):
                        return
                yield news
                if news and ends_the_game(news[-1]):
                    return
                after += len(news)
                news = None if behind else watch.wait(after, patience)

    def _page(self, game_id: str, after: int, limit: int) -> Page:
        page = self._store.log.read(game_id, after, limit)
        if after > page.head:
            raise StaleVersion(after, page.head)
        return page

    def _may_wait(self, until: float) -> bool:
        return monotonic() < until and not self._feed.closed


def readable_games(store: GameStore, ids: list[str]) -> list[Game]:
    """One game that is gone or damaged does not spoil a page."""
    games = []
    for game_id in ids:
        with contextlib.suppress(StreamNotFound, UnreadableStream):
            games.append(store.load(game_id).state)
    return games


def _keeps_waiting(game: Game, seat: int | None) -> bool:
    if seat is None:
        return game.ai_on_turn()
    on_turn = game.turn is not None and game.turn.seat == seat
    return not (on_turn or game.players[seat].resigned or game.status == "finished")
