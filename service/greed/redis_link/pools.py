"""redis-py's pools, made to recover from a server that is crowded, demoted or replaced."""

import contextlib
import sys
import threading
import time
from typing import Any

from redis import ConnectionPool, exceptions
from redis.sentinel import SentinelConnectionPool

from greed.redis_link.errors import FAILURES

PATIENCE = 1.0

_FRESH_SECONDS = 0.25
_ASK_SENTINEL_SECONDS = 0.25
_REST_SECONDS = 5.0


class Pool(ConnectionPool):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._fresh_until: dict[Any, float] = {}
        self._answered_at = self._left_at = self._crowded_at = float("-inf")

    def get_connection(self, *args: Any, **options: Any) -> Any:
        """When Redis is at `maxclients`, waits for one of the connections that it has let in."""
        pause = 0.002
        while True:
            try:
                return super().get_connection(*args, **options)
            except exceptions.ConnectionError as refusal:
                if pause > PATIENCE / 2 or not self._is_crowded(refusal):
                    raise
            self._make_room_soon()
            time.sleep(pause := pause * 2)

    def ensure_connection(self, connection: Any) -> None:
        """Spares a connection that has only just answered the check for a closed socket.

        Under gevent that check costs as much as the command, and the resend covers a miss.
        """
        fresh = self._fresh_until.pop(connection, 0.0) > time.monotonic()
        if not (fresh and connection.is_connected) and not _is_sound(connection):
            connection.disconnect()
            connection.connect()
            # A crowded Redis accepts a socket, and refuses it only in its first reply.
            with contextlib.suppress(exceptions.ResponseError):
                connection.send_command("PING")
                connection.read_response()
            self._answered_at = time.monotonic()

    def release(self, connection: Any) -> None:
        # redis-py releases in a `finally`, so this is what ended the command, if anything did.
        failure = sys.exception()
        if isinstance(failure, exceptions.ReadOnlyError):
            connection.mark_for_reconnect()
            self.leave_server()
        if connection.should_reconnect():
            connection.disconnect()
        elif failure is None and connection.is_connected:
            self._answered_at = time.monotonic()
            if connection.retry.get_retries():
                self._fresh_until[connection] = self._answered_at + _FRESH_SECONDS
        super().release(connection)

    def owns_connection(self, connection: Any) -> bool:
        """Lets go of a closed connection, which would be picked again before the open ones."""
        return bool(connection.is_connected and super().owns_connection(connection))

    def leave_server(self) -> None:
        """After a failover, the same address leads a new connection to the new primary."""
        if time.monotonic() > self._left_at + PATIENCE:
            self._left_at = time.monotonic()
            self.update_active_connections_for_reconnect()
            self.disconnect(inuse_connections=False)

    def _is_crowded(self, refusal: Exception) -> bool:
        """Over TLS a crowded Redis just hangs up, but it goes on answering other connections."""
        answering = time.monotonic() < self._answered_at + _FRESH_SECONDS
        return answering or isinstance(refusal, exceptions.MaxClientsReachedError)

    def _make_room_soon(self) -> None:
        """What a burst leaves idle here would keep every other process out."""
        if time.monotonic() > self._crowded_at + PATIENCE:
            self._crowded_at = time.monotonic()
            later = threading.Timer(PATIENCE * 2, self.disconnect, [False])
            later.daemon = True
            later.start()


class SentinelPool(Pool, SentinelConnectionPool):
    """Leaves a primary that has been replaced but still answers: all that it takes is lost.

    redis-py asks Sentinel only when it makes a connection.
    """

    _ask_at = 0.0

    def get_connection(self, *args: Any, **options: Any) -> Any:
        if time.monotonic() >= self._ask_at:
            self._ask_at = time.monotonic() + _REST_SECONDS
            with contextlib.suppress(*FAILURES):  # Play goes on without the Sentinels.
                self.get_master_address()  # type: ignore[no-untyped-call]
                self._ask_at = time.monotonic() + _ASK_SENTINEL_SECONDS
        return super().get_connection(*args, **options)


def _is_sound(connection: Any) -> bool:
    """Open, with no reply left unread."""
    try:
        return bool(connection.is_connected and not connection.can_read())
    except FAILURES:
        return False
