"""The streams that could not be read, so that the operator hears of each once."""

import contextlib

import structlog

from greed.eventstore.errors import UnreadableStream
from greed.eventstore.keys import in_every_partition, partition_key, partition_of
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink

_log = structlog.get_logger()


class UnreadableStreams:
    def __init__(self, link: RedisLink, aggregate: str) -> None:
        self._link = link
        self._aggregate = aggregate
        self._index = f"unreadable:{aggregate}"

    def note(self, stream_id: str, why: object) -> UnreadableStream:
        """Gives the error to raise."""
        error = UnreadableStream(self._aggregate, stream_id, str(why).rstrip("."))
        news = True
        with contextlib.suppress(StoreUnavailable, StoreError), self._link as redis:
            news = redis.sadd(self._key(stream_id), stream_id)
        if news:
            _log.error("unreadable stream", **{self._aggregate: stream_id}, cause=str(error))
        return error

    def forget(self, stream_id: str) -> None:
        with self._link as redis:
            redis.srem(self._key(stream_id), stream_id)

    def ids(self) -> set[str]:
        """Those in the partitions that answer."""
        asked = [("SMEMBERS", key) for key in in_every_partition(self._index)]
        replies = self._link.gather(asked, partial=True)
        return {i.decode() for ids in replies if not isinstance(ids, Exception) for i in ids}

    def _key(self, stream_id: str) -> str:
        return partition_key(partition_of(stream_id), self._index)
