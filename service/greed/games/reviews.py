"""The reviews of finished games: made by a worker when first asked for, and cached."""

import zlib

import msgspec

from greed.ai.review import review
from greed.eventstore.keys import stream_key
from greed.games.aggregate import GAME, GameStore
from greed.games.jobs import Jobs
from greed.redis_link.link import RedisLink
from greed.rules.refusals import GameNotFinished

_SHAPE = b"1\n"  # Raise it when reviews change: older ones are then made again.
_CACHE_MS = 24 * 3_600_000
_ASK_AGAIN_SECONDS = 10


class Reviews:
    def __init__(self, link: RedisLink, store: GameStore, jobs: Jobs) -> None:
        self._link = link
        self._store = store
        self._jobs = jobs

    def review(self, game_id: str) -> bytes | None:
        """The review as JSON, or None while a worker makes it."""
        game = self._store.load(game_id).state
        if game.status != "finished":
            raise GameNotFinished(
                "A game is reviewed once it is over. Until then, ask for a hint.",
                version=game.version,
            )
        made = self._cached(game_id)
        if made is None and self._first_to_ask(game_id):
            self._jobs.review(game_id)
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

    def _first_to_ask(self, game_id: str) -> bool:
        """True at most once in a while, so that polling makes one job and a lost job is redone."""
        with self._link as redis:
            mark = stream_key(GAME.name, game_id, "review_asked")
            return bool(redis.set(mark, 1, nx=True, ex=_ASK_AGAIN_SECONDS))
