"""From a finished game to its accounts' standings.

A review can take many seconds, so the projection only notes that one is owed. A job makes it, and
the sweeper queues that job until the note is gone.
"""

from greed.accounts.game_lists import GameLists
from greed.accounts.standings import Standings
from greed.accounts.tallies import counts_in_standings, tallies_of
from greed.ai.review import review
from greed.eventstore.handler import Clock
from greed.eventstore.projections.outbox import OutboxEntry, Projection
from greed.eventstore.projections.timers import Timers
from greed.games.aggregate import HAS_ACCOUNTS, GameStore
from greed.redis_link.link import RedisLink
from greed.rules.state import Game

UNCOUNTED = Timers[Game]("uncounted", "uncounted_attempts")


class Counting:
    def __init__(
        self,
        link: RedisLink,
        games: GameStore,
        standings: Standings,
        lists: GameLists,
        clock: Clock,
    ) -> None:
        self.projection = Projection("standings", _wants, self._note)
        self._link = link
        self._games = games
        self._standings = standings
        self._lists = lists
        self._clock = clock

    def count(self, game_id: str) -> None:
        game = self._games.load(game_id).state
        if accounts := self._owed(game):
            tallies = list(tallies_of(game, review(self._games.log.events(game_id))))
            for account in accounts:
                self._standings.add(account, game, tallies)
        UNCOUNTED.clear(self._link, game_id)

    def release(self, game: Game) -> bool:
        """Takes a game off its accounts' lists, for retention. False if it is yet to be counted."""
        if self._owed(game):
            return False
        self._lists.forget(game)
        return True

    def _note(self, appended: OutboxEntry) -> None:
        if self._owed(self._games.load(appended.stream_id).state):
            UNCOUNTED.set(self._link, appended.stream_id, self._clock())

    def _owed(self, game: Game) -> list[str]:
        accounts = game.accounts() if counts_in_standings(game) else set()
        return [account for account in accounts if self._standings.lacks(account, game.id)]


def _wants(entry: OutboxEntry) -> bool:
    return HAS_ACCOUNTS in entry.labels and "game_finished" in entry.types
