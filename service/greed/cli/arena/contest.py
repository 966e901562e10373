"""Who plays whom, and on what terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from greed.cli.arena.program import TimeLimits
from greed.rules.house_rules import HouseRules

_BATCH = 100


class Player(NamedTuple):
    name: str
    command: list[str] | None = None  # None if it is called in the arena's own processes.
    forfeits: bool = False  # Whether a fault costs it the game, or else stops the run.
    timed: bool = False  # Whether the contest's time limits apply to it.


class Batch(NamedTuple):
    """Some of one lineup's games. They are numbered through the whole contest."""

    lineup: tuple[int, ...]
    games: range

    def seated(self, game: int) -> tuple[int, ...]:
        first = game % len(self.lineup)
        return self.lineup[first:] + self.lineup[:first]


@dataclass(frozen=True, slots=True)
class Contest:
    players: tuple[Player, ...]
    round_robin: bool
    games_each: int  # For each lineup.
    seed: str
    rules: HouseRules
    tables: Path | None
    limits: TimeLimits
    mistakes: bool
    show: int
    logs: Path | None
    as_json: bool

    @property
    def lineups(self) -> list[tuple[int, ...]]:
        everyone = range(len(self.players))
        return list(combinations(everyone, 2 if self.round_robin else len(everyone)))

    @property
    def games(self) -> int:
        return self.games_each * len(self.lineups)

    def batches(self) -> Iterator[Batch]:
        for index, lineup in enumerate(self.lineups):
            games = range(index * self.games_each, (index + 1) * self.games_each)
            for start in range(0, len(games), _BATCH):
                yield Batch(lineup, games[start : start + _BATCH])
