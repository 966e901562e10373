"""Giving the outbox's entries to a consumer. Any number of workers may do this at once."""

from collections.abc import Iterable
from time import monotonic

from greed.eventstore.errors import StreamNotFound
from greed.eventstore.projections.consumers import Consumer, decode_outbox_entry
from greed.eventstore.projections.dead_letters import DeadLetters
from greed.eventstore.projections.outbox import LEASE_MS, Outbox
from greed.redis_link.errors import StoreError, StoreUnavailable

_BATCH_SECONDS = LEASE_MS / 1000 / 3  # A batch stops well before its lease runs out.


def catch_up(outbox: Outbox, consumer: Consumer, partitions: Iterable[int] | None = None) -> None:
    """Give the consumer every entry that it has not seen, in these partitions or in all.

    If Redis fails for one partition, the others are finished before the error is raised.
    """
    busy = list(outbox.busy_partitions() if partitions is None else partitions)
    failure = None
    while busy:
        partition = busy.pop(0)
        try:
            if _run_batch(outbox, consumer, partition):
                busy.append(partition)
        except (StoreUnavailable, StoreError) as error:
            failure = error
    if failure:
        raise failure


def offer(outbox: Outbox, consumer: Consumer, partition: int, stored: bytes) -> None:
    """Give the consumer one stored entry, if it wants it.

    An outage is raised, so that the entry comes again. Any other failure makes it a dead letter.
    """
    try:
        if consumer.wants(entry := decode_outbox_entry(stored)):
            consumer.consume(entry)
    except StreamNotFound:
        pass
    except StoreUnavailable:
        raise
    except Exception as error:
        DeadLetters(outbox).add(consumer.name, partition, stored, error)


def _run_batch(outbox: Outbox, consumer: Consumer, partition: int) -> bool:
    """Process one batch, and return whether there may be more."""
    if (batch := outbox.take(consumer.name, partition)) is None:
        return False
    done, until = batch.checkpoint, monotonic() + _BATCH_SECONDS
    try:
        for position, stored in batch.entries:
            offer(outbox, consumer, partition, stored)
            done = position
            if monotonic() > until:
                return True
    finally:
        more = outbox.advance(batch, done)
    return more
