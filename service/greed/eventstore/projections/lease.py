"""A lease for long work: a lock in Redis that expires by itself if its holder dies."""

import contextlib
import threading
from secrets import token_hex
from time import monotonic
from typing import Self

from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink, Script

LEASE_SECONDS = 15.0

_RENEW = Script(__package__, "renew")


class LeaseUnavailable(Exception):
    """Another process holds the lease, or may have held it since this one took it."""


class Lease:
    """Held for the length of a `with` block. A thread renews it, however long one step takes."""

    def __init__(self, link: RedisLink, key: str) -> None:
        self._link = link
        self._key = key
        self._holder = token_hex(8)
        self._held_until = 0.0
        self._released = threading.Event()

    def __enter__(self) -> Self:
        with self._link as redis:
            redis.set(self._key, self._holder, nx=True, px=int(LEASE_SECONDS * 1000))
        self.renew()
        threading.Thread(target=self._keep_renewing, name="lease", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._released.set()
        with contextlib.suppress(StoreUnavailable, StoreError):
            self._link.run(_RENEW, (self._key,), self._holder, 0)

    def check(self) -> None:
        """Raise LeaseUnavailable if the lease has been lost. Call this before each write."""
        if monotonic() >= self._held_until:
            self.renew()

    def renew(self) -> None:
        """Extend the lease. One that has expired is never taken back, even if it is free."""
        asked_at = monotonic()
        if not self._link.run(_RENEW, (self._key,), self._holder, int(LEASE_SECONDS * 1000)):
            self._held_until = 0.0
            raise LeaseUnavailable
        self._held_until = asked_at + LEASE_SECONDS / 2  # The rest is for the write to arrive.

    def _keep_renewing(self) -> None:
        while not self._released.wait(LEASE_SECONDS / 5):
            with contextlib.suppress(LeaseUnavailable, StoreUnavailable, StoreError):
                self.renew()
