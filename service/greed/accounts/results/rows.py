"""A row of the standings: who played, their figures, and the names that they played under."""

from typing import Annotated, Self

import msgspec

from greed.accounts.keys import digest
from greed.ai.margin import margin, wilson_interval
from greed.eventstore.keys import STREAM_ID
from greed.rules.names import name_key

# These limits are checked when an export is read. No real figure comes near them.
MAX_COUNT = 10**12 - 1
MAX_TIME = 200_000_000_000_000  # In milliseconds. Past this, a time has no RFC 3339 form.
Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)]
Sum = Annotated[float, msgspec.Meta(gt=-1e15, lt=1e15)]
Time = Annotated[int, msgspec.Meta(ge=0, lt=MAX_TIME)]
Id = Annotated[str, msgspec.Meta(pattern=rf"^{STREAM_ID.pattern}\Z")]

_FEWEST_GAMES = 5
_NAMES_KEPT = 20


class PlayerId(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    """Whose row it is: an account's owner, an account's `ref`, a guest or an AI level.

    A guest is someone who plays on the owner's device, with no `ref`. Only their name tells them
    from the owner, so `guest` holds that name's `name_key`.
    """

    account: Id | None
    ref: str | None = None
    guest: str | None = None
    level: str | None = None

    @classmethod
    def guest_of(cls, account: str | None, name: str) -> Self:
        return cls(account, guest=name_key(name))

    @property
    def is_owner(self) -> bool:
        return self.account is not None and self.ref is None and self.guest is None

    def key(self) -> str:
        """Return the hash that stands for the player in the name of a row."""
        return digest(self.account, self.ref, self.guest, self.level)


class Tally(msgspec.Struct, frozen=True, array_like=True):
    """A player's figures over some games.

    `graded` counts the games in which they made enough decisions to be judged. `mistakes` sums the
    win chance that they gave up in those games, and `squares` sums its squares, for the margin.
    `your_wins` counts the games that the standings' owner won, which an opening balance lacks.
    """

    games: Count = 0
    wins: Count = 0
    luck: Sum = 0.0
    graded: Count = 0
    mistakes: Sum = 0.0
    squares: Sum = 0.0
    your_wins: Count | None = 0

    def plus(self, other: "Tally", sign: int = 1) -> "Tally":
        """Add the other's games or, with a `sign` of -1, take them away.

        The result is kept in range, because an opening balance may lack what is taken from it.
        """
        games = max(0, self.games + sign * other.games)
        yours, others = self.your_wins, other.your_wins
        return Tally(
            games,
            min(games, max(0, self.wins + sign * other.wins)),
            self.luck + sign * other.luck,
            min(games, max(0, self.graded + sign * other.graded)),
            max(0.0, self.mistakes + sign * other.mistakes),
            max(0.0, self.squares + sign * other.squares),
            None if yours is None or others is None else max(0, yours + sign * others),
        )

    @property
    def win_interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the share of games won."""
        return wilson_interval(self.wins, self.games)

    @property
    def provisional(self) -> bool:
        return self.graded < _FEWEST_GAMES

    @property
    def mean(self) -> float | None:
        return self.mistakes / self.graded if self.graded else None

    @property
    def margin(self) -> float | None:
        """Half the width of the mean's 95% confidence interval. A provisional row has none."""
        return None if self.provisional else margin(self.graded, self.mistakes, self.squares)


class NameUsed(msgspec.Struct, frozen=True, array_like=True):
    """A name in a row's games. `at` is when the latest of those games was created."""

    name: str
    games: Count
    at: Time
    given_by_host: bool


class Row(msgspec.Struct, frozen=True, array_like=True):
    """One player's line on a board.

    `names` has the latest first. `number` orders a board's rows by when they first appeared.
    """

    player: PlayerId
    tally: Tally = Tally()
    names: tuple[NameUsed, ...] = ()
    number: int = 0

    def plus(self, other: "Row", sign: int = 1) -> "Row":
        """Add the other's games or, with a `sign` of -1, take them away, with their names."""
        names = {(used.name, used.given_by_host): used for used in self.names}
        for used in reversed(other.names):
            key = used.name, used.given_by_host
            old = names.get(key)
            games = (old.games if old else 0) + sign * used.games
            at = max(used.at, old.at if old else 0)
            if sign > 0:  # Of names with the same time, the one that was added last comes first.
                names = {key: used} | names
            names[key] = NameUsed(used.name, games, at, used.given_by_host)
        kept = sorted((used for used in names.values() if used.games > 0), key=lambda it: -it.at)
        tally = self.tally.plus(other.tally, sign)
        return Row(self.player, tally, tuple(kept[:_NAMES_KEPT]), self.number)
