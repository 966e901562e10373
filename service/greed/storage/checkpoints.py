"""States along a long log, so that looking back costs no more than it does in a short one."""

import contextlib
import zlib

from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.link import RedisLink
from greed.rules.state import Game
from greed.storage import codec

EVERY = 250
_KEEP_SECONDS = 24 * 3600


class Checkpoints:
    """Each is sealed with its own event, so it cannot be taken for another history's."""

    def __init__(self, link: RedisLink, key: str) -> None:
        self._link = link
        self._key = key

    def latest(self, version: int) -> tuple[int, bytes]:
        """The last one at or before `version`, still sealed; (0, b"") if there is none."""
        if version < EVERY:
            return 0, b""
        with self._link as redis:
            found = {int(at): sealed for at, sealed in redis.hgetall(self._key).items()}
        at = max((at for at in found if at <= version), default=0)
        return at, found.get(at, b"")

    def keep(self, game: Game, line: bytes) -> None:
        with contextlib.suppress(StoreUnavailable), self._link as redis:
            batch = redis.pipeline(transaction=False)
            batch.hset(self._key, game.version, codec.encode_snapshot(game, _tag(line)))
            batch.expire(self._key, _KEEP_SECONDS).execute()


def unseal(sealed: bytes, version: int, line: bytes) -> Game | None:
    return codec.decode_snapshot(sealed, version, _tag(line))


def _tag(line: bytes) -> bytes:
    return b"%08x" % zlib.crc32(line)
