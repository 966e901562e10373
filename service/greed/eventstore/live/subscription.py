"""One pub/sub connection that follows a changing set of channels, and reconnects by itself."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import Any

import structlog

from greed.redis_link.errors import cause_of
from greed.redis_link.link import RedisLink

_QUIET_SECONDS = 3.0
_RECONNECT_SECONDS = 0.25

_log = structlog.get_logger()


class Subscription:
    """Calls `on_subscribed` whenever a channel is subscribed to, which includes each reconnection.

    Messages may have been missed before such a call.
    """

    def __init__(
        self,
        link: RedisLink,
        on_subscribed: Callable[[str], None],
        on_message: Callable[[str, bytes], None],
        log_outages: bool = True,
    ) -> None:
        self._link = link
        self._on_subscribed = on_subscribed
        self._on_message = on_message
        self._log_outages = log_outages
        self._lock = threading.Lock()
        self._channels: set[str] = set()
        self._connection: Any = None
        self._started = False
        self._closed = False
        self._warned = False

    def add(self, channel: str) -> None:
        with self._lock:
            self._channels.add(channel)
            self._send("SUBSCRIBE", channel)
            if not self._started:
                self._started = True
                threading.Thread(target=self._run, name="subscription", daemon=True).start()

    def remove(self, channel: str) -> None:
        with self._lock:
            self._channels.discard(channel)
            self._send("UNSUBSCRIBE", channel)

    def close(self) -> None:
        self._closed = True
        with self._lock:
            self._send("PING")

    def _send(self, *command: str) -> None:
        if self._connection is None:
            return
        try:
            self._connection.send_command(*command, check_health=False)
        except Exception:  # The reader sees that the connection is gone, and subscribes afresh.
            self._connection = None

    def _run(self) -> None:
        while not self._closed:
            try:
                pool = self._link.servers()[0].connection_pool
                connection = pool.get_connection()
                try:
                    self._listen(connection)
                finally:
                    with self._lock:
                        self._connection = None
                    with contextlib.suppress(Exception):
                        connection.disconnect()
                    pool.release(connection)
            except Exception as error:  # Whatever it was, viewers need the subscription back.
                if self._log_outages and not (self._warned or self._closed):
                    _log.warning("subscription lost; reconnecting", cause=cause_of(error))
                self._warned = True
                time.sleep(_RECONNECT_SECONDS)

    def _listen(self, connection: Any) -> None:
        with self._lock:
            self._connection = connection
            if self._channels:
                self._send("SUBSCRIBE", *self._channels)
        pinged = False
        while self._connection is connection and not self._closed:
            if connection.should_reconnect():  # Its server has been demoted.
                return
            if connection.can_read(timeout=_QUIET_SECONDS):
                pinged = False
                match connection.read_response(push_request=True):
                    case [b"message", channel, message]:
                        self._on_message(channel.decode(), message)
                    case [b"subscribe", channel, _]:
                        self._warned = False
                        self._on_subscribed(channel.decode())
            elif pinged:
                raise TimeoutError("Redis did not answer a ping.")
            else:
                pinged = True
                with self._lock:
                    self._send("PING")
