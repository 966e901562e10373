"""Counting and going through all the stored games, in memory that does not grow with the store."""

from collections.abc import Iterator
from math import inf

from greed.accounts.aggregate import ALL_ACCOUNTS
from greed.cli.rebuild import build_with_progress
from greed.eventstore.projections import time_index
from greed.eventstore.projections.time_index import Indexed
from greed.games.projections.by_time import ALL_GAMES, FINISHED
from greed.rules.state import Status
from greed.support.logs import notice
from greed.wiring import Service


class Catalogue:
    """Reads the indexes by time.

    An index is incomplete after an upgrade and during a rebuild. Each method then finishes building
    it, or waits for the process that is doing so.
    """

    def __init__(self, service: Service) -> None:
        self._link = service.games_link
        self._rebuilder = service.rebuilder

    def count_games(self, status: Status) -> int:
        return self._count(status)

    def count_accounts(self) -> int:
        return self._count(ALL_ACCOUNTS)

    def newest_first(self, status: Status | None) -> Iterator[Indexed]:
        """Yield the games by time of creation. The caller must still check each one's status."""
        # The index of finished games is in the order of finishing, so it is of no use here.
        index = ALL_GAMES if status in (None, "finished") else str(status)
        return self._entries(index, inf, -inf)

    def finished(self, since: float = -inf, until: float = inf) -> Iterator[Indexed]:
        """Yield the games that finished from `since` to `until`, in the order of finishing."""
        return self._entries(FINISHED.name, since, until) if since <= until else iter(())

    def _count(self, index: str) -> int:
        self._build_if_needed(index)
        return time_index.count(self._link, index)

    def _entries(self, index: str, start: float, end: float) -> Iterator[Indexed]:
        while True:
            entries, following = time_index.next_page(self._link, index, start, end)
            if self._build_if_needed(index):
                continue  # The page may have had gaps.
            yield from entries
            if following is None:
                return
            start = following

    def _build_if_needed(self, index: str) -> bool:
        """Wait until the index is built, and return whether there was any need to."""
        if index not in self._rebuilder.unbuilt():
            return False
        notice("Indexing the stored games first.")
        build_with_progress(self._rebuilder.build)
        return True
