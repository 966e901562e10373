"""Decides which client a request comes from, and gives a route that client's limits."""

import ipaddress
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache

from flask import current_app, request
from prometheus_client import Gauge

from greed.api.limits.rates import RateLimiter
from greed.api.limits.streams import StreamLimiter
from greed.api.limits.work import WorkLimiter
from greed.redis_link.link import RedisLink
from greed.settings import TRUSTED_FACTOR, Settings


@dataclass(slots=True)
class ClientLimits:
    """One client's limits. A stream can keep this object after its request has ended.

    Each method raises a 429 problem if the client is over the limit.
    """

    client: str
    rates: RateLimiter
    work: WorkLimiter
    streams: StreamLimiter
    max_streams: int | None

    def charge(self, limit_name: str, to: str | None = None) -> None:
        """Count one request against a rate limit: the client's, or that of the name in `to`."""
        self.rates.charge(limit_name, to or self.client)

    def costly_work(self, allowance: str = "") -> AbstractContextManager[None]:
        """Charge the block's CPU time to the client's `work` limit.

        Each named `allowance` is counted apart from the rest of the client's work.
        Do not long-poll inside the block, because a client may run only a few of them at once.
        """
        return self.work.charging(self.client + allowance)

    def open_stream(self) -> Callable[[], None]:
        """Count an open stream, and return the function to call when it has closed."""
        return self.streams.open(self.client, self.max_streams)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Count a long poll as an open stream until the block ends."""
        close = self.open_stream()
        try:
            yield
        finally:
            close()


class Limits:
    """The limits of all clients in one process."""

    def __init__(self, settings: Settings, link: RedisLink, viewers: Gauge) -> None:
        self._rates = RateLimiter(link, settings.rates)
        self._work = WorkLimiter(settings.rates.get("work"))
        self._trusted_rates = RateLimiter(link, settings.trusted_rates)
        self._trusted_work = WorkLimiter(settings.trusted_rates.get("work"))
        self._streams = StreamLimiter(viewers)
        self._max_streams = settings.streams_per_client if settings.rates else None

    def of_address(self, address: str) -> ClientLimits:
        client = client_at(address)
        return ClientLimits(client, self._rates, self._work, self._streams, self._max_streams)

    def of_trusted_account(self, account: str) -> ClientLimits:
        max_streams = self._max_streams and self._max_streams * TRUSTED_FACTOR
        return ClientLimits(
            account, self._trusted_rates, self._trusted_work, self._streams, max_streams
        )


def client_limits() -> ClientLimits:
    """Return the limits of the current request's client: a trusted account, or else an address."""
    limits: Limits = current_app.extensions["greed.limits"]
    environ = request.environ
    if account := environ.get("greed.trusted_account"):
        return limits.of_trusted_account(account)
    return limits.of_address(environ.get("REMOTE_ADDR", ""))


@lru_cache(maxsize=4096)
def client_at(address: str) -> str:
    """Return the name of the client at an IP address.

    A whole IPv6 /64 counts as one client, because one subscriber commonly has all of it.
    """
    if address.startswith("[") or address.count(":") == 1:  # Some proxies add the port.
        address = address.rpartition(":")[0].strip("[]")
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))
