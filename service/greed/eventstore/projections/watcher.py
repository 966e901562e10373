"""Telling a worker's consumers when there is something in the outbox for them."""

import threading
from collections.abc import Callable, Iterable
from time import monotonic

from greed.eventstore.keys import partition_of
from greed.eventstore.live.subscription import Subscription
from greed.eventstore.projections.consumers import Consumer, decode_outbox_entry
from greed.eventstore.projections.outbox import Outbox

_BUSY_POLL_SECONDS, _IDLE_POLL_SECONDS = 1.0, 5.0


class OutboxWatcher:
    """An append wakes the consumers that want it through pub/sub, and `poll` finds what was missed.

    So a lost message, or a worker that dies holding a lease, only delays an entry.
    """

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._changed = threading.Condition()
        self._due: dict[str, set[int]] = {each.name: set() for each in outbox.consumers}
        self._idle_until = 0.0
        self._closed = False
        self._listeners: dict[str, Callable[[bytes], None]] = {}
        self._subscription = Subscription(
            outbox.link,
            on_subscribed=lambda channel: self._listeners[channel](b""),
            on_message=lambda channel, message: self._listeners[channel](message),
            log_outages=False,
        )
        self.listen(outbox.wake_channel, self._on_append)

    def listen(self, channel: str, listener: Callable[[bytes], None]) -> None:
        """Give a channel's messages to `listener`, over this watcher's one connection.

        It gets an empty message after each reconnection, since it may have missed some.
        """
        self._listeners[channel] = listener
        self._subscription.add(channel)

    def poll(self) -> float:
        """Wake every consumer for the partitions that have entries. Return the seconds to wait."""
        if monotonic() >= self._idle_until:
            self._idle_until = monotonic() + _IDLE_POLL_SECONDS
            try:
                busy = self._outbox.busy_partitions()
            except Exception:
                self._expect_entries()  # So that the retry really asks Redis again.
                raise
            if busy:
                self._expect_entries()
                self._wake(self._outbox.consumers, busy)
        return _BUSY_POLL_SECONDS

    def wait(self, consumer: Consumer) -> set[int]:
        """Block until the consumer has partitions to look at, and return them."""
        with self._changed:
            self._changed.wait_for(lambda: self._due[consumer.name] or self._closed)
            partitions, self._due[consumer.name] = self._due[consumer.name], set()
        return partitions

    def close(self) -> None:
        self._subscription.close()
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _expect_entries(self) -> None:
        self._idle_until = 0.0

    def _on_append(self, message: bytes) -> None:
        self._expect_entries()
        if not message:
            return
        entry = decode_outbox_entry(message)
        wanting = [each for each in self._outbox.consumers if each.wants(entry)]
        self._wake(wanting, [partition_of(entry.stream_id)])

    def _wake(self, consumers: Iterable[Consumer], partitions: list[int]) -> None:
        with self._changed:
            for consumer in consumers:
                self._due[consumer.name].update(partitions)
            self._changed.notify_all()
