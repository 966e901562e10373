"""Values that are kept beside a stream's log, and removed with it."""

from typing import Any

from greed.eventstore.errors import StreamNotFound
from greed.eventstore.keys import stream_key
from greed.eventstore.log import LogReader
from greed.redis_link.link import Script

CACHE_MS = 3_600_000

_SET_ONCE = Script(__package__, "set_once")
_CACHE = Script(__package__, "cache")


class SideValues:
    """A `name` must be one that the store's `Storage` lists among its `side_values` or `caches`."""

    def __init__(self, log: LogReader[Any, Any]) -> None:
        self._log = log

    def get(self, stream_id: str, name: str) -> bytes | None:
        with self._log.link as redis:
            found: bytes | None = redis.get(self._keys(stream_id, name)[1])
        return found

    def set_once(self, stream_id: str, name: str, value: bytes, replacing: bytes = b"") -> bytes:
        """Store a value unless one other than `replacing` is stored. Return whichever is stored."""
        keys = self._keys(stream_id, name)
        if not (stored := self._log.link.run(_SET_ONCE, keys, value, replacing)):
            raise StreamNotFound
        return bytes(stored)

    def cache(self, stream_id: str, name: str, value: bytes, ms: int = CACHE_MS) -> None:
        """Store a value that expires. Do nothing if the stream has been removed."""
        self._log.link.run(_CACHE, self._keys(stream_id, name), value, ms)

    def _keys(self, stream_id: str, name: str) -> tuple[str, str]:
        log = self._log.keys_of(stream_id).log
        return log, stream_key(self._log.aggregate.name, stream_id, name)
