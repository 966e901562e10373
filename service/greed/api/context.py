"""What the routes of one app share."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial

from flask import Response, current_app

from greed.api.connection import SEND_BUFFER_BYTES
from greed.api.limits.clients import current_client, trusted_account
from greed.api.limits.shares import Shares
from greed.api.limits.throttle import Throttle
from greed.api.metrics import Metrics
from greed.wiring import Service


@dataclass(frozen=True)
class AppContext:
    service: Service
    throttle: Throttle
    shares: Shares
    trusted_throttle: Throttle
    trusted_shares: Shares
    metrics: Metrics

    def charge(self, tier: str, to: str | None = None) -> None:
        """`to` stands in for the client, in a limit that counts something else."""
        throttle = self.trusted_throttle if trusted_account() else self.throttle
        throttle.charge(tier, to or current_client())

    def costly_work(self) -> AbstractContextManager[None]:
        """For work whose cost varies: it comes out of the client's share. It must not long-poll."""
        return self.share()()

    def share(self, kind: str = "") -> Callable[[], AbstractContextManager[None]]:
        """The client's, to spend even after the request. A `kind` of work has one of its own."""
        shares = self.trusted_shares if trusted_account() else self.shares
        return partial(shares.spending, f"{current_client()} {kind}")

    def held_until_sent(self, reply: Response) -> Response:
        """For a reply that may be too long for the socket's buffer, and so stay in memory."""
        if (size := reply.content_length or 0) > 2 * SEND_BUFFER_BYTES:
            reply.call_on_close(self.throttle.hold_reply(current_client(), size))
        return reply

    def admit_viewer(self) -> Callable[[], None]:
        """Gives the function to call when the viewer has gone."""
        free = self.throttle.hold(current_client())
        self.metrics.viewers.inc()

        def leave() -> None:
            self.metrics.viewers.dec()
            free()

        return leave

    @contextmanager
    def waiting(self) -> Iterator[None]:
        leave = self.admit_viewer()
        try:
            yield
        finally:
            leave()


def context() -> AppContext:
    found: AppContext = current_app.extensions["greed"]
    return found


def service() -> Service:
    return context().service
