"""Limits on the event streams and long polls that are open in one process."""

import threading
from collections import Counter
from collections.abc import Callable
from functools import partial

from prometheus_client import Gauge

from greed.api.limits.rates import too_many_requests
from greed.support.open_files import connections_allowed

_CONNECTIONS_PER_PROCESS = 10_000
_RETRY_SECONDS = 15


class StreamLimiter:
    def __init__(self, viewers: Gauge) -> None:
        self._viewers = viewers
        # Streams may not take every connection: a fifth is kept for moves.
        self._max_total = connections_allowed(_CONNECTIONS_PER_PROCESS) * 4 // 5
        self._lock = threading.Lock()
        self._by_client: Counter[str] = Counter()
        self._total = 0

    def open(self, client: str, max_streams: int | None) -> Callable[[], None]:
        """Count one more stream, and return the function to call when it has closed."""
        with self._lock:
            if max_streams and self._by_client[client] >= max_streams:
                cause = f"You may have at most {max_streams} streams and long polls open."
                raise too_many_requests(cause, _RETRY_SECONDS)
            if self._total >= self._max_total:
                raise too_many_requests("This node has no room for more viewers.", _RETRY_SECONDS)
            self._by_client[client] += 1
            self._total += 1
        self._viewers.inc()
        return partial(self._close, client)

    def _close(self, client: str) -> None:
        self._viewers.dec()
        with self._lock:
            self._total -= 1
            self._by_client[client] -= 1
            if not self._by_client[client]:
                del self._by_client[client]
