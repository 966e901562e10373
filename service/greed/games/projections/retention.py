"""Removing the finished games that are older than the operator wants to keep."""

import contextlib
from collections.abc import Callable

from greed.eventstore import Clock, Maintenance, Outbox, UnreadableStream
from greed.eventstore.keys import partition_key, read_partitions
from greed.eventstore.projections.timers import stream_ids_in
from greed.games.aggregate import FINISHED, GameStore
from greed.rules.state import Game

_DAY_MS = 86_400_000
_PAGE = 20


class Retention:
    """`release` removes whatever else refers to a game, or returns False if it is still needed."""

    def __init__(
        self,
        store: GameStore,
        outbox: Outbox,
        clock: Clock,
        days: int | None,
        release: Callable[[Game], bool],
    ) -> None:
        self._store = store
        self._outbox = outbox
        self._clock = clock
        self._days = days
        self._release = release

    def remove_expired(self) -> int:
        """Remove a batch of games from each partition, and return how many went."""
        if self._days is None:
            return 0
        cutoff = self._clock() - self._days * _DAY_MS - 1
        oldest = ("-inf", cutoff, "LIMIT", 0, 1)
        partitions = read_partitions(self._store.link, "ZRANGEBYSCORE", FINISHED.name, *oldest)
        return sum(self._remove_batch(partition, cutoff) for partition in partitions)

    def _remove_batch(self, partition: int, cutoff: int) -> int:
        """Page past the games that must stay, so that they hold up no others."""
        staying = self._store.log.unreadable.ids() | self._outbox.pending_streams(partition)
        key, offset, removed = partition_key(partition, FINISHED.name), 0, 0
        while not removed:
            with self._store.link as redis:
                page = redis.zrangebyscore(key, "-inf", cutoff, offset, _PAGE)
            if not page:
                break
            offset += len(page)
            for game_id in set(stream_ids_in(page)) - staying:
                with contextlib.suppress(UnreadableStream):
                    removed += Maintenance(self._store).remove(game_id, self._release)
        return removed
