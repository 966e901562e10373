"""How many games have ever started and finished, for the metrics. Removing one changes neither."""

from greed.eventstore import IndexChange, InlineProjection
from greed.eventstore.keys import in_every_partition
from greed.redis_link.link import RedisLink
from greed.rules.rematch import never_started
from greed.rules.state import Game

_HASH = "totals"


def _reached(game: Game | None) -> tuple[str, ...]:
    if game is None or game.status == "waiting" or never_started(game):
        return ()
    return ("started", "finished") if game.status == "finished" else ("started",)


def _changes(_: str, before: Game | None, after: Game | None) -> list[IndexChange]:
    new = _reached(after)[len(_reached(before)) :]
    return [IndexChange("HINCRBY", _HASH, name, 1) for name in new]


TOTALS = InlineProjection[Game]("totals", [], _changes)


def started_and_finished(link: RedisLink) -> tuple[int, int]:
    found = link.gather(
        [("HMGET", key, "started", "finished") for key in in_every_partition(_HASH)]
    )
    return sum(int(each[0] or 0) for each in found), sum(int(each[1] or 0) for each in found)
