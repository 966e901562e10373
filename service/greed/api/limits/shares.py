"""Each client's share of a process, for the work whose cost varies.

A client that has had more than its share is slowed, and is refused only if it would wait long.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from limits import RateLimitItem

from greed.api.limits.throttle import limited
from greed.cpu_time import Meter, metered

MOST_WAIT_SECONDS = 10.0

_FREE_SECONDS = 0.001  # The cost of an ordinary request, which the rate limits cover.
_CREDIT_SECONDS = 4.0  # How long a share can be saved up for.
_SLOTS_FOR_A_CORE = 40


@dataclass
class _Usage:
    slots: threading.Semaphore
    paid_until: float = 0.0
    requests: int = 0


class Shares:
    def __init__(
        self,
        rate: RateLimitItem | None,
        meter: Callable[[], AbstractContextManager[Meter]] = metered,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        """`rate` counts milliseconds of CPU."""
        self._share = rate.amount / 1000 / rate.get_expiry() if rate else 0.0
        self._slots = max(2, round(self._share * _SLOTS_FOR_A_CORE))
        self._meter, self._clock, self._sleep = meter, clock, sleep
        self._lock = threading.Lock()
        self._usage: dict[str, _Usage] = {}
        self._forget_at = 0.0

    @contextmanager
    def spending(self, client: str) -> Iterator[None]:
        """Waits until the client's earlier work is paid for, then charges it for this work."""
        if not self._share:
            with self._meter():
                yield
            return
        with self._slot(client) as usage:
            wait = usage.paid_until - self._clock() - _CREDIT_SECONDS
            if wait > MOST_WAIT_SECONDS:
                seconds = math.ceil(wait)
                raise limited(f"Your requests have cost too much work. Wait {seconds} s.", seconds)
            if wait > 0:
                self._sleep(wait)
            try:
                with self._meter() as meter:
                    yield
            finally:
                cost = max(0.0, meter.seconds - _FREE_SECONDS) / self._share
                with self._lock:
                    usage.paid_until = max(usage.paid_until, self._clock()) + cost

    @contextmanager
    def _slot(self, client: str) -> Iterator[_Usage]:
        """A cost is known only afterwards, so few pieces of work may be under way at once."""
        with self._lock:
            self._forget_the_idle()
            if (usage := self._usage.get(client)) is None:
                usage = self._usage[client] = _Usage(threading.Semaphore(self._slots))
            usage.requests += 1
        try:
            if not usage.slots.acquire(timeout=MOST_WAIT_SECONDS):
                raise limited("Too many of your costly requests are under way. Wait 5 s.", 5)
            try:
                yield usage
            finally:
                usage.slots.release()
        finally:
            with self._lock:
                usage.requests -= 1

    def _forget_the_idle(self) -> None:
        if (now := self._clock()) > self._forget_at:
            self._forget_at = now + 60
            self._usage = {c: u for c, u in self._usage.items() if u.requests or u.paid_until > now}
