"""What a player, an AI seat or a clock may ask for."""

from dataclasses import dataclass, field

from greed.rules.house_rules import HouseRules
from greed.rules.state import Kind


@dataclass(frozen=True, slots=True)
class NewPlayer:
    kind: Kind
    name: str | None = None
    ref: str | None = None
    level: str | None = None


@dataclass(frozen=True, slots=True)
class Create:
    players: tuple[NewPlayer, ...]
    rules: HouseRules = field(default_factory=HouseRules)
    turn_seconds: int | None = None
    public: bool = False
    seeded: bool = False


@dataclass(frozen=True, slots=True)
class Join:
    name: str
    ref: str | None = None


@dataclass(frozen=True, slots=True)
class Roll:
    seat: int
    set_aside: tuple[int, ...] | None = None
    nonce: str | None = None


@dataclass(frozen=True, slots=True)
class SetAside:
    seat: int
    positions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Bank:
    seat: int
    set_aside: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int


@dataclass(frozen=True, slots=True)
class Expire:
    """Act on a turn clock or an idle limit that has run out. Does nothing before then."""


@dataclass(frozen=True, slots=True)
class Extend:
    """Give the running turn back its share of a gap in which nobody could move."""

    gap_from: int
    gap_to: int


Command = Join | Roll | SetAside | Bank | Resign | Expire | Extend
