"""Passing new events from one pub/sub connection to all the viewers in a process.

The feed only saves reading the log. It keeps a few recent events for each watched stream, and
nothing for each viewer. Whenever it may have missed an event, it tells the viewer to read the log.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from greed.eventstore.live.subscription import Subscription
from greed.redis_link.link import RedisLink

_RECENT_EVENTS = 32


def channel_of(link: RedisLink, stream_id: str) -> str:
    # Channels, unlike keys, are shared by all the databases of a server.
    return f"greed:{link.database}:{stream_id}"


class _Channel:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.viewers = 0
        self.interruptions = 0  # Counts the times that events may have been missed.
        self.head = 0
        self.caught_up = 0  # The viewers who have come back for more since the last message.
        self.recent: list[bytes] = []


class Watch:
    def __init__(self, feed: "Feed", channel: _Channel) -> None:
        self._feed = feed
        self._channel = channel
        self._interruptions = channel.interruptions
        self._head = 0

    def wait(self, after: int, seconds: float) -> list[bytes] | None:
        """Wait for the events that follow version `after`.

        Return the new events, `[]` on a timeout, or `None` if the caller must read the log again.
        """
        channel = self._channel

        def has_changed() -> bool:
            # Report each head only once, or a viewer who cannot reach the log would spin.
            ahead = channel.head > after and channel.head != self._head
            return ahead or channel.interruptions != self._interruptions or self._feed.closed

        with channel.changed:
            channel.caught_up += after >= channel.head
            if not channel.changed.wait_for(has_changed, seconds):
                return []
            self._interruptions, self._head = channel.interruptions, channel.head
            missing = channel.head - after
            return channel.recent[-missing:] if 0 < missing <= len(channel.recent) else None


class Feed:
    def __init__(self, link: RedisLink) -> None:
        self.closed = False
        self._link = link
        self._lock = threading.Lock()
        self._channels: dict[str, _Channel] = {}
        self._subscription = Subscription(link, self._on_interrupted, self._on_message)

    @contextmanager
    def watch(self, stream_id: str) -> Iterator[Watch]:
        """Watch a stream. Read its log inside the block, so that no event can be missed."""
        name = channel_of(self._link, stream_id)
        with self._lock:
            channel = self._channels.setdefault(name, _Channel())
            watch = Watch(self, channel)
            channel.viewers += 1
            if channel.viewers == 1:
                self._subscription.add(name)
        try:
            yield watch
        finally:
            with self._lock:
                channel.viewers -= 1
                if not channel.viewers:
                    del self._channels[name]
                    self._subscription.remove(name)

    def close(self) -> None:
        """Wake every viewer, so that a process that is stopping need not wait for them."""
        self.closed = True
        self._subscription.close()
        for name in list(self._channels):
            self._on_interrupted(name)

    def _on_interrupted(self, name: str) -> None:
        if channel := self._channels.get(name):
            with channel.changed:
                channel.interruptions += 1
                channel.head, channel.recent = 0, []
                channel.changed.notify_all()

    def _on_message(self, name: str, message: bytes) -> None:
        if not message:  # The stream has been removed, as its viewers find when they read the log.
            self._on_interrupted(name)
        elif channel := self._channels.get(name):
            first, *lines = message.split(b"\n")
            with channel.changed:
                wanted = int(first) == channel.head + 1 and channel.caught_up < channel.viewers
                earlier, channel.caught_up = channel.recent if wanted else [], 0
                channel.recent = (earlier + lines)[-_RECENT_EVENTS:]
                channel.head = int(first) + len(lines) - 1
                channel.changed.notify_all()
