"""The list of streams that could not be read, kept so that each is logged only once."""

import contextlib

import structlog

from greed.eventstore.errors import UnreadableStream
from greed.eventstore.keys import partition_key, partition_of, read_partitions
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink

_log = structlog.get_logger()


class UnreadableStreams:
    def __init__(self, link: RedisLink, aggregate: str) -> None:
        self._link = link
        self._aggregate = aggregate
        self._index = f"unreadable:{aggregate}"

    def report(self, stream_id: str, why: object) -> UnreadableStream:
        """Add the stream to the list, and return the error for the caller to raise."""
        error = UnreadableStream(self._aggregate, stream_id, str(why).rstrip("."))
        is_new = True
        with contextlib.suppress(StoreUnavailable, StoreError), self._link as redis:
            is_new = redis.sadd(self._key(stream_id), stream_id)
        if is_new:
            _log.error("unreadable stream", **{self._aggregate: stream_id}, cause=str(error))
        return error

    def forget(self, stream_id: str) -> None:
        with self._link as redis:
            redis.srem(self._key(stream_id), stream_id)

    def ids(self) -> set[str]:
        found = read_partitions(self._link, "SMEMBERS", self._index)
        return {stream_id.decode() for ids in found.values() for stream_id in ids}

    def _key(self, stream_id: str) -> str:
        return partition_key(partition_of(stream_id), self._index)
