"""The time by Redis's clock, so that a node whose own is wrong does no harm."""

import contextlib
import time
from typing import NamedTuple

from redis import Redis

from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.link import RedisLink

_KEEP_SECONDS = 2.0
_SLACK_SECONDS = 0.1
_TRIES = 3


class _Reading(NamedTuple):
    """One moment, in seconds by each clock."""

    store: float
    monotonic: float
    wall: float


class StoreClock:
    """Asks Redis every few seconds, and counts on from there. Raises if Redis does not answer."""

    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._server: Redis | None = None
        self._reading: _Reading | None = None

    def __call__(self) -> int:
        """Milliseconds since 1970."""
        reading = self._reading
        if reading is None or not _holds(reading):
            reading = self._reading = self._read()
        return int((reading.store + time.monotonic() - reading.monotonic) * 1000)

    def _read(self) -> _Reading:
        """Keeps to one primary of a Cluster while it answers, so a dead one is not tried again."""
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
                if reading.monotonic - asked < _SLACK_SECONDS:
                    break
        self._server = server
        return reading


def _holds(reading: _Reading) -> bool:
    """The monotonic clock stands still while a machine sleeps, which the wall clock shows."""
    age = time.monotonic() - reading.monotonic
    return 0 <= age < _KEEP_SECONDS and abs(time.time() - reading.wall - age) < _SLACK_SECONDS
