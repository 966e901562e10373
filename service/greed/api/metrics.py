"""Prometheus metrics, added up over a node's processes."""

import os
from collections.abc import Iterator, Mapping
from functools import cache

from prometheus_client import CollectorRegistry, Gauge, Histogram, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from greed.eventstore.projections.dead_letters import DeadLetters
from greed.games.aggregate import TIMERS
from greed.games.jobs import QUEUES
from greed.games.projections.totals import started_and_finished
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.wiring import Service

_MAX_LISTED_IDS = 20
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 35)


class Metrics:
    def __init__(self, service: Service) -> None:
        self._registry = CollectorRegistry()
        self._store_collector = _StoreCollector(service)
        latency = Histogram(
            "greed_request_seconds",
            "Time from a request to the start of its reply.",
            ["operation", "status"],
            buckets=_BUCKETS,
            registry=self._registry,
        )
        self.latency = cache(latency.labels)
        self.viewers = Gauge(
            "greed_viewers",
            "Open event streams and long polls.",
            multiprocess_mode="livesum",
            registry=self._registry,
        )

    def exposition(self) -> bytes:
        """Return all metrics in Prometheus's text format."""
        registry = CollectorRegistry()
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            MultiProcessCollector(registry)
        else:
            registry.register(self._registry)
        registry.register(self._store_collector)
        return generate_latest(registry)


class _StoreCollector(Collector):
    """Reads its metrics from Redis at each scrape, so every node reports the same figures."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        up = 1
        try:
            yield from self._read()
        except (StoreUnavailable, StoreError):
            up = 0
        yield GaugeMetricFamily("greed_store_up", "Whether Redis answered this scrape.", up)

    def _read(self) -> Iterator[Metric]:
        service = self._service
        started, finished = started_and_finished(service.games_link)
        yield CounterMetricFamily("greed_games_started_total", "Games that have started.", started)
        yield CounterMetricFamily(
            "greed_games_finished_total", "Games that have started and then finished.", finished
        )
        overdue = TIMERS.count_overdue(service.games_link, service.clock())
        yield GaugeMetricFamily(
            "greed_overdue_turns", "Games whose AI turn or timeout is overdue.", overdue
        )
        depths = {name: service.jobs.depth(name) for name in QUEUES}
        yield _labelled_gauge("queue", "greed_queue_depth", "Jobs waiting.", depths)
        yield GaugeMetricFamily(
            "greed_outbox_entries",
            "Appends that some projection has not processed yet.",
            service.outbox.length(),
        )
        yield _labelled_gauge(
            "projection",
            "greed_projection_lag_seconds",
            "The age of the oldest append that the projection has not processed yet.",
            service.outbox.lag_seconds(),
        )
        yield _labelled_gauge(
            "projection",
            "greed_projection_dead_letters",
            "Appends that the projection failed to process.",
            DeadLetters(service.outbox).counts(),
        )
        webhooks = service.webhooks.totals()
        yield GaugeMetricFamily(
            "greed_webhook_backlog", "Notices that webhooks have yet to deliver.", webhooks.backlog
        )
        yield GaugeMetricFamily(
            "greed_webhooks_failing", "Webhooks that are being retried.", webhooks.failing
        )
        yield CounterMetricFamily(
            "greed_webhook_failures_total",
            "Attempts to deliver a notice that failed.",
            webhooks.failures,
        )
        for kind, ids in service.unreadable().items():
            yield GaugeMetricFamily(
                f"greed_unreadable_{kind}s", f"The {kind}s that are damaged, or too new.", len(ids)
            )
            named = dict.fromkeys(ids[:_MAX_LISTED_IDS], 1)
            yield _labelled_gauge(
                kind, f"greed_unreadable_{kind}", f"1 for each unreadable {kind}, by id.", named
            )


def _labelled_gauge(
    label: str, name: str, meaning: str, values: Mapping[str, float]
) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for each, value in values.items():
        gauge.add_metric([each], value)
    return gauge
