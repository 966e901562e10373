"""A contest's settings, its division into batches of games, and its results.

A player is known by their index in `Contest.players`. A lineup is the players who share a table:
all of them, or one pair in a round robin.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from greed.ai.position import Move, Position
from greed.cli.arena.program import TimeLimits
from greed.rules.house_rules import HouseRules
from greed.rules.limits import MAX_NAME
from greed.support.text import excerpt

_BATCH = 100  # Games.
_FORFEITS_KEPT = 1000


class Player(NamedTuple):
    name: str
    command: list[str] | None = None  # None if it is called in the arena's own processes.
    forfeits: bool = False  # Whether an error costs it the game, or else stops the run.
    timed: bool = False  # Whether the contest's time limits apply to it.


class Batch(NamedTuple):
    """Some of one lineup's games. Game numbers run through the whole contest."""

    lineup: tuple[int, ...]
    games: range

    def seated(self, game: int) -> tuple[int, ...]:
        """Return the players in seat order for this game. The seats rotate by one each game."""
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
    mistakes: bool  # Whether to measure them.
    show: int  # How many of each player's costliest moves to keep.
    logs: Path | None
    as_json: bool

    @property
    def lineups(self) -> list[tuple[int, ...]]:
        everyone = range(len(self.players))
        return list(combinations(everyone, 2 if self.round_robin else len(everyone)))

    @property
    def games(self) -> int:
        return self.games_each * len(self.lineups)

    def names_in_logs(self) -> list[str]:
        """Return a name for each player that is the same in every game, and is nobody else's.

        If any two names are alike once they are cut to fit, each player's number goes before them.
        """
        names = [excerpt(player.name)[:MAX_NAME].strip() for player in self.players]
        if len(set(names)) == len(names):
            return names
        return [f"{number}. {name}"[:MAX_NAME].strip() for number, name in enumerate(names, 1)]

    def batches(self) -> Iterator[Batch]:
        for index, lineup in enumerate(self.lineups):
            games = range(index * self.games_each, (index + 1) * self.games_each)
            for start in range(0, len(games), _BATCH):
                yield Batch(lineup, games[start : start + _BATCH])


class Mistake(NamedTuple):
    cost: float
    game: int
    position: Position
    move: Move


class Forfeit(NamedTuple):
    game: int
    position: Position
    reason: str
    stderr: str


@dataclass(slots=True)
class Record:
    """One player's totals.

    `mistakes` is the sum of the win chance lost in each game, and `squares` is the sum of its
    squares.
    """

    games: int = 0
    wins: int = 0
    mistakes: float = 0.0
    squares: float = 0.0
    forfeits: int = 0
    costliest: list[Mistake] = field(default_factory=list)
    forfeited: list[Forfeit] = field(default_factory=list)

    def add(self, later: "Record") -> None:
        self.games += later.games
        self.wins += later.wins
        self.mistakes += later.mistakes
        self.squares += later.squares
        self.forfeits += later.forfeits
        self.costliest += later.costliest
        self.forfeited += later.forfeited

    def trim(self, costliest: int) -> None:
        """Keep only this many distinct costliest moves, and only the first forfeits."""
        distinct: dict[tuple[Position, Move], Mistake] = {}
        for mistake in sorted(self.costliest, key=lambda mistake: -mistake.cost):
            if len(distinct) == costliest:
                break
            distinct.setdefault((mistake.position, mistake.move), mistake)
        self.costliest = list(distinct.values())
        del self.forfeited[_FORFEITS_KEPT:]


@dataclass(slots=True)
class Results:
    """The results of some games.

    `records` is keyed by player. `wins` is keyed by (lineup, winner), where the winner is None for
    a game that ran too long.
    """

    records: defaultdict[int, Record] = field(default_factory=lambda: defaultdict(Record))
    wins: Counter[tuple[tuple[int, ...], int | None]] = field(default_factory=Counter)

    def add(self, later: "Results", costliest: int) -> None:
        self.wins.update(later.wins)
        for player, record in later.records.items():
            self.records[player].add(record)
            self.records[player].trim(costliest)
