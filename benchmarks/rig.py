"""Starts the servers that the benchmarks measure, and compares their figures."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from socket import create_server
from typing import TypeVar

import psutil

from greed.games.aggregate import GameStore
from greed.redis_link.urls import link_to
from greed.settings import DEFAULT_RATES
from greed.wiring import Service, offline_service
from tests.faults.fleet import worker_processes
from tests.faults.stores import wait_for_replica
from tests.support.processes import DURABLE, ROOT, RedisServer, Server, environment, eventually

T = TypeVar("T")

# Rate limits stay on and cost what they do by default, but are too high to be reached.
RATES = f"requests={DEFAULT_RATES['requests'].replace('minute', 'second')},create=1000000/minute"


@dataclass
class Rig:
    port: int
    redis: RedisServer
    process: psutil.Process
    service: Service | None = None  # The benchmark's own view of a store that has workers.

    def store(self) -> GameStore:
        return offline_service(link_to(self.redis.url)).store

    def settle(self) -> None:
        """Wait until the workers, if there are any, have brought every projection up to date."""
        if self.service:
            eventually(lambda: not self.service.outbox.length(), 600)

    def cpu(self) -> tuple[float, float, float]:
        """Return the CPU seconds used so far by the API, by the workers, and by Redis."""
        workers = sum(map(cpu_seconds, self.workers()))
        redis = cpu_seconds(psutil.Process(self.redis.process.pid))
        return cpu_seconds(self.process) - workers, workers, redis

    def workers(self) -> list[psutil.Process]:
        # Bare Flask has none, though gunicorn's fork looks like one.
        return worker_processes(self.process) if self.service else []


def cpu_seconds(root: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in [root, *root.children(recursive=True)])


@contextmanager
def scratch_redis(durable: bool) -> Iterator[RedisServer]:
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder, *(DURABLE if durable else ())) as redis,
    ):
        yield redis


@contextmanager
def greed_rig(
    durable: bool = False, workers: int = 0, rates: str = RATES, **settings: object
) -> Iterator[Rig]:
    """Run `greed serve` as it ships, logs and metrics included, on a Redis of its own."""
    with scratch_redis(durable) as redis:
        settings |= {"GREED_REDIS_URL": redis.url, "GREED_RATE_LIMIT": rates}
        settings.setdefault("GREED_DURABILITY", "strict" if durable else "relaxed")
        with Server(redis.folder, "--workers", workers, **settings) as server:
            rig = Rig(server.port, redis, psutil.Process(server.process.pid))
            if workers:
                rig.service = offline_service(link_to(redis.url))
                eventually(lambda: not rig.service.rebuilder.unbuilt(), 90)
            yield rig


@contextmanager
def replicated_rig(durability: str) -> Iterator[Rig]:
    """Run `greed serve` on a primary with one replica. Both write every change to disk."""
    with greed_rig(durable=True, GREED_DURABILITY=durability) as rig:
        primary = rig.redis
        primary.client.config_set("repl-diskless-sync-delay", 0)
        options = [*DURABLE, "--replicaof", "127.0.0.1", primary.port]
        with RedisServer(primary.folder / "replica", *options):
            wait_for_replica(primary)
            yield rig


@contextmanager
def bare_flask_rig() -> Iterator[Rig]:
    with ExitStack() as stack:
        redis = stack.enter_context(scratch_redis(durable=False))
        listener = stack.enter_context(create_server(("127.0.0.1", 0)))
        script = Path(__file__).with_name("bare_flask.py")
        process = subprocess.Popen(
            [sys.executable, script, str(listener.fileno()), redis.url],
            pass_fds=[listener.fileno()],
            env=environment(PROMETHEUS_MULTIPROC_DIR=redis.folder),
            cwd=ROOT,
        )
        stack.callback(process.wait)
        stack.callback(process.terminate)
        yield Rig(listener.getsockname()[1], redis, psutil.Process(process.pid))


def alternate(rounds: int, *measures: Callable[[], T]) -> list[list[T]]:
    """Run the measures in turn, after one round to warm up, and return each one's results."""
    results = [[measure() for measure in measures] for _ in range(rounds + 1)]
    return [list(column) for column in zip(*results[1:], strict=True)]


def ratio(figures: list[float], baselines: list[float]) -> str:
    """Format the median of the rounds' ratios, and their range."""
    each = [figure / baseline for figure, baseline in zip(figures, baselines, strict=True)]
    return f"{statistics.median(each):.2f}x ({min(each):.2f}-{max(each):.2f})"


def compared(times: list[float], baselines: list[float]) -> str:
    time, baseline = statistics.median(times), statistics.median(baselines)
    return f"{time:.2f} ms against {baseline:.2f} ms, {ratio(times, baselines)}"
