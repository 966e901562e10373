"""What becomes of accounts' lists and standings when a game is deleted."""

from greed.accounts.game_lists import GameLists
from greed.accounts.results.service import Results
from greed.eventstore import Maintenance, StreamNotFound
from greed.games.aggregate import GameStore
from greed.rules.state import Game


class GameRemoval:
    def __init__(self, games: GameStore, lists: GameLists, results: Results) -> None:
        self._games = games
        self._lists = lists
        self._results = results

    def release(self, game: Game) -> bool:
        """Prepare for retention to delete a game, whose result stays in the standings.

        Return False if it must wait, because it has not been counted yet.
        """
        if self._results.count_soon(game):
            return False
        self._lists.forget(game)
        return True

    def remove(self, game_id: str) -> None:
        """Delete a game, and take it out of every list and standing.

        The log goes last, so that a call which was interrupted can be repeated. This also works for
        a game that retention has deleted, whose result is all that is left.
        """
        try:
            game = self._games.load(game_id).state
        except StreamNotFound:
            game = None
        self._results.remove(game_id, game)
        if game:
            self._lists.forget(game)
        while not Maintenance(self._games).remove(game_id):
            pass  # A move was appended meanwhile.
