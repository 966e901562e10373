"""A player's row in the standings, and what one reviewed game adds to it."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce

import msgspec

from greed.ai.margin import margin, wilson_interval
from greed.rules.names import name_key
from greed.rules.state import Game
from greed.wire import Review

_FEWEST_DECISIONS = 5
_FEWEST_GAMES = 5
_OTHER_NAMES_KEPT = 5


class Tally(msgspec.Struct, frozen=True, array_like=True):
    """A player's totals over some games.

    `graded` counts the games in which they made enough decisions to be judged. `mistakes` sums the
    win chance that they gave up in those games, and `squares` sums its squares, for the margin.
    `shown_as` is set if another row of the same board had the player's name first.
    `other_names` are the latest names, other than `name`, under which these games were played.
    """

    account: str | None
    ref: str | None
    name: str | None
    level: str | None
    games: int = 0
    wins: int = 0
    luck: float = 0.0
    graded: int = 0
    mistakes: float = 0.0
    squares: float = 0.0
    shown_as: str | None = None
    other_names: tuple[str, ...] = ()

    def plus(self, later: "Tally") -> "Tally":
        earlier = filter(None, (self.name, *self.other_names))
        others = [name for name in earlier if name_key(name) != name_key(later.name or "")]
        return msgspec.structs.replace(
            later,
            other_names=tuple(others[:_OTHER_NAMES_KEPT]),
            games=self.games + later.games,
            wins=self.wins + later.wins,
            luck=self.luck + later.luck,
            graded=self.graded + later.graded,
            mistakes=self.mistakes + later.mistakes,
            squares=self.squares + later.squares,
        )

    def is_possible(self) -> bool:
        counts, sums = (self.wins, self.graded), (self.mistakes, self.squares)
        return all(0 <= n <= self.games < 10**12 for n in counts) and all(
            0 <= x < 1e15 for x in sums
        )

    @property
    def display_name(self) -> str | None:
        return self.shown_as or self.name

    @property
    def win_interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the share of games won."""
        return wilson_interval(self.wins, self.games) if self.games else (0.0, 1.0)

    @property
    def provisional(self) -> bool:
        return self.graded < _FEWEST_GAMES

    @property
    def mean(self) -> float | None:
        return self.mistakes / self.graded if self.graded else None

    @property
    def margin(self) -> float | None:
        """Half the width of the 95% confidence interval of the mean."""
        return margin(self.graded, self.mistakes, self.squares)


def accounts_that_count(game: Game) -> set[str]:
    """Return the accounts in whose standings the game counts.

    Real dice are played on trust, so they count only for the host, who chose that table. A host
    who gave up their seat before the start had no part in the game, unless it is in their league.
    """
    if game.winner is None or game.seeded or game.start:
        return set()
    accounts = game.accounts() & {game.host} if game.real_dice else game.accounts()
    if game.host in game.former_accounts and not (game.league or game.seats_of(game.host)):
        accounts.discard(game.host)
    return accounts


def tallies_of(game: Game, review: Review) -> list[Tally]:
    """Return a tally for each seat of an account, and one for each AI level.

    A seat with no account gets none, because its name could be anyone's.
    """
    seats = list(_tallies_by_seat(game, review))
    levels = dict.fromkeys(tally.level for tally in seats if tally.level)
    return [
        *(tally for tally in seats if not tally.level),
        *(_as_one_game([tally for tally in seats if tally.level == level]) for level in levels),
    ]


def _as_one_game(seats: list[Tally]) -> Tally:
    """Merge the seats of one AI level. It won if any of them did, and mistakes are averaged."""
    total = reduce(Tally.plus, seats)
    lost = total.mean or 0.0
    graded = min(total.graded, 1)
    return msgspec.structs.replace(total, games=1, graded=graded, mistakes=lost, squares=lost**2)


def _tallies_by_seat(game: Game, review: Review) -> Iterator[Tally]:
    decisions = Counter(decision.seat for decision in review.decisions)
    for player, result in zip(game.players, review.players, strict=True):
        if not (player.account or player.kind == "ai"):
            continue
        graded = player.resigned or decisions[player.seat] >= _FEWEST_DECISIONS
        lost = result.mistakes if graded else 0.0
        name = player.name if player.account else None
        who = player.account, player.ref, name, player.level
        yield Tally(*who, 1, result.result, result.luck, int(graded), lost, lost**2)
