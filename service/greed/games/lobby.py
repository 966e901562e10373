"""The lobby: an inline projection of the public games, newest first."""

import re

from greed.eventstore.indexes import IndexChange, InlineProjection
from greed.eventstore.keys import STREAM_ID, in_every_partition
from greed.redis_link.link import RedisLink
from greed.rules.state import Game, Status

CURSOR = re.compile(rf"[0-9]{{15}}-{STREAM_ID.pattern}")

_INDEX = "lobby"


def _listings(game: Game | None) -> set[str]:
    """They sort by status, then age, so that one sorted set serves every filter."""
    if game is None or not game.public:
        return set()
    return {f"{status}:{game.created_at:015d}-{game.id}" for status in ("any", game.status)}


def _changes(_: str, before: Game | None, after: Game | None) -> list[IndexChange]:
    old, new = _listings(before), _listings(after)
    return [
        *(IndexChange("ZREM", _INDEX, listing) for listing in old - new),
        *(IndexChange("ZADD", _INDEX, listing) for listing in new - old),
    ]


LOBBY = InlineProjection[Game]("lobby", [_INDEX], _changes)


class Lobby:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def page(
        self, status: Status | None, limit: int, cursor: str | None
    ) -> tuple[list[str], str | None]:
        """Game ids, and the cursor of the next page if there is one."""
        prefix = f"{status or 'any'}:"
        between = (f"({prefix}{cursor or '~'}", f"[{prefix}", "LIMIT", 0, limit + 1)
        pages = self._link.gather(
            [("ZREVRANGEBYLEX", key, *between) for key in in_every_partition(_INDEX)]
        )
        found = [member.decode() for members in pages for member in members]
        newest = sorted((member.removeprefix(prefix) for member in found), reverse=True)
        ids = [place.rpartition("-")[2] for place in newest[:limit]]
        return ids, newest[limit - 1] if len(newest) > limit else None
