"""Each player's totals over all the games. Players are told apart as in the standings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from greed.rules.names import name_key
from greed.rules.state import Game, Player
from greed.wire import Review


class Identity(NamedTuple):
    """An AI seat is known by its level, and a person by their `ref` or else by their name."""

    level: str | None = None
    account: str | None = None
    ref: str | None = None
    name_key: str | None = None


@dataclass
class Totals:
    """One player's results.

    `name` is the one from their latest game, which ended at `named_at`. `graded` counts the games
    in which they made a decision. `counts` and `costs` are by kind of mistake. `shares_account` is
    set once another person without a `ref` has sat beside them on the same account.
    """

    who: Identity
    name: str = ""
    named_at: int = 0
    shares_account: bool = False
    games: int = 0
    wins: int = 0
    graded: int = 0
    mistakes: float = 0.0
    counts: Counter[str] = field(default_factory=Counter)
    costs: dict[str, float] = field(default_factory=dict)

    def add(self, more: "Totals") -> None:
        self.named_at, self.name = max((self.named_at, self.name), (more.named_at, more.name))
        self.shares_account |= more.shares_account
        self.games += more.games
        self.wins += more.wins
        self.graded += more.graded
        self.mistakes += more.mistakes
        self.counts += more.counts
        for kind, cost in more.costs.items():
            self.costs[kind] = self.costs.get(kind, 0) + cost


def totals_of(game: Game, review: Review) -> list[Totals]:
    """Return what one game adds. Seats of one AI level count as one game, with their average."""
    if game.reason == "cancelled":
        return []
    seats: dict[Identity, list[Player]] = {}
    for player in game.players:
        seats.setdefault(_identity(player), []).append(player)
    people: Counter[str | None] = Counter(
        who.account for who in seats if who.account and who.ref is None
    )
    deciders = {decision.seat for decision in review.decisions}
    found = []
    for who, players in seats.items():
        totals = Totals(who, players[0].name or "", game.updated_at, people[who.account] > 1, 1)
        results = [review.players[player.seat] for player in players]
        totals.wins = sum(result.result for result in results)
        # Resigning is a mistake that is not listed among the decisions.
        graded = [result for result in results if result.seat in deciders or result.mistakes]
        totals.graded = min(len(graded), 1)
        for result in graded:
            totals.mistakes += result.mistakes / len(graded)
            for kind in result.mistake_kinds:
                totals.counts[kind.kind] += kind.count
                totals.costs[kind.kind] = totals.costs.get(kind.kind, 0) + kind.cost / len(graded)
        found.append(totals)
    return found


class AllTotals:
    def __init__(self) -> None:
        self._players: dict[Identity, Totals] = {}

    def add(self, game: Iterable[Totals]) -> None:
        for each in game:
            self._players.setdefault(each.who, Totals(each.who)).add(each)

    def rows(self) -> list[Totals]:
        """Return a row for each player. An account's names are joined, unless it is shared."""
        shared = {who.account for who, each in self._players.items() if each.shares_account}
        rows: dict[Identity, Totals] = {}
        for who, each in self._players.items():
            if who.account and who.account not in shared:
                who = who._replace(name_key=None)
            rows.setdefault(who, Totals(who)).add(each)
        return list(rows.values())


def _identity(player: Player) -> Identity:
    if player.kind == "ai":
        return Identity(level=player.level)
    if player.ref is not None:
        return Identity(account=player.account, ref=player.ref)
    return Identity(account=player.account, name_key=name_key(player.name or ""))
