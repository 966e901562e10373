"""Feeding the outbox to the background projections."""

import threading
from collections.abc import Iterable
from time import monotonic

import structlog

from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.keys import in_every_partition, partition_key, partition_of
from greed.eventstore.live.subscription import Subscription
from greed.eventstore.projections.outbox import LEASE_MS, Outbox, Projection, decode_entry
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink

POLL_SECONDS = 1.0

_BATCH_SECONDS = LEASE_MS / 1000 / 3

_log = structlog.get_logger()


class Projector:
    """Runs one projection. Any number may run at once: leases keep each partition in order."""

    def __init__(self, link: RedisLink, outbox: Outbox, projection: Projection) -> None:
        self.projection = projection
        self._link = link
        self._outbox = outbox
        self._dead_letters = f"dead_letters:{projection.name}"

    def catch_up(self, partitions: Iterable[int] | None = None) -> None:
        """Until nothing is left that can be done now. One failing partition holds up no other."""
        busy = list(self._outbox.busy_partitions() if partitions is None else partitions)
        failure = None
        while busy:
            partition = busy.pop(0)
            try:
                if self._run_batch(partition):
                    busy.append(partition)
            except (StoreUnavailable, StoreError) as error:
                failure = error
        if failure:
            raise failure

    def apply(self, partition: int, stored: bytes) -> None:
        """An entry that the projection fails on becomes a dead letter, and stops no other."""
        try:
            if self.projection.wants(entry := decode_entry(stored)):
                self.projection.apply(entry)
        except StreamNotFound:
            pass
        except StoreUnavailable:
            raise
        except Exception as error:
            _log.error(
                "dead letter",
                projection=self.projection.name,
                entry=stored.decode(errors="replace"),
                cause=str(error),
                exc_info=None if isinstance(error, UnreadableStream) else error,
            )
            with self._link as redis:
                redis.hset(partition_key(partition, self._dead_letters), stored, repr(error))

    def count_dead_letters(self) -> int:
        return sum(self._link.gather([("HLEN", k) for k in in_every_partition(self._dead_letters)]))

    def drop(self) -> None:
        self.projection.drop()
        self._link.gather([("UNLINK", key) for key in in_every_partition(self._dead_letters)])

    def _run_batch(self, partition: int) -> bool:
        """Whether there may be more."""
        if (batch := self._outbox.take(self.projection.name, partition)) is None:
            return False
        done, until = batch.checkpoint, monotonic() + _BATCH_SECONDS
        try:
            for position, stored in batch.entries:
                self.apply(partition, stored)
                done = position
                if monotonic() > until:
                    return True
        finally:
            more = self._outbox.advance(batch, done)
        return more


class Alarm:
    """Tells a projector where to look: at once where an append asks for it, and often everywhere.

    Pub/sub only says "look now", so a lost message delays an entry until the next poll.
    """

    def __init__(self, link: RedisLink, outbox: Outbox, projection: Projection) -> None:
        self._projection = projection
        self._rung = threading.Condition()
        self._partitions: set[int] = set()
        self._poll_at = 0.0
        self._closed = False
        self._subscription = Subscription(link, lambda _: None, self._ring, quiet=True)
        self._subscription.add(outbox.wake_channel)

    def wait(self) -> set[int] | None:
        """The partitions to look at, or None for all of them."""
        with self._rung:
            self._rung.wait_for(
                lambda: self._partitions or self._closed, self._poll_at - monotonic()
            )
            partitions, self._partitions = self._partitions, set()
        if monotonic() < self._poll_at:
            return partitions
        self._poll_at = monotonic() + POLL_SECONDS
        return None

    def close(self) -> None:
        self._subscription.close()
        with self._rung:
            self._closed = True
            self._rung.notify()

    def _ring(self, _: str, message: bytes) -> None:
        if self._projection.wants(entry := decode_entry(message)):
            with self._rung:
                self._partitions.add(partition_of(entry.stream_id))
                self._rung.notify()
