"""Prometheus metrics, added up over a node's processes."""

import os
from collections.abc import Iterator, Mapping
from functools import cache

from prometheus_client import CollectorRegistry, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from greed.games.aggregate import TIMERS
from greed.games.jobs import QUEUES
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.wiring import Service

_MOST_NAMED = 20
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
        up = 1
        try:
            yield from self._gauges()
        except (StoreUnavailable, StoreError):
            up = 0
        yield GaugeMetricFamily("greed_store_up", "Whether Redis answered this scrape.", up)

    def _gauges(self) -> Iterator[GaugeMetricFamily]:
        service = self._service
        overdue = TIMERS.count_overdue(service.games_link, service.clock())
        yield GaugeMetricFamily("greed_overdue_turns", "Games that are owed an action.", overdue)
        depths = {name: service.jobs.depth(name) for name in QUEUES}
        yield _by("queue", "greed_queue_depth", "Jobs waiting.", depths)
        yield GaugeMetricFamily(
            "greed_outbox_entries",
            "Appends that a projection has yet to see.",
            service.outbox.length(),
        )
        yield _by(
            "projection",
            "greed_projection_lag_seconds",
            "The age of the oldest append that the projection has yet to see.",
            service.outbox.lag_seconds(),
        )
        yield _by(
            "projection",
            "greed_projection_dead_letters",
            "Appends whose events the projection failed on, and set aside.",
            {each.projection.name: each.count_dead_letters() for each in service.projectors},
        )
        for store in (service.store, service.accounts.store):
            kind, ids = store.aggregate.name, sorted(store.log.unreadable.ids())
            yield GaugeMetricFamily(
                f"greed_unreadable_{kind}s", f"The {kind}s that are damaged, or too new.", len(ids)
            )
            named = dict.fromkeys(ids[:_MOST_NAMED], 1)
            yield _by(kind, f"greed_unreadable_{kind}", "Names one of them.", named)


def _by(label: str, name: str, meaning: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for each, value in values.items():
        gauge.add_metric([each], value)
    return gauge
