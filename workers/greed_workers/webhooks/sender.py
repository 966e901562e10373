"""Sends the notices of the webhooks whose timers are due.

Each account's notices go one at a time, from a task of its own on one event loop. So a receiver
that hangs holds a socket, but no thread and no Redis connection, and it delays nobody else.
"""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from secrets import token_hex

import structlog

from greed.accounts.webhooks.message import signed_message
from greed.accounts.webhooks.store import DUE, LEASE_MS, Delivery, Failure
from greed.accounts.webhooks.urls import allowed_url
from greed.redis_link.errors import StoreUnavailable
from greed.rules.refusals import InvalidRequest
from greed.support.open_files import allow_connections, connections_allowed
from greed.wiring import Service
from greed_workers.webhooks.post import post

TIMEOUT_SECONDS = LEASE_MS / 1000 - 5

_MAX_IN_FLIGHT = 5000
_LOOKUP_THREADS = 200  # Looking up a host name blocks a thread. They start only when needed.
_SWEEP_SECONDS, _LONGEST_SLEEP_SECONDS = 0.5, 60.0
_SWEEP_EACH_PARTITION = 5
_OUTAGE_SECONDS = 0.25

_log = structlog.get_logger()


class WebhookSender:
    """`run` and `sweep` are duties, each for a thread of its own. Any thread may call `wake`."""

    def __init__(self, service: Service, timeout: float = TIMEOUT_SECONDS) -> None:
        self._service = service
        self._timeout = timeout
        allow_connections(_MAX_IN_FLIGHT)
        self._sockets = asyncio.Semaphore(connections_allowed(_MAX_IN_FLIGHT))
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(ThreadPoolExecutor(_LOOKUP_THREADS))
        self._closed = asyncio.Event()
        self._timers_changed = threading.Event()
        self._sleep = _SWEEP_SECONDS

    def run(self) -> None:
        """Run the event loop until `close`. A notice in flight then waits for its lease to end."""
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._closed.wait())

    def wake(self, account: bytes) -> None:
        """Take a message from the webhooks' channel. An empty one means that some were missed."""
        if account:
            self._start(account.decode())
        self._timers_changed.set()

    def sweep(self) -> float:
        """Start what is overdue, which is a retry or the work of a dead worker.

        Then sleep until the next timer is nearly due, or a timer changes. The caller adds the pause
        that this returns. Every new timer is announced, so the sleeps grow while all is quiet.
        """
        self._timers_changed.clear()
        link, sleep = self._service.games_link, self._sleep
        if (earliest := DUE.earliest(link)) is not None:
            now = self._service.clock()
            sleep = min(sleep, (earliest - now) / 1000 - _SWEEP_SECONDS)
            if earliest <= now:
                for account in chain.from_iterable(DUE.overdue(link, now, _SWEEP_EACH_PARTITION)):
                    self._start(account)
        if self._timers_changed.wait(max(sleep, 0)):
            self._sleep = _SWEEP_SECONDS
        else:
            self._sleep = min(4 * self._sleep, _LONGEST_SLEEP_SECONDS)
        return _SWEEP_SECONDS

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closed.set)
        self._timers_changed.set()

    def _start(self, account: str) -> None:
        if not self._closed.is_set():
            asyncio.run_coroutine_threadsafe(self._send_all(account), self._loop)

    async def _send_all(self, account: str) -> None:
        """Send an account's notices until none is left or one fails.

        The calls to Redis block the loop. They are short, and this way all the webhooks together
        use one of the connections that the duties share.
        """
        webhooks, holder = self._service.webhooks, token_hex(8)
        delivery = None
        while True:
            try:
                async with self._sockets:
                    if not (delivery := webhooks.take(account, holder)):
                        return
                    failure = await self._send(delivery)
                webhooks.record(delivery, failure)
            except StoreUnavailable:
                if delivery is None:  # We hold no lease, so the timer is due for the next sweep.
                    return
                await asyncio.sleep(_OUTAGE_SECONDS)
                continue
            except Exception:  # The timer is still set, so a sweep tries again.
                _log.exception("webhook could not be sent", account=account)
                return
            if failure:
                _log.info("webhook failed", account=account, cause=failure.reason)
                self._timers_changed.set()
                return

    async def _send(self, delivery: Delivery) -> Failure | None:
        try:
            url = allowed_url(delivery.url, self._service.webhook_hosts)
        except InvalidRequest as refusal:
            return Failure(f"The URL is not allowed. {refusal.detail}")
        return await post(url, *signed_message(delivery, self._service.clock()), self._timeout)
