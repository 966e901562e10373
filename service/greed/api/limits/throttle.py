"""Rate limits for each client, shared among nodes through Redis."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping

from limits import RateLimitItem
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter

from greed.api.problems import Problem
from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.link import RedisLink
from greed.support.open_files import connections_allowed

MOST_HELD = 8000
MOST_UNSENT_BYTES = 32 * 2**20

_BATCHES_PER_WINDOW = 200
_REST_SECONDS = 2.0


class Throttle:
    """Lets everyone through while its Redis is down: a lost limit is better than a lost move."""

    def __init__(
        self, link: RedisLink, rates: Mapping[str, RateLimitItem], most_held: int = MOST_HELD
    ) -> None:
        self._most_held = most_held
        # A fifth of the connections is kept for moves.
        self._most_in_all = connections_allowed(MOST_HELD * 5 // 4) * 4 // 5
        self._link = link
        self._rates = rates
        self._limiter: FixedWindowRateLimiter | None = None
        self._lock = threading.Lock()
        self._prepaid: Counter[tuple[str, str]] = Counter()
        self._prepaid_until = 0.0
        self._resting_until = 0.0
        self._held: Counter[str] = Counter()
        self._held_in_all = 0
        self._unsent: Counter[str] = Counter()

    @property
    def is_on(self) -> bool:
        return bool(self._rates)

    def charge(self, tier: str, client: str) -> None:
        """A generous limit is paid for in batches, which spares most moves a round trip."""
        if (rate := self._rates.get(tier)) is None:
            return
        account, now = (tier, client), time.monotonic()
        with self._lock:
            if now > self._prepaid_until:
                self._prepaid.clear()
                self._prepaid_until = now + 60
            if self._prepaid[account] > 0:
                self._prepaid[account] -= 1
                return
        if now < self._resting_until:
            return
        batch = max(1, rate.amount // _BATCHES_PER_WINDOW)
        try:
            self._pay(rate, account, batch)
        except StoreUnavailable:
            self._resting_until = time.monotonic() + _REST_SECONDS
        if batch > 1:
            with self._lock:
                self._prepaid[account] += batch - 1

    def hold(self, client: str) -> Callable[[], None]:
        """Takes a place for a stream or a long poll, and gives the function that frees it."""
        with self._lock:
            if self._rates and self._held[client] >= self._most_held:
                raise limited(f"Keep at most {self._most_held} streams and waits open.", 15)
            if self._held_in_all >= self._most_in_all:
                raise limited("This node has all the viewers that it can hold. Try again.", 15)
            self._held[client] += 1
            self._held_in_all += 1

        def free() -> None:
            with self._lock:
                self._held_in_all -= 1
                self._held[client] -= 1
                if not self._held[client]:
                    del self._held[client]

        return free

    def hold_reply(self, client: str, size: int) -> Callable[[], None]:
        """Counts a reply that waits to be read, and gives the function to call once it is sent."""
        with self._lock:
            if self._rates and self._unsent[client] + size > MOST_UNSENT_BYTES:
                raise limited("Read the long replies that you have asked for, then ask again.", 5)
            self._unsent[client] += size

        def free() -> None:
            with self._lock:
                self._unsent[client] -= size
                if not self._unsent[client]:
                    del self._unsent[client]

        return free

    def _pay(self, rate: RateLimitItem, account: tuple[str, str], cost: int) -> None:
        with self._link as redis:
            if self._limiter is None:
                storage = RedisStorage("redis://", redis.connection_pool, key_prefix="greed:rate")
                self._limiter = FixedWindowRateLimiter(storage)
            if self._limiter.hit(rate, *account, cost=cost):
                return
            reset = self._limiter.get_window_stats(rate, *account).reset_time
        # A second more, since Redis rounds the time that is left, down as well as up.
        seconds = min(rate.get_expiry(), max(0, math.ceil(reset - time.time())) + 1)
        raise limited(f"The limit on {account[0]} is {rate}. Wait {seconds} s.", seconds)


def limited(detail: str, seconds: int) -> Problem:
    return Problem("rate_limited", detail, headers={"Retry-After": str(seconds)})
