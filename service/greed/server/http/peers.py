"""The connections that each client has open to one process."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from greed.settings import Settings

Connection = TypeVar("Connection", bound=Hashable)

_BESIDE_STREAMS = 100


class Peers(Generic[Connection]):
    """Behind a proxy every connection is the proxy's, so then no client is limited here."""

    def __init__(self, settings: Settings) -> None:
        limited = settings.rates and not settings.trusted_proxies
        self._most = settings.streams_per_client + _BESIDE_STREAMS if limited else None
        self._open: dict[str, dict[Connection, None]] = {}

    def of(self, client: str) -> Iterable[Connection]:
        """Oldest first."""
        return self._open.get(client, ())

    def is_full(self, client: str) -> bool:
        return self._most is not None and len(self._open.get(client, ())) >= self._most

    def add(self, client: str, connection: Connection) -> None:
        self._open.setdefault(client, {})[connection] = None

    def remove(self, client: str, connection: Connection) -> None:
        del self._open[client][connection]
        if not self._open[client]:
            del self._open[client]
