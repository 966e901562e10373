"""What one worker process runs: AI turns, reviews, the sweeper and retention, each in a thread.

Reviews have their own thread so that a long one never keeps a table waiting.
"""

import socket
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import structlog
from rq import Queue, Worker

from greed.games.service import Service
from greed.redis_link.errors import FAILURES, StoreUnavailable
from greed.storage.jobs import REVIEWS, TURNS, UNATTENDED
from greed_workers.worker import work

PAUSE_SECONDS = 0.5
_STOP_SECONDS = 5.0
_LATELY = timedelta(seconds=15)

_log = structlog.get_logger()


class Crew:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._stopping = threading.Event()
        self._waiting: set[str] = set()
        duties: dict[str, Callable[[], None]] = {
            "turns": lambda: self._work("turns", TURNS, UNATTENDED),
            "reviews": lambda: self._work("reviews", REVIEWS),
            "sweeper": self._sweep,
            "retention": self._clear_out,
        }
        self._threads = [
            threading.Thread(target=self._keep_at, args=(name, duty), name=name, daemon=True)
            for name, duty in duties.items()
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Lets the jobs under way finish. One that takes too long is dropped, and redone later."""
        self._stopping.set()
        until = time.monotonic() + _STOP_SECONDS
        for thread in self._threads:
            thread.join(max(0.0, until - time.monotonic()))

    def _work(self, name: str, *queues: str) -> None:
        work(self._service, queues, self._stopping, alive=lambda: self._carry_on(name))

    def _sweep(self) -> None:
        # A claim that cannot be queued would only lengthen the game's lease, up to a minute.
        if "turns" not in self._waiting:
            self._service.house.sweep()
            self._carry_on("sweeper")

    def _clear_out(self) -> None:
        """Apart from the sweeper, so that it can still make room in a Redis that is full."""
        while self._service.house.clear_out() and not self._stopping.wait(0.05):
            pass
        self._carry_on("retention")

    def _keep_at(self, name: str, duty: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            try:
                duty()
            except (StoreUnavailable, *FAILURES) as error:
                if name not in self._waiting:
                    cause = repr(error.__cause__ or error)
                    _log.warning("waiting for Redis", duty=name, cause=cause)
                self._waiting.add(name)
            except Exception:
                _log.exception("duty failed; starting it again", duty=name)
            self._stopping.wait(PAUSE_SECONDS)

    def _carry_on(self, name: str) -> None:
        if name in self._waiting:
            self._waiting.remove(name)
            _log.info("Redis is back", duty=name)


def at_work_on_this_host(service: Service) -> bool:
    with service.queue_link as redis:
        workers = Worker.all(queue=Queue(TURNS, redis))
    since = datetime.now(UTC) - _LATELY
    return any(
        worker.hostname == socket.gethostname() and (worker.last_heartbeat or since) > since
        for worker in workers
    )
