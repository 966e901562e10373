"""A bounded cache of the streams that this process appended to most recently."""

import threading
from typing import Generic

from greed.eventstore.aggregate import Secrets, State, Stream

CAPACITY = 1000


class RecentStreams(Generic[State, Secrets]):
    """Another process may have appended since, so no reply may be based on a copy alone."""

    def __init__(self) -> None:
        self._streams: dict[str, Stream[State, Secrets]] = {}
        self._lock = threading.Lock()

    def get(self, stream_id: str) -> Stream[State, Secrets] | None:
        return self._streams.get(stream_id)

    def add(self, stream: Stream[State, Secrets]) -> None:
        with self._lock:
            self._streams.pop(stream.id, None)  # So that it goes to the end of the order.
            self._streams[stream.id] = stream
            if len(self._streams) > CAPACITY:
                del self._streams[next(iter(self._streams))]

    def refresh(self, stream: Stream[State, Secrets]) -> None:
        """Replace the copy if there is one. Streams that are only read take up no room."""
        if stream.id in self._streams:
            self.add(stream)

    def forget(self, stream_id: str) -> None:
        with self._lock:
            self._streams.pop(stream_id, None)
