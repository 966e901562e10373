"""Reading games: their present state, a past state, their events, and events as they happen."""

import contextlib
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, nullcontext
from time import monotonic

from greed import wire
from greed.ai.coach.facts import explained_advice
from greed.ai.position import position_of
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.live.feed import Feed
from greed.eventstore.log import ALL, EVENTS_PER_READ, Page
from greed.games.aggregate import GAME, GameStore
from greed.games.codec import ends_the_game
from greed.games.credentials import Caller
from greed.games.projections.lobby import Lobby
from greed.games.refusals import StaleVersion
from greed.games.rematches import rematch_of
from greed.redis_link.errors import StoreUnavailable
from greed.rules.decide import current_turn
from greed.rules.refusals import InvalidRequest, at_version
from greed.rules.state import Game, Status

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
        """Return a game, after waiting up to `wait` seconds for the turn of `seat`.

        With no `seat`, wait while an AI is on turn. `waiting` is entered only if it has to wait.
        """
        game = self._store.load(game_id).state
        if seat is not None and seat >= len(game.players):
            raise InvalidRequest(
                f"This game's seats are 0 to {len(game.players) - 1}.", field="seat"
            )
        if not (wait and _keeps_waiting(game, seat)):
            return game
        until = monotonic() + wait
        with waiting(), self._feed.watch(game_id) as watch:
            while True:
                game = self._store.load(game_id).state
                if not (_keeps_waiting(game, seat) and self._may_wait(until)):
                    return game
                watch.wait(game.version, until - monotonic())

    def seats_of(self, game_id: str, caller: Caller) -> tuple[int, ...]:
        stream = self._store.load(game_id)
        return caller.seats_in(stream.state, stream.secrets)

    def rematch(self, game_id: str) -> Game | None:
        self._store.load(game_id)
        return rematch_of(self._store, game_id)

    def game_at(self, game_id: str, version: int) -> Game:
        game = self._store.log.state_at(game_id, version)
        if game.version != version:
            raise StaleVersion(version, game.version)
        return game

    def states(self, game_id: str, after: int, lines: list[bytes]) -> list[Game]:
        """Return the game just after each of these events, which follow version `after`."""
        if not lines:
            return []
        log, game, states = self._store.log, self.game_at(game_id, after) if after else None, []
        with log.catching_damage(game_id):
            for line in lines:
                game = GAME.evolve(game, GAME.events.decode(line))
                states.append(game)
        # The reader's next page starts here, so a snapshot saves folding the log again.
        log.save_snapshot_if_due(game_id, states[-1], states[-1].version, lines)
        return states

    def hint(self, game_id: str) -> wire.Hint:
        """Return advice for the seat on turn."""
        game = self._store.load(game_id).state
        with at_version(game.version):
            current_turn(game)
        advice = explained_advice(position_of(game))
        return wire.Hint(advice.exact, advice.win_probabilities, advice.moves, game.version)

    def log(self, game_id: str) -> list[bytes]:
        return self.events(game_id, 0, ALL).lines

    def events(self, game_id: str, after: int, limit: int) -> Page:
        """Return up to `limit` events after version `after`, which the game must have reached."""
        page = self._store.log.read(game_id, after, limit)
        if after > page.head:
            raise StaleVersion(after, page.head)
        return page

    def next_events(self, game_id: str, after: int, limit: int, wait: float) -> Page:
        """Wait up to `wait` seconds for a first event after version `after`."""
        until = monotonic() + wait
        with self._feed.watch(game_id) as watch:
            while not (page := self.events(game_id, after, limit)).lines and self._may_wait(until):
                watch.wait(after, until - monotonic())
        return page

    def follow(self, game_id: str, after: int, quiet: float) -> Generator[list[bytes], None, None]:
        """Yield every event after version `after`, once and in order, until the game ends.

        Yield an empty batch at least every `quiet` seconds, also while Redis is away.
        """
        with self._feed.watch(game_id) as watch:
            batch: list[bytes] | None = None
            read_by = 0.0
            while not self._feed.closed:
                behind, timeout = False, quiet
                # Also read the log now and then, in case pub/sub has lost a message.
                if batch is None or (not batch and monotonic() >= read_by):
                    try:
                        page = self.events(game_id, after, EVENTS_PER_READ)
                        batch, behind = page.lines, page.head > after + len(page.lines)
                        read_by = monotonic() + _RECHECK_SECONDS
                    except StoreUnavailable:
                        batch, timeout, read_by = [], 1.0, 0.0
                    except (StreamNotFound, UnreadableStream, StaleVersion):
                        return
                yield batch
                if batch and ends_the_game(batch[-1]):
                    return
                after += len(batch)
                batch = None if behind else watch.wait(after, timeout)

    def _may_wait(self, until: float) -> bool:
        return monotonic() < until and not self._feed.closed


def readable_games(store: GameStore, ids: list[str]) -> list[Game]:
    """Load the games, leaving out any that is gone or damaged."""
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
