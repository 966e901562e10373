"""What the routes of one app share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from flask import current_app

from greed.api.clients import current_client
from greed.api.metrics import Metrics
from greed.api.throttle import Throttle
from greed.service import Service


@dataclass(frozen=True)
class AppContext:
    service: Service
    throttle: Throttle
    metrics: Metrics

    def charge(self, tier: str) -> None:
        self.throttle.charge(tier, current_client())

    def admit_viewer(self) -> Callable[[], None]:
        """Gives the function to call when the viewer has gone."""
        free = self.throttle.hold(current_client())
        self.metrics.viewers.inc()

        def leave() -> None:
            self.metrics.viewers.dec()
            free()

        return leave

    @contextmanager
    def waiting(self, seconds: float) -> Iterator[None]:
        leave = self.admit_viewer() if seconds else lambda: None
        try:
            yield
        finally:
            leave()


def context() -> AppContext:
    found: AppContext = current_app.extensions["greed"]
    return found


def service() -> Service:
    return context().service
