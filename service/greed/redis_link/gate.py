"""A semaphore that serves its waiters in order."""

import threading
from collections import deque


class FairGate:
    """A semaphore that gives a freed place to the caller who has waited longest.

    redis-py's BlockingConnectionPool and Python's Semaphore let newcomers go first, which starves
    requests under gevent.
    """

    def __init__(self, places: int) -> None:
        self._free = places
        self._lock = threading.Lock()
        self._waiters: deque[threading.Event] = deque()

    @property
    def waiting(self) -> int:
        return len(self._waiters)

    def enter(self, timeout: float) -> bool:
        """Take a place, or return False if none is free within `timeout` seconds."""
        with self._lock:
            if self._free:
                self._free -= 1
                return True
            turn = threading.Event()
            self._waiters.append(turn)
        turn.wait(timeout)
        with self._lock:
            if not turn.is_set():
                self._waiters.remove(turn)
            return turn.is_set()

    def leave(self) -> None:
        with self._lock:
            if self._waiters:
                self._waiters.popleft().set()
            else:
                self._free += 1
