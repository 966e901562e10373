"""Prometheus metrics, added up over a node's processes."""

import os
from collections.abc import Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from greed.games.service import Service
from greed.redis_link.errors import StoreUnavailable
from greed.storage.jobs import QUEUES

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 35)


class Metrics:
    def __init__(self, service: Service) -> None:
        self._own = CollectorRegistry()
        self._of_store = _StoreCollector(service)
        latency = Histogram(
            "greed_request_seconds",
            "Time from a request to the start of its reply.",
            ["operation", "status"],
            buckets=_BUCKETS,
            registry=self._own,
        )
        self.latency = cache(latency.labels)
        self.viewers = Gauge(
            "greed_viewers",
            "Open event streams and long polls.",
            multiprocess_mode="livesum",
            registry=self._own,
        )

    def exposition(self) -> bytes:
        registry = CollectorRegistry()
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            MultiProcessCollector(registry)
        else:
            registry.register(self._own)
        registry.register(self._of_store)
        return generate_latest(registry)


class _StoreCollector(Collector):
    """Read from Redis at each scrape, so every node reports the same figures."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[GaugeMetricFamily]:
        service, up = self._service, 1
        try:
            overdue = service.schedule.count_overdue(service.clock())
            yield GaugeMetricFamily(
                "greed_overdue_turns", "Games that the server owes an action.", overdue
            )
            depth = GaugeMetricFamily("greed_queue_depth", "Jobs waiting.", labels=["queue"])
            for name in QUEUES:
                depth.add_metric([name], service.jobs.depth(name))
            yield depth
        except StoreUnavailable:
            up = 0
        yield GaugeMetricFamily("greed_store_up", "Whether Redis answered this scrape.", up)
