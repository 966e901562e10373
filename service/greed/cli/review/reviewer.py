"""Checks and reviews games, and writes each one's output. This is the work of one process."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import msgspec

from greed.ai.plans import set_plan_cache_size
from greed.ai.review import review, review_decisions
from greed.cli.review import csv_rows, text
from greed.cli.review.sources import ExportLine, Failure, Item, Log
from greed.games.replay import Replay, parse_log, replay_log
from greed.games.strict_json import parse_json
from greed.rules.refusals import Refusal

# Solving turns is most of the work. This many fit in about 40 MB, and include the commonest ones.
_PLANS_CACHED = 6144
# A line of an export that has one of these fields is not a game.
_OTHER_LINES = {"account", "part_of", "deleted_account", "games"}


class Reviewed(NamedTuple):
    output: str
    totals: Sequence[text.Totals] = ()


# "unfinished" is a game in an export that is still being played, and None is any other line.
Outcome = Reviewed | Failure | Literal["unfinished"] | None


@dataclass(frozen=True)
class Reviewer:
    form: Literal["text", "json", "csv"]
    width: int
    colour: bool

    def review_all(self, items: Sequence[Item]) -> list[Outcome]:
        set_plan_cache_size(_PLANS_CACHED)
        return [item if isinstance(item, Failure) else self._outcome(item) for item in items]

    def _outcome(self, item: Log | ExportLine) -> Outcome:
        try:
            replayed = _replayed(item)
        except Refusal as refusal:
            return Failure(item.name, refusal.detail)
        if replayed is None:
            return None
        if replayed.game.status == "finished":
            return self._reviewed(item.name, replayed)
        if isinstance(item, ExportLine):
            return "unfinished"
        return Failure(item.name, "The game is not over. Only a finished game can be reviewed.")

    def _reviewed(self, source: str, replayed: Replay) -> Reviewed:
        game, entries = replayed
        if self.form == "csv":
            return Reviewed(csv_rows.rows(game, review_decisions(entries)))
        made = review(entries)
        if self.form == "json":
            return Reviewed(msgspec.json.encode(made).decode() + "\n")
        shown = text.game_report(source, game, made, self.width, self.colour)
        return Reviewed(shown, text.totals_of(game, made))


def _replayed(item: Log | ExportLine) -> Replay | None:
    """Check a game as `greed replay` or `greed import` would. Return None if it is not a game."""
    if isinstance(item, Log):
        return replay_log(parse_log(item.data))
    from greed.backup.game_lines import check_game  # Imported late: it loads the Redis client.

    line = parse_json(item.text, "The line")
    if isinstance(line, dict) and line.keys() & _OTHER_LINES:
        return None
    checked = check_game(line)
    return Replay(checked.game, checked.entries)
