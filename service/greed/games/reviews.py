"""The review of a finished one."""

import msgspec

from greed.ai.review import review
from greed.games.refusals import GameNotFinished
from greed.storage.jobs import Jobs
from greed.storage.reviews import ReviewCache
from greed.storage.store import GameNotFound, GameStore


class Reviews:
    def __init__(self, store: GameStore, shelf: ReviewCache, jobs: Jobs) -> None:
        self._store = store
        self._shelf = shelf
        self._jobs = jobs

    def review(self, game_id: str) -> bytes | None:
        """The review as JSON, or None while a worker makes it."""
        game = self._store.load(game_id).game
        if game.status != "finished":
            raise GameNotFinished(
                "A game is reviewed once it is over. Until then, ask for a hint.",
                version=game.version,
            )
        made = self._shelf.get(game_id)
        if made is None and self._shelf.first_to_ask(game_id):
            self._jobs.review(game_id)
        return made

    def make_review(self, game_id: str) -> None:
        if self._shelf.get(game_id) is not None:
            return
        try:
            entries = self._store.entries(game_id)
        except GameNotFound:
            return
        self._shelf.put(game_id, msgspec.json.encode(review(entries)))
