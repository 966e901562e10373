"""Inline projections that index every game by time, for retention and the operator's commands."""

from collections.abc import Callable

from greed.eventstore import IndexChange, InlineProjection
from greed.rules.state import Game, Status

ALL_GAMES = "games"


def _index(name: str, time_of: Callable[[Game], int | None]) -> InlineProjection[Game]:
    """Return an index of the games that have a time. Most moves write nothing to it."""

    def changes(game_id: str, before: Game | None, after: Game | None) -> list[IndexChange]:
        at = time_of(after) if after else None
        if before and after and at == time_of(before):
            return []
        return [IndexChange("ZREM" if at is None else "ZADD", name, game_id, at or 0)]

    return InlineProjection(name, [name], changes)


def _live(status: Status) -> InlineProjection[Game]:
    return _index(status, lambda game: game.created_at if game.status == status else None)


FINISHED = _index("finished", lambda game: game.updated_at if game.status == "finished" else None)

# Each status has an index of that name. All but `finished` are by the time of creation.
BY_TIME = [
    _index(ALL_GAMES, lambda game: game.created_at),
    _live("waiting"),
    _live("playing"),
    FINISHED,
]
