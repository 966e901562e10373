"""Finished games' reviews. Each can be made again from its log."""

import zlib

from greed.redis_link.link import RedisLink
from greed.storage import keys
from greed.storage.store import KEEP

_SHAPE = b"1\n"  # Raise it when reviews change: older ones are then made again.
_ASK_AGAIN_SECONDS = 10


class ReviewCache:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def get(self, game_id: str) -> bytes | None:
        with self._link as redis:
            kept = redis.get(keys.game_keys(game_id).review) or b""
        try:
            return zlib.decompress(kept[len(_SHAPE) :]) if kept.startswith(_SHAPE) else None
        except zlib.error:
            return None

    def put(self, game_id: str, review: bytes) -> None:
        names = keys.game_keys(game_id)
        self._link.run(KEEP, (names.log, names.review), _SHAPE + zlib.compress(review))

    def first_to_ask(self, game_id: str) -> bool:
        """True at most once in a while, so that polling makes one job and a lost job is redone."""
        with self._link as redis:
            name = keys.game_keys(game_id).review_asked
            return bool(redis.set(name, 1, nx=True, ex=_ASK_AGAIN_SECONDS))
