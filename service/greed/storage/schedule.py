"""Which games need the server to act, and when."""

import random
from typing import Any

from redis.exceptions import ResponseError

from greed.redis_link.errors import StoreUnavailable
from greed.redis_link.link import RedisLink, Script
from greed.rules.state import Game
from greed.storage import keys

LEASE_MS = 2000
LONGEST_LEASE_MS = 60_000

_CLAIM = Script("greed.storage", "claim")


def due_at(game: Game) -> int | None:
    """An AI turn starts with one lease already taken: the job that its append enqueues."""
    if game.ai_on_turn():
        return game.updated_at + LEASE_MS
    expires_at = game.expires_at()
    return None if expires_at is None else expires_at + 1


class Schedule:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def claim(self, now: int, most: int, backlog_ms: int = 0) -> list[str]:
        """Overdue games, which no other sweeper will get until their lease has run out.

        A lease taken in the last `backlog_ms` is left alone: its job is still in the queue, and
        another would only lengthen that. A partition that fails does not hold up the others.
        """
        due_by = now - max(0, backlog_ms - LEASE_MS)
        counts = self._each("ZCOUNT", "due", "-inf", due_by)
        overdue = [
            index
            for index, count in zip(keys.INDEXES, counts, strict=True)
            if isinstance(count, int) and count
        ]
        claimed: list[bytes] = []
        refused = None
        for index in random.sample(overdue, len(overdue)):
            if (room := most - len(claimed)) <= 0:
                break
            try:
                claimed += self._link.run(
                    _CLAIM, index[:2], now, room, LEASE_MS, LONGEST_LEASE_MS, due_by
                )
            except StoreUnavailable as refusal:
                refused = refusal
                # A refusal comes at once, but each silence costs a timeout.
                if not isinstance(refusal.__cause__, ResponseError):
                    break
        if refused and not claimed:
            raise refused
        return [game_id.decode() for game_id in claimed]

    def count_overdue(self, now: int) -> int:
        """Games past their time, whether or not a sweeper has claimed them."""
        late = [("ZRANGEBYSCORE", index.due, "-inf", now) for index in keys.INDEXES]
        claimed = [("HKEYS", index.attempts) for index in keys.INDEXES]
        return len(set(_ids(self._link.gather([*late, *claimed]))))

    def finished_before(self, time: int, most_each: int) -> list[str]:
        return _ids(
            self._each("ZRANGEBYSCORE", "finished", "-inf", f"({time}", "LIMIT", 0, most_each)
        )

    def _each(self, command: str, index: str, *args: object) -> list[Any]:
        commands = [(command, getattr(names, index), *args) for names in keys.INDEXES]
        return self._link.gather(commands, partial=True)


def _ids(found: list[Any]) -> list[str]:
    return [game_id.decode() for ids in found if isinstance(ids, list) for game_id in ids]
