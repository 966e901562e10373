"""Checks and reviews games, and writes each one's output. This is the work of one process."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import msgspec

from greed.ai.plans import set_plan_cache_size
from greed.ai.review import review
from greed.cli.review import csv_rows, text
from greed.cli.review.sources import Failure, Found, Item
from greed.cli.review.totals import Totals, totals_of
from greed.games.replay import Replay, replay_log
from greed.rules.refusals import Refusal

# Solving turns is most of the work. This many fit in about 40 MB, and include the commonest ones.
_PLANS_CACHED = 6144


class Reviewed(NamedTuple):
    """`digest` is a hash of the game's events, which is the same however its log was saved."""

    name: str
    game_id: str
    digest: bytes
    output: str
    totals: Sequence[Totals] = ()


class Unfinished(NamedTuple):
    """A game in an export that is still being played."""

    game_id: str


Outcome = Reviewed | Unfinished | Failure | None  # None is a line of an export that is not a game.


@dataclass(frozen=True)
class Reviewer:
    form: Literal["text", "json", "csv"]
    width: int
    colour: bool

    def review_all(self, items: Sequence[Item]) -> list[Outcome]:
        set_plan_cache_size(_PLANS_CACHED)
        return [item if isinstance(item, Failure) else self._outcome(item) for item in items]

    def _outcome(self, item: Found) -> Outcome:
        try:
            replayed = _replayed(item)
        except Refusal as refusal:
            return Failure(item.name, refusal.detail)
        if replayed is None:
            return None
        if replayed.game.status == "finished":
            return self._reviewed(item, replayed)
        if item.in_export:
            return Unfinished(replayed.game.id)
        return Failure(item.name, "The game is not over. Only a finished game can be reviewed.")

    def _reviewed(self, item: Found, replayed: Replay) -> Reviewed:
        game, entries = replayed
        made = review(entries)
        events = msgspec.json.encode([(entry.event.TYPE, entry) for entry in entries])
        identity = item.name, game.id, hashlib.sha256(events).digest()
        if self.form == "csv":
            return Reviewed(*identity, csv_rows.rows(item.source, replayed, made))
        if self.form == "json":
            return Reviewed(*identity, msgspec.json.encode(made).decode() + "\n")
        shown = text.game_report(item.name, game, made, self.width, self.colour)
        return Reviewed(*identity, shown, totals_of(game, made))


def _replayed(item: Found) -> Replay | None:
    """Check a game as `greed replay` or `greed import` would. Return None if it is not a game."""
    if not item.in_export:
        return replay_log(item.text.parse("The log"))
    # Imported late: these load the Redis client.
    from greed.backup.exports import is_game_line
    from greed.backup.game_lines import check_game

    if not is_game_line(line := item.text.parse("The line")):
        return None
    checked = check_game(line)
    return Replay(checked.game, checked.entries)
