"""Takes jobs from the RQ queues and runs them."""

import logging
import signal
import socket
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from redis import Redis
from rq import Queue, SimpleWorker, Worker
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.suspension import WORKERS_SUSPENDED, is_suspended
from rq.worker import BaseWorker

from greed.games.jobs import TURNS
from greed.redis_link.errors import FAILURES, StoreError, StoreUnavailable, translated
from greed.redis_link.retry import repeat
from greed.wiring import Service
from greed_workers.jobs import current_service

_HEARTBEAT_SECONDS = 5.0
_ALIVE_WITHIN = timedelta(seconds=15)
_RESTART_SECONDS = 0.25


class GameWorker(SimpleWorker):
    """RQ's worker, set up for short jobs. It does not fork, which costs more than an AI's turn."""

    log_result_lifespan = False
    exponential_backoff_factor = 1.0  # Reconnect every second. RQ would wait for up to a minute.

    def __init__(self, queues: Sequence[str], redis: Redis) -> None:
        self.told_to_stop = False
        self._next_heartbeat = 0.0
        super().__init__(queues, connection=redis, serializer=JSONSerializer, worker_ttl=20)

    @property
    def dequeue_timeout(self) -> int:
        """Block only briefly, so that the socket timeout can be short and find a dead server."""
        return 2

    @property
    def connection_timeout(self) -> int:
        return self.dequeue_timeout + 2

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        """Send a heartbeat only every few seconds, because each write costs an fsync.

        Stop if Redis fails, or has lost this worker's record, so that a new worker registers.
        """
        if pipeline is not None:
            super().heartbeat(timeout, pipeline)
        elif time.monotonic() >= self._next_heartbeat:
            self._next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS
            try:
                with self.connection.pipeline(transaction=False) as batch:
                    super().heartbeat(timeout, batch)
                    batch.hexists(self.key, "hostname")
                    registered = batch.execute()[-1]
            except FAILURES:
                raise StopRequested from None
            if not registered:
                raise StopRequested

    def execute_job(self, job: Job, queue: Queue) -> None:
        # RQ checks only between jobs, so an idle worker would run one more after `rq suspend`.
        if is_suspended(self.connection):
            self.check_for_suspension(burst=False)
        super().execute_job(job, queue)

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """Log a failed job, unless an outage cut it short. The sweeper queues that one again."""
        error = translated(exc_info[1]) if isinstance(exc_info[1], FAILURES) else exc_info[1]
        if not isinstance(error, StoreUnavailable):
            super().handle_exception(job, *exc_info)

    def subscribe(self) -> None:
        """Do not listen for RQ's remote commands, which takes a connection. Signals stop us."""

    def handle_warm_shutdown_request(self) -> None:
        self.told_to_stop = True


def work_until_stopped(name: str, service: Service, queues: Sequence[str]) -> None:
    """Run jobs until SIGTERM or SIGINT. After a failure, wait for Redis and start a new worker."""

    def start_worker() -> float | None:
        repeat(name, service.jobs.check_writable)
        return None if work(service, queues) else _RESTART_SECONDS

    repeat(name, start_worker)


def work(service: Service, queues: Sequence[str], burst: bool = False) -> bool:
    """Run one RQ worker, which needs the main thread, and return whether a signal stopped it.

    It also stops when Redis fails and, with `burst`, when the queues are empty.
    """
    current_service.set(service)
    logging.getLogger("rq.worker").addFilter(_is_not_an_outage)
    redis = service.queue_link.connect()  # A new client, because RQ changes its timeouts.
    assert isinstance(redis, Redis)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    worker = None
    try:
        worker = GameWorker(queues, redis)
        worker.work(burst=burst)
    except StopRequested:  # The signal came while RQ was outside its loop.
        return True
    except FAILURES as failure:
        if isinstance(error := translated(failure), StoreError):
            raise error from failure
    finally:
        redis.close()
        for number, handler in handlers.items():  # RQ leaves its own in place.
            signal.signal(number, handler)
    return worker is not None and worker.told_to_stop


def live_workers(service: Service) -> list[BaseWorker]:
    """Return the workers that play AI turns and have sent a heartbeat lately."""
    with service.queue_link as redis:
        workers = Worker.all(queue=Queue(TURNS, redis))
    since = datetime.now(UTC) - _ALIVE_WITHIN
    return [worker for worker in workers if (worker.last_heartbeat or since) > since]


def is_working_on_this_host(service: Service) -> bool:
    return any(worker.hostname == socket.gethostname() for worker in live_workers(service))


def are_suspended(service: Service) -> bool:
    with service.queue_link as redis:  # A full Redis refuses the transaction in `is_suspended`.
        return bool(redis.exists(WORKERS_SUSPENDED))


def _is_not_an_outage(record: logging.LogRecord) -> bool:
    """Drop RQ's log line for each failed connection or write. `repeat` logs an outage once."""
    causes = [*(record.args or ()), *(record.exc_info or ())]
    failures = [cause for cause in causes if isinstance(cause, FAILURES)]
    return not any(isinstance(translated(failure), StoreUnavailable) for failure in failures)
