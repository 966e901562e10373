"""An RQ worker that runs jobs in its own thread, without forking."""

import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from redis import Redis
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty
from rq.worker import WorkerStatus

from greed.games.service import Service
from greed.redis_link.errors import FAILURES, StoreUnavailable
from greed_workers.jobs import current_service


class ThreadWorker(SimpleWorker):
    death_penalty_class = TimerDeathPenalty
    log_result_lifespan = False

    def __init__(self, queues: Sequence[str], redis: Redis) -> None:
        # The short lifetime also gives a short socket timeout, which finds a dead server sooner.
        super().__init__(queues, connection=redis, serializer=JSONSerializer, worker_ttl=16)

    @property
    def connection_timeout(self) -> int:
        return self.dequeue_timeout + 2

    def take_jobs(self, stopping: threading.Event, burst: bool, alive: Callable[[], None]) -> None:
        """In place of `work`, which hides an outage from its caller and logs each retry."""
        self.register_birth()  # type: ignore[no-untyped-call]
        next_beat = 0.0
        try:
            while not stopping.is_set():
                # Not after every job, as RQ has it: each write here waits for the disk.
                if time.monotonic() >= next_beat:
                    self._show_life()
                    alive()
                    next_beat = time.monotonic() + self.dequeue_timeout
                if found := self._next_job(None if burst else self.dequeue_timeout):
                    job, queue = found
                    self.perform_job(job, queue, self.prepare_execution(job))
                elif burst:
                    return
        finally:
            with contextlib.suppress(*FAILURES):
                self.register_death()  # type: ignore[no-untyped-call]

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """A job that an outage has cut short is no news: the sweeper reports it, and redoes it."""
        if not isinstance(exc_info[1], (StoreUnavailable, *FAILURES)):
            super().handle_exception(job, *exc_info)

    def _next_job(self, seconds: int | None) -> tuple[Job, Queue] | None:
        try:
            return Queue.dequeue_any(
                self.queues,
                seconds,
                connection=self.connection,
                serializer=self.serializer,
                death_penalty_class=self.death_penalty_class,
            )
        except DequeueTimeout:
            return None

    def _show_life(self) -> None:
        # A queue may come back empty, and `greed worker --check` looks for this worker there.
        if not self.connection.hexists(self.key, "hostname"):
            self.connection.delete(self.key)
            self.register_birth()  # type: ignore[no-untyped-call]
        with self.connection.pipeline(transaction=False) as batch:
            self.heartbeat(pipeline=batch)
            self.set_state(WorkerStatus.IDLE, batch)
            batch.execute()
        if self.should_run_maintenance_tasks:
            self.run_maintenance_tasks()  # type: ignore[no-untyped-call]


def work(
    service: Service,
    queues: Sequence[str],
    stopping: threading.Event,
    burst: bool = False,
    alive: Callable[[], None] = lambda: None,
) -> None:
    """Returns on `stopping`, or with `burst` once the queues are empty. Raises what Redis raises.

    Earlier queues go first. Calls `alive` about once a second, while Redis takes writes.
    """
    current_service.set(service)
    # A client of its own, since RQ changes the timeouts of the one that it is given.
    redis = service.queue_link.connect()
    assert isinstance(redis, Redis)
    try:
        ThreadWorker(queues, redis).take_jobs(stopping, burst, alive)
    finally:
        redis.connection_pool.disconnect()
