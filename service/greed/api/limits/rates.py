"""Limits on requests per window of time, which all nodes share through Redis."""

import math
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from limits import RateLimitItem

from greed.api.problems import Problem
from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.link import RedisLink

_BATCHES_PER_WINDOW = 200
_OUTAGE_RETRY_SECONDS = 2.0


@dataclass(slots=True)
class _Batch:
    """Requests that this process has let through and not yet added to the count in Redis."""

    window_end: float
    size: int
    used: int = 0


class RateLimiter:
    """Counts requests in fixed windows.

    To spare most moves a round trip, a process lets a batch of requests through (a 200th of the
    limit), and adds them to the count in Redis afterwards. While Redis is down it lets every
    request through, because a lost limit is better than a lost move.
    """

    def __init__(
        self,
        link: RedisLink,
        rates: Mapping[str, RateLimitItem],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.enabled = bool(rates)
        self._link, self._rates, self._clock = link, rates, clock
        self._lock = threading.Lock()
        self._batches: dict[tuple[str, str], _Batch] = {}
        self._next_cleanup = self._retry_redis_at = 0.0

    def charge(self, limit_name: str, client: str) -> None:
        if (rate := self._rates.get(limit_name)) is None:
            return
        key, now, requests = (limit_name, client), self._clock(), 1
        with self._lock:
            if (batch := self._batches.get(key)) and now < batch.window_end:
                if batch.used < batch.size:
                    batch.used += 1
                    return
                requests += self._batches.pop(key).used
        if now < self._retry_redis_at:
            return
        try:
            count, seconds_left = self._add_to_count(rate, key, requests)
        except StoreUnavailable:
            self._retry_redis_at = self._clock() + _OUTAGE_RETRY_SECONDS
            return
        if count > rate.amount:
            raise too_many_requests(f"The limit on {limit_name} is {rate}.", seconds_left)
        if (size := min(rate.amount // _BATCHES_PER_WINDOW - 1, rate.amount - count)) > 0:
            self._start_batch(key, _Batch(now + seconds_left, size))

    def _add_to_count(
        self, rate: RateLimitItem, key: tuple[str, str], requests: int
    ) -> tuple[int, float]:
        """Return the new count, and the seconds until its window ends."""
        name = f"greed:rate:{rate.key_for(*key)}"
        with self._link as redis:
            transaction = redis.pipeline().set(name, 0, nx=True, ex=rate.get_expiry())
            _, count, ttl = transaction.incrby(name, requests).ttl(name).execute()
        # TTL rounds to the nearest second. PTTL does not, but the documented ACL lacks it.
        return count, min(ttl + 0.5, rate.get_expiry())

    def _start_batch(self, key: tuple[str, str], batch: _Batch) -> None:
        with self._lock:
            if (now := self._clock()) > self._next_cleanup:
                self._next_cleanup = now + 60
                self._batches = {k: b for k, b in self._batches.items() if now < b.window_end}
            # A concurrent request may have started a batch while this one waited for Redis.
            if (other := self._batches.get(key)) and now < other.window_end:
                batch.used = other.used
            self._batches[key] = batch


def too_many_requests(cause: str, wait_seconds: float) -> Problem:
    seconds = max(1, math.ceil(wait_seconds))
    detail = f"{cause} Wait {seconds} s."
    return Problem("rate_limited", detail, headers={"Retry-After": str(seconds)})
