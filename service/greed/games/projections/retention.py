"""Removing the finished games that are older than the operator wants to keep."""

import contextlib
from collections.abc import Callable

from greed.eventstore import Clock, Maintenance, Outbox, StreamNotFound, UnreadableStream
from greed.eventstore.keys import partition_key, read_partitions
from greed.eventstore.projections.timers import stream_ids_in
from greed.games.aggregate import GameStore
from greed.games.projections.by_time import FINISHED
from greed.games.rematches import rematch_of
from greed.rules.state import Game

_DAY_MS = 86_400_000
_PAGE = 20


class Retention:
    """Removes expired games.

    `release` is called before a game is removed, and returns False if the game is still needed.
    """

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
                    removed += self._remove(game_id)
        return removed

    def _remove(self, game_id: str) -> bool:
        maintenance = Maintenance(self._store)
        try:
            game = self._store.log.fold(game_id)[0]
        except StreamNotFound:
            return maintenance.remove(game_id)
        # The players take their seats in a rematch through the game before it.
        rematch = rematch_of(self._store, game_id)
        if (rematch and rematch.status == "waiting") or not self._release(game):
            return False
        return maintenance.remove(game_id)
