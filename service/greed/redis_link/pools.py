"""Sharing connections: fairly among a process's callers, and with other processes."""

import contextlib
import sys
import threading
import time
from collections import deque
from typing import Any

from redis import ConnectionPool, exceptions
from redis.backoff import FullJitterBackoff
from redis.retry import Retry
from redis.sentinel import SentinelConnectionPool

from greed.redis_link.errors import FAILURES

_TRUST_SECONDS = 0.25
_IDLE_SECONDS = 2.0
_IDLE_CHECK_SECONDS = 0.5
_ASK_SENTINEL_SECONDS = 0.25
_AFTER_SENTINEL_FAILURE_SECONDS = 5.0
# These pauses add up to about a second.
_RETRY_AT_MAXCLIENTS = Retry(
    FullJitterBackoff(cap=0.05, base=0.002), 40, supported_errors=(exceptions.ConnectionError,)
)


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


class Pool(ConnectionPool):
    """redis-py's pool, with two additions for a Redis that allows few clients.

    When Redis refuses a new connection, the caller waits for one that is already open. Idle
    connections are closed, all but one, so that a burst here does not keep other processes out.
    """

    def reset(self) -> None:
        """Start with no connections. redis-py calls this for a new pool, and after a fork."""
        super().reset()
        self._busy: set[Any] = set()
        self._idle_since: dict[Any, float] = {}  # The connection that was used last comes last.
        self._trusted_until: dict[Any, float] = {}
        self._idle_timer: threading.Timer | None = None
        self._tracking = threading.Lock()

    def get_connection(self, *args: Any, **options: Any) -> Any:
        return _RETRY_AT_MAXCLIENTS.call_with_retry(
            super().get_connection, lambda _: None, is_retryable=self._may_be_at_maxclients
        )

    def make_connection(self) -> Any:
        connection = super().make_connection()
        connection.register_connect_callback(self._ping)
        return connection

    def ensure_connection(self, connection: Any) -> None:
        """Check the socket as redis-py does, unless it has only just answered.

        Under gevent the check costs more than the command. The resend covers a socket that has
        closed in the meantime.
        """
        with self._tracking:
            self._idle_since.pop(connection, None)
        trusted = self._trusted_until.pop(connection, 0.0) > time.monotonic()
        if not (trusted and connection.is_connected):
            super().ensure_connection(connection)
        self._busy.add(connection)

    def release(self, connection: Any) -> None:
        with self._tracking:
            self._busy.discard(connection)
            if connection.is_connected:
                self._idle_since[connection] = now = time.monotonic()
                # redis-py releases in a `finally`. After an exception a reply may be left unread.
                if sys.exception() is None and connection.retry.get_retries():
                    self._trusted_until[connection] = now + _TRUST_SECONDS
            self._schedule_closing()
        super().release(connection)

    def owns_connection(self, connection: Any) -> bool:
        """Disown a closed connection, which redis-py would hand out ahead of the open ones."""
        return bool(connection.is_connected and super().owns_connection(connection))

    def _ping(self, connection: Any) -> None:
        """At `maxclients` Redis accepts a socket, and refuses it only in its first reply."""
        with contextlib.suppress(exceptions.ResponseError):
            connection.send_command("PING", check_health=False)
            connection.read_response()

    def _may_be_at_maxclients(self, error: Exception) -> bool:
        """Over TLS, Redis refuses without giving a reason. Our other connections then stay open."""
        return isinstance(error, exceptions.MaxClientsReachedError) or any(
            connection.is_connected for connection in [*self._busy, *self._idle_since]
        )

    def _schedule_closing(self) -> None:
        if len(self._idle_since) > 1 and self._idle_timer is None:
            self._idle_timer = threading.Timer(_IDLE_CHECK_SECONDS, self._close_idle)
            self._idle_timer.daemon = True
            self._idle_timer.start()

    def _close_idle(self) -> None:
        with self._tracking:
            for connection, since in list(self._idle_since.items())[:-1]:
                if time.monotonic() - since > _IDLE_SECONDS:
                    del self._idle_since[connection]
                    connection.disconnect()
            self._idle_timer = None
            self._schedule_closing()


class SentinelPool(Pool, SentinelConnectionPool):
    """Asks Sentinel for the primary a few times a second, while it is in use.

    redis-py asks only when it opens a connection. It would stay with a primary that has been
    replaced but still answers, and every write to that one is lost.
    """

    _ask_at = 0.0

    def get_connection(self, *args: Any, **options: Any) -> Any:
        if time.monotonic() >= self._ask_at:
            self._ask_at = time.monotonic() + _AFTER_SENTINEL_FAILURE_SECONDS
            with contextlib.suppress(*FAILURES):  # Play goes on without the Sentinels.
                self.get_master_address()  # type: ignore[no-untyped-call]
                self._ask_at = time.monotonic() + _ASK_SENTINEL_SECONDS
        return super().get_connection()
