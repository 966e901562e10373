"""The reviews of finished games. A worker makes one when it is first asked for, and caches it."""

import zlib

import msgspec

from greed.ai.review import review
from greed.eventstore import SideValues
from greed.eventstore.keys import stream_key
from greed.games.aggregate import GAME, GameStore
from greed.games.jobs import Jobs
from greed.rules.refusals import GameNotFinished
from greed.rules.state import Game

_REVISION = b"2\n"  # Raise this when reviews change, so that cached ones are made again.
_CACHE_MS = 24 * 3_600_000
_ASK_AGAIN_SECONDS = 10


class Reviews:
    def __init__(self, store: GameStore, jobs: Jobs) -> None:
        self._link = store.link
        self._store = store
        self._jobs = jobs

    def review(self, game_id: str, client: str | None = None) -> bytes | None:
        """Return the review as JSON, or ask a worker for it and return `None`."""
        game = self._store.load(game_id).state
        if game.status != "finished":
            raise GameNotFinished(
                "A game is reviewed once it is over. Until then, ask for a hint.",
                version=game.version,
            )
        made = self._cached(game_id)
        if made is None:
            self._ask(game, client)
        return made

    def make_review(self, game_id: str) -> None:
        if self._cached(game_id) is None:
            made = msgspec.json.encode(review(self._store.log.events(game_id)))
            cached = _REVISION + zlib.compress(made)
            SideValues(self._store.log).cache(game_id, "review", cached, _CACHE_MS)

    def _cached(self, game_id: str) -> bytes | None:
        with self._link as redis:
            # Unlike GET, MGET treats a key of the wrong type as missing.
            stored = redis.mget([stream_key(GAME.name, game_id, "review")])[0] or b""
        try:
            return (
                zlib.decompress(stored[len(_REVISION) :]) if stored.startswith(_REVISION) else None
            )
        except zlib.error:
            return None

    def _ask(self, game: Game, client: str | None) -> None:
        """Queue a job at most every 10 s: polling makes only one, and a lost one is redone."""
        mark = stream_key(GAME.name, game.id, "review_asked")
        with self._link as redis:
            first = redis.set(mark, 1, nx=True, ex=_ASK_AGAIN_SECONDS)
        if first and not self._jobs.queue_review(game, client):
            with self._link as redis:
                redis.delete(mark)
