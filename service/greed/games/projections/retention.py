"""Removing the finished games that are older than the operator wants to keep."""

import contextlib
from collections.abc import Callable

from greed.eventstore.errors import UnreadableStream
from greed.eventstore.handler import Clock
from greed.eventstore.keys import partition_of
from greed.eventstore.projections.outbox import Outbox
from greed.eventstore.projections.timers import members_by_score
from greed.games.aggregate import FINISHED, GameStore
from greed.redis_link.link import RedisLink
from greed.rules.state import Game

_DAY_MS = 86_400_000
_BATCH_EACH = 4


class Retention:
    """`release` takes a game out of what else refers to it, or says that it is still needed."""

    def __init__(
        self,
        link: RedisLink,
        store: GameStore,
        outbox: Outbox,
        clock: Clock,
        days: int | None,
        release: Callable[[Game], bool],
    ) -> None:
        self._link = link
        self._store = store
        self._outbox = outbox
        self._clock = clock
        self._days = days
        self._release = release

    def clear_out(self) -> int:
        """Removes a batch, and says how many. It keeps what is unreadable or in the outbox."""
        if self._days is None:
            return 0
        cutoff = self._clock() - self._days * _DAY_MS - 1
        unreadable, removed = self._store.log.unreadable.ids(), 0
        most = _BATCH_EACH + len(unreadable)
        for old in members_by_score(self._link, FINISHED.indexes[0], cutoff, most):
            if not (wanted := set(old) - unreadable):
                continue
            for game_id in wanted - self._outbox.pending_streams(partition_of(old[0])):
                with contextlib.suppress(UnreadableStream):
                    removed += self._store.remove(game_id, self._release)
        return removed
