"""Tells the time by Redis's clock, so that all nodes agree even if their own clocks are wrong."""

import contextlib
import time
from typing import NamedTuple

from redis import Redis

from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.link import RedisLink

_FRESH_SECONDS = 2.0
_TOLERANCE_SECONDS = 0.1
_TRIES = 3


class _Reading(NamedTuple):
    """The same moment on three clocks, in seconds."""

    store: float
    monotonic: float
    wall: float


class StoreClock:
    """Reads Redis's time every few seconds, and adds the time that has passed here since."""

    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._server: Redis | None = None
        self._reading: _Reading | None = None

    def __call__(self) -> int:
        """Return the milliseconds since 1970, or raise StoreUnavailable."""
        reading = self._reading
        if reading is None or not _is_fresh(reading):
            reading = self._reading = self._read()
        return int((reading.store + time.monotonic() - reading.monotonic) * 1000)

    def _read(self) -> _Reading:
        """Ask the primary that answered last time first, to avoid waiting for a dead one."""
        servers = self._link.servers()
        *first, last = sorted(servers, key=lambda server: server is not self._server)
        for server in first:
            with contextlib.suppress(StoreUnavailable):
                return self._ask(server)
        return self._ask(last)

    def _ask(self, server: Redis) -> _Reading:
        with self._link:
            for _ in range(_TRIES):  # A slow reply is out of date when it arrives.
                asked = time.monotonic()
                seconds, micros = server.time()
                reading = _Reading(seconds + micros / 1e6, time.monotonic(), time.time())
                if reading.monotonic - asked < _TOLERANCE_SECONDS:
                    break
        self._server = server
        return reading


def _is_fresh(reading: _Reading) -> bool:
    """Return whether the reading is recent, and the machine has not slept since.

    The monotonic clock stops during sleep, so it then disagrees with the wall clock.
    """
    age = time.monotonic() - reading.monotonic
    return 0 <= age < _FRESH_SECONDS and abs(time.time() - reading.wall - age) < _TOLERANCE_SECONDS
