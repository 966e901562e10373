"""Dead letters: outbox entries that a consumer failed on, set aside so that the rest can go on."""

import msgspec
import structlog

from greed.eventstore.errors import UnreadableStream
from greed.eventstore.keys import in_every_partition, partition_key, read_partitions
from greed.eventstore.projections.consumers import decode_outbox_entry
from greed.eventstore.projections.outbox import Outbox
from greed.redis_link.link import Script

_REQUEUE = Script(__package__, "requeue")
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 5.0, 300.0

_log = structlog.get_logger()


class DeadLetters:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._link = outbox.link
        self._pause = _FIRST_PAUSE_SECONDS

    def add(self, consumer: str, partition: int, entry: bytes, error: Exception) -> None:
        _log.error(
            "dead letter",
            projection=consumer,
            entry=entry.decode(errors="replace"),
            cause=str(error),
            exc_info=None if isinstance(error, UnreadableStream) else error,
        )
        with self._link as redis:
            redis.hset(partition_key(partition, _name(consumer)), entry, repr(error))

    def counts(self) -> dict[str, int]:
        return {
            each.name: sum(
                self._link.gather([("HLEN", key) for key in in_every_partition(_name(each.name))])
            )
            for each in self._outbox.consumers
        }

    def retry(self) -> float:
        """Put every dead letter back in the outbox, and return the seconds to wait before the next.

        The wait doubles for as long as there are any. Other consumers see those entries a second
        time, which they must be ready for anyway. An entry that cannot be decoded is discarded.
        """
        retried = 0
        for name in (_name(consumer.name) for consumer in self._outbox.consumers):
            for partition in read_partitions(self._link, "HLEN", name):
                retried += self._requeue(partition_key(partition, name))
        longer = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
        self._pause = longer if retried else _FIRST_PAUSE_SECONDS
        return self._pause

    def _requeue(self, key: str) -> int:
        with self._link as redis:
            entries = redis.hkeys(key)
        for entry in entries:
            try:
                self._link.run(
                    _REQUEUE, (key, self._outbox.key_for(decode_outbox_entry(entry))), entry
                )
            except msgspec.DecodeError:
                self._link.gather([("HDEL", key, entry)])
        return len(entries)


def _name(consumer: str) -> str:
    return f"dead_letters:{consumer}"
