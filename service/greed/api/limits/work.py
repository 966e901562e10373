"""The `work` limit, which gives each client a share of a process's CPU time.

Counting requests is not enough for routes whose cost varies, such as a replay. Two things keep
such requests from slowing other clients. `WorkLimiter` makes a client wait after it has used more
than its share. `run_in_thread` lets other requests run during one long computation.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TypeVar, cast
from weakref import WeakValueDictionary

import greenlet
from gevent.monkey import is_module_patched
from gevent.threadpool import ThreadPool
from limits import RateLimitItem

from greed.api.limits.rates import too_many_requests

T = TypeVar("T")

MAX_WAIT_SECONDS = 10.0

_FREE_CPU_SECONDS = 0.001  # An ordinary request costs this much, and the rate limits cover it.
_BURST_SECONDS = 4.0  # A client may use its share of this much time in advance.
_SLOTS_PER_CORE = 40
_SWITCH_INTERVAL_SECONDS = 0.0001


@dataclass
class CpuMeter:
    seconds: float = 0.0


_meters: dict[greenlet.greenlet, CpuMeter] = {}


@contextmanager
def measure_cpu() -> Iterator[CpuMeter]:
    """Measure the CPU time of the current greenlet. Read `seconds` after the block has ended.

    Under gevent all requests share one thread, so the thread's clock alone would also count what
    the other requests did while this one waited for Redis.
    """
    greenlet.settrace(_on_greenlet_switch)
    meter = _meters[greenlet.getcurrent()] = CpuMeter(-time.thread_time())
    try:
        yield meter
    finally:
        meter.seconds += time.thread_time()
        del _meters[greenlet.getcurrent()]
        if not _meters:
            greenlet.settrace(None)


def _on_greenlet_switch(_event: str, pair: tuple[greenlet.greenlet, greenlet.greenlet]) -> None:
    if pausing := _meters.get(pair[0]):
        pausing.seconds += time.thread_time()
    if resuming := _meters.get(pair[1]):
        resuming.seconds -= time.thread_time()


class WorkLimiter:
    """Slows a client down to its share, and refuses it only if it would have to wait long."""

    def __init__(
        self,
        rate: RateLimitItem | None,
        measure: Callable[[], AbstractContextManager[CpuMeter]] = measure_cpu,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        """`rate` counts milliseconds of CPU time. `None` turns the limit off."""
        self._share = rate.amount / 1000 / rate.get_expiry() if rate else 0.0
        self._slot_count = max(2, round(self._share * _SLOTS_PER_CORE))
        self._measure, self._clock, self._sleep = measure, clock, sleep
        self._lock = threading.Lock()
        self._slots: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._in_debt_until: dict[str, float] = {}
        self._next_cleanup = 0.0

    @contextmanager
    def charging(self, client: str) -> Iterator[None]:
        """Wait until the client's earlier work is paid for, then charge it for the block."""
        if not self._share:
            yield
            return
        with self._slot(client):
            wait = self._in_debt_until.get(client, 0) - self._clock() - _BURST_SECONDS
            if wait > MAX_WAIT_SECONDS:
                raise too_many_requests("Your requests have used too much CPU time.", wait)
            if wait > 0:
                self._sleep(wait)
            try:
                with self._measure() as meter:
                    yield
            finally:
                self._add_debt(client, max(0.0, meter.seconds - _FREE_CPU_SECONDS) / self._share)

    @contextmanager
    def _slot(self, client: str) -> Iterator[None]:
        """Let a client run only a few blocks at once, since their cost is known only afterwards."""
        with self._lock:
            slots = self._slots.setdefault(client, threading.Semaphore(self._slot_count))
        if not slots.acquire(timeout=MAX_WAIT_SECONDS):
            raise too_many_requests("Too many of your costly requests are running.", 5)
        try:
            yield
        finally:
            slots.release()

    def _add_debt(self, client: str, seconds: float) -> None:
        with self._lock:
            if (now := self._clock()) > self._next_cleanup:
                self._next_cleanup = now + 60
                self._in_debt_until = {c: t for c, t in self._in_debt_until.items() if t > now}
            self._in_debt_until[client] = max(self._in_debt_until.get(client, 0), now) + seconds


def run_in_thread(compute: Callable[[], T]) -> T:
    """Return the result of a long computation, and let other requests run in the meantime.

    gevent switches between requests only when one of them waits, but Python also switches between
    real threads. `compute` may not use Redis or Flask's `request`, which belong to the main thread.
    """
    if not is_module_patched("socket"):  # Without gevent, each request has a thread already.
        return compute()
    outcome, cpu_seconds = _thread().apply(_timed, (compute,))
    if meter := _meters.get(greenlet.getcurrent()):
        meter.seconds += cpu_seconds
    if isinstance(outcome, Exception):
        raise outcome
    return cast("T", outcome)


def _timed(compute: Callable[[], T]) -> tuple[T | Exception, float]:
    """Return an exception instead of raising it, because gevent would print its traceback."""
    start = time.thread_time()
    try:
        return compute(), time.thread_time() - start
    except Exception as error:
        return error, time.thread_time() - start


@cache
def _thread() -> ThreadPool:
    """Return a pool of one thread, so that only one large log is in memory as objects."""
    # After each system call, the main thread waits this long for the GIL. The default is 5 ms.
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
    return ThreadPool(1)
