"""The reactor that adds each finished game to its accounts' standings.

That takes a review, which can take many seconds. So the reactor only sets a timer for the game, and
the sweeper queues a job to count it until the timer is cleared.
"""

from greed.accounts.game_lists import GameLists
from greed.accounts.standings import Standings
from greed.accounts.tallies import accounts_that_count, tallies_of
from greed.ai.review import review
from greed.eventstore import Clock, OutboxEntry, Reactor, Timers
from greed.games.aggregate import HAS_ACCOUNTS, GameStore
from greed.rules.state import Game

UNCOUNTED = Timers[Game]("uncounted", "uncounted_attempts")


class Counting:
    def __init__(
        self, games: GameStore, standings: Standings, lists: GameLists, clock: Clock
    ) -> None:
        self.reactor = Reactor("standings", _wants, self._react)
        self._games = games
        self._standings = standings
        self._lists = lists
        self._clock = clock

    def count(self, game_id: str) -> None:
        """Review a game, and add it to the standings that do not have it yet."""
        game = self._games.load(game_id).state
        if accounts := self._accounts_owed(game):
            tallies = tallies_of(game, review(self._games.log.events(game_id)))
            for account in accounts:
                self._standings.add(account, game, tallies, lambda: self._games.log.exists(game_id))
        UNCOUNTED.clear(self._games.link, game_id)

    def release(self, game: Game) -> bool:
        """Take an expired game off its accounts' lists. Return False if it is not counted yet."""
        if self._set_timer_if_owed(game):
            return False
        self._lists.forget(game)
        return True

    def _react(self, entry: OutboxEntry) -> None:
        self._set_timer_if_owed(self._games.load(entry.stream_id).state)

    def _set_timer_if_owed(self, game: Game) -> bool:
        if owed := bool(self._accounts_owed(game)):
            UNCOUNTED.set(self._games.link, game.id, self._clock())
        return owed

    def _accounts_owed(self, game: Game) -> list[str]:
        accounts = accounts_that_count(game)
        return [account for account in accounts if self._standings.lacks(account, game.id)]


def _wants(entry: OutboxEntry) -> bool:
    return HAS_ACCOUNTS in entry.labels and "game_finished" in entry.types
