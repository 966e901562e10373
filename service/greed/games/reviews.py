"""The reviews of finished games: made by a worker when first asked for, and cached."""

import zlib

import msgspec

from greed.ai.review import review
from greed.eventstore.keys import stream_key
from greed.games.aggregate import GAME, GameStore
from greed.games.jobs import Jobs
from greed.redis_link.link import RedisLink
from greed.rules.refusals import GameNotFinished
from greed.rules.state import Game

_SHAPE = b"1\n"  # Raise it when reviews change: older ones are then made again.
_CACHE_MS = 24 * 3_600_000
_ASK_AGAIN_SECONDS = 10


class Reviews:
    def __init__(self, link: RedisLink, store: GameStore, jobs: Jobs) -> None:
        self._link = link
        self._store = store
        self._jobs = jobs

    def review(self, game_id: str, client: str | None = None) -> bytes | None:
        """The review as JSON, or None while it waits for a worker or for the client's others."""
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
            self._store.cache(game_id, "review", _SHAPE + zlib.compress(made), _CACHE_MS)

    def _cached(self, game_id: str) -> bytes | None:
        with self._link as redis:
            # Unlike GET, MGET takes a key of the wrong type for none.
            kept = redis.mget([stream_key(GAME.name, game_id, "review")])[0] or b""
        try:
            return zlib.decompress(kept[len(_SHAPE) :]) if kept.startswith(_SHAPE) else None
        except zlib.error:
            return None

    def _ask(self, game: Game, client: str | None) -> None:
        """At most once in a while, so that polling makes one job and a lost job is redone."""
        mark = stream_key(GAME.name, game.id, "review_asked")
        with self._link as redis:
            first = redis.set(mark, 1, nx=True, ex=_ASK_AGAIN_SECONDS)
        if first and not self._jobs.queue_review(game, client):
            with self._link as redis:
                redis.delete(mark)
