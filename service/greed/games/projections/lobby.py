"""The lobby: an inline projection that lists the public games, newest first.

Each partition has one sorted set. A game is in it as `any:POSITION` and as `STATUS:POSITION`, so
that a page for any filter is one range of the set.
"""

import re
from collections.abc import Iterable

from greed.eventstore.keys import STREAM_ID, in_every_partition
from greed.eventstore.projections.inline import IndexChange, InlineProjection
from greed.redis_link.link import RedisLink
from greed.rules.state import STATUSES, Game, Status

CURSOR = re.compile(rf"[0-9]{{15}}-{STREAM_ID.pattern}")

_INDEX = "lobby"


def list_position(game: Game) -> str:
    """Return a string that sorts games by age, and that also serves as a cursor."""
    return f"{game.created_at:015d}-{game.id}"


def newest_first(
    link: RedisLink, sources: Iterable[tuple[str, str]], limit: int, cursor: str | None
) -> tuple[list[str], str | None]:
    """Return a page of game ids from these (key, prefix) pairs, and the next page's cursor."""
    asked = [
        ("ZREVRANGEBYLEX", key, f"({prefix}{cursor or '~'}", f"[{prefix}", "LIMIT", 0, limit + 1)
        for key, prefix in sources
    ]
    members = (member for found in link.gather(asked) for member in found)
    positions = {member.decode(errors="replace").rpartition(":")[2] for member in members}
    newest = sorted(filter(CURSOR.fullmatch, positions), reverse=True)
    ids = [position.rpartition("-")[2] for position in newest[:limit]]
    return ids, newest[limit - 1] if len(newest) > limit else None


def _filters(game: Game | None) -> set[str]:
    """Return the filters that should find the game.

    A waiting game is listed only while a stranger could sit down and have someone to play.
    """
    if game is None or not game.public:
        return set()
    free = any(player.kind == "open" and not player.reservation for player in game.players)
    return (
        set() if game.status == "waiting" and (game.deserted or not free) else {"any", game.status}
    )


def _changes(_: str, before: Game | None, after: Game | None) -> list[IndexChange]:
    game, wanted = after or before, _filters(after)
    if not (game and game.public) or (before and after and _filters(before) == wanted):
        return []
    return [
        IndexChange("ZADD" if name in wanted else "ZREM", _INDEX, f"{name}:{list_position(game)}")
        for name in ("any", *STATUSES)
    ]


LOBBY = InlineProjection[Game]("lobby", [_INDEX], _changes)


class Lobby:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def page(
        self, status: Status | None, limit: int, cursor: str | None
    ) -> tuple[list[str], str | None]:
        sources = [(key, f"{status or 'any'}:") for key in in_every_partition(_INDEX)]
        return newest_first(self._link, sources, limit, cursor)
