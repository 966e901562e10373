"""A player's row in the standings, and what one reviewed game adds to it."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from greed.ai.margin import margin
from greed.ai.review import Review
from greed.rules.state import Game

_FEWEST_DECISIONS = 5
_FEWEST_GAMES = 5


class Tally(msgspec.Struct, frozen=True, array_like=True):
    """A player's totals over some games.

    `graded` counts the games in which they made enough decisions to be judged. `mistakes` sums the
    win chance that they gave up in those games, and `squares` sums its squares, for the margin.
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

    def identity(self, viewer: str) -> tuple[str | None, ...]:
        """Return what tells this player from others in the standings of the account `viewer`.

        The viewer's own seats with no `ref` go by name, as several people may share one device.
        """
        shared = self.account == viewer and self.ref is None
        return self.account, self.ref, self.name if shared else None, self.level

    def plus(self, later: "Tally") -> "Tally":
        return msgspec.structs.replace(
            later,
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

    Real dice are played on trust, so they count only for the host, who chose that table.
    """
    if game.winner is None or game.seeded or game.start:
        return set()
    return game.accounts() & {game.host} if game.real_dice else game.accounts()


def tallies_of(game: Game, review: Review) -> Iterator[Tally]:
    """Yield a tally for each seat of an AI or an account. A name alone could be anyone's."""
    decisions = Counter(decision.seat for decision in review.decisions)
    for player, result in zip(game.players, review.players, strict=True):
        if not (player.account or player.kind == "ai"):
            continue
        graded = player.resigned or decisions[player.seat] >= _FEWEST_DECISIONS
        lost = result.mistakes if graded else 0.0
        name = player.name if player.account else None
        who = player.account, player.ref, name, player.level
        yield Tally(*who, 1, result.result, result.luck, int(graded), lost, lost**2)
