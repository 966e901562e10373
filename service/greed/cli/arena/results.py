"""What games came to, in sums that batches add to."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from greed.ai.position import Move, Position

_FORFEITS_KEPT = 1000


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
    """One player's. `mistakes` and `squares` are sums over its games."""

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
        """A mistake that is made again is kept once, from its first game."""
        distinct: dict[tuple[Position, Move], Mistake] = {}
        for mistake in sorted(self.costliest, key=lambda mistake: -mistake.cost):
            if len(distinct) == costliest:
                break
            distinct.setdefault((mistake.position, mistake.move), mistake)
        self.costliest = list(distinct.values())
        del self.forfeited[_FORFEITS_KEPT:]


@dataclass(slots=True)
class Results:
    """`wins` is by lineup and winner, which is None for a game that ran too long."""

    records: defaultdict[int, Record] = field(default_factory=lambda: defaultdict(Record))
    wins: Counter[tuple[tuple[int, ...], int | None]] = field(default_factory=Counter)

    def add(self, later: "Results", costliest: int) -> None:
        self.wins.update(later.wins)
        for player, record in later.records.items():
            self.records[player].add(record)
            self.records[player].trim(costliest)
