"""RQ's own worker and loop, set up for short jobs on a Redis that syncs every write."""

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
from rq.suspension import is_suspended

from greed.games.jobs import TURNS
from greed.redis_link.errors import FAILURES, StoreError, StoreUnavailable, translated
from greed.wiring import Service
from greed_workers.jobs import current_service

_LATELY = timedelta(seconds=15)
_HEARTBEAT_SECONDS = 1.0


class GameWorker(SimpleWorker):
    """It does not fork, since that costs more than an AI's turn.

    It stops when Redis fails, where RQ would back off for up to a minute, and is started afresh.
    """

    log_result_lifespan = False

    def __init__(self, queues: Sequence[str], redis: Redis) -> None:
        self.told_to_stop = False
        self._beat_at = 0.0
        # The short lifetime also gives a short socket timeout, which finds a dead server sooner.
        super().__init__(queues, connection=redis, serializer=JSONSerializer, worker_ttl=16)

    @property
    def connection_timeout(self) -> int:
        return self.dequeue_timeout + 2

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        """Once a second in one round trip, not thrice a job in three: each waits for the disk."""
        if pipeline is not None:
            super().heartbeat(timeout, pipeline)
        elif time.monotonic() >= self._beat_at:
            self._beat_at = time.monotonic() + _HEARTBEAT_SECONDS
            try:
                with self.connection.pipeline(transaction=False) as batch:
                    super().heartbeat(timeout, batch)
                    batch.hexists(self.key, "hostname")
                    registered = batch.execute()[-1]
            except FAILURES:
                raise StopRequested from None
            if not registered:  # The queue's Redis has come back empty.
                raise StopRequested

    def execute_job(self, job: Job, queue: Queue) -> None:
        # RQ looks only between jobs, so an idle worker would run one more after `rq suspend`.
        if is_suspended(self.connection):
            self.check_for_suspension(burst=False)
        super().execute_job(job, queue)

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """A job that an outage has cut short is no news: the sweeper reports it, and redoes it."""
        error = translated(exc_info[1]) if isinstance(exc_info[1], FAILURES) else exc_info[1]
        if not isinstance(error, StoreUnavailable):
            super().handle_exception(job, *exc_info)

    def unsubscribe(self) -> None:
        """RQ wakes its thread before it tells it to stop, and may then wait a minute for it."""
        if self.pubsub_thread:
            self.pubsub_thread.stop(timeout=0)
        super().unsubscribe()  # type: ignore[no-untyped-call]

    def set_shutdown_requested_date(self) -> None:
        """RQ writes it from its signal handler, which deadlocks if fakeredis is in mid-command."""

    def handle_warm_shutdown_request(self) -> None:
        self.told_to_stop = True


def work(service: Service, queues: Sequence[str], burst: bool = False) -> bool:
    """Serves the queues, earlier ones first, from the main thread. True if a signal ended it.

    Returns when Redis fails, too, and with `burst` once the queues are empty.
    """
    current_service.set(service)
    logging.getLogger("rq.worker").addFilter(_is_not_an_outage)
    # A client of its own, since RQ changes the timeouts of the one that it is given.
    redis = service.queue_link.connect()
    assert isinstance(redis, Redis)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        worker = GameWorker(queues, redis)
        worker.work(burst=burst)
        return worker.told_to_stop
    except FAILURES as failure:
        if isinstance(error := translated(failure), StoreError):
            raise error from failure
        return False
    except StopRequested:  # The signal came while RQ was outside its loop.
        return True
    finally:
        redis.close()
        for number, handler in handlers.items():  # RQ leaves its own in place.
            signal.signal(number, handler)


def at_work_on_this_host(service: Service) -> bool:
    with service.queue_link as redis:
        workers = Worker.all(queue=Queue(TURNS, redis))
    since = datetime.now(UTC) - _LATELY
    return any(
        worker.hostname == socket.gethostname() and (worker.last_heartbeat or since) > since
        for worker in workers
    )


def _is_not_an_outage(record: logging.LogRecord) -> bool:
    """RQ logs each failure of a connection or a write. `wait_for_queue` says it once."""
    causes = [*(record.args or ()), *(record.exc_info or ())]
    failures = [cause for cause in causes if isinstance(cause, FAILURES)]
    return not any(isinstance(translated(failure), StoreUnavailable) for failure in failures)
