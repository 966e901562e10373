"""The index of public games, newest first."""

import re

from greed.redis_link.link import RedisLink
from greed.rules.state import Game, Status
from greed.storage import keys

CURSOR = re.compile(rf"[0-9]{{15}}-{keys.GAME_ID.pattern}")


def listing(game: Game, status: Status | None) -> str:
    """Sorts by status, then age, so that one sorted set serves every filter."""
    return f"{status or 'any'}:{game.created_at:015d}-{game.id}"


class Lobby:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def page(
        self, status: Status | None, limit: int, cursor: str | None
    ) -> tuple[list[str], str | None]:
        """Game ids, and the cursor of the next page if there is one."""
        prefix = f"{status or 'any'}:"
        between = (f"({prefix}{cursor or '~'}", f"[{prefix}", "LIMIT", 0, limit + 1)
        pages = self._link.gather([("ZREVRANGEBYLEX", i.lobby, *between) for i in keys.INDEXES])
        found = [member.decode() for members in pages for member in members]
        newest = sorted((member.removeprefix(prefix) for member in found), reverse=True)
        ids = [place.rpartition("-")[2] for place in newest[:limit]]
        return ids, newest[limit - 1] if len(newest) > limit else None
