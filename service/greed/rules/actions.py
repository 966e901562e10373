"""What a player, an AI seat or a clock may ask the rules to do."""

from dataclasses import dataclass, field

from greed.rules.faces import Face
from greed.rules.house_rules import HouseRules
from greed.rules.state import Game, Kind, PlayedTurn, Reservation, Start


@dataclass(frozen=True, slots=True)
class NewPlayer:
    kind: Kind
    name: str | None = None
    ref: str | None = None
    level: str | None = None
    account: str | None = None
    reserved_for: Reservation | None = None


@dataclass(frozen=True, slots=True)
class Create:
    players: tuple[NewPlayer, ...]
    rules: HouseRules = field(default_factory=HouseRules)
    turn_seconds: int | None = None
    public: bool = False
    seeded: bool = False
    host: str | None = None
    rematch_of: str | None = None
    real_dice: bool = False
    start: Start | None = None
    league: str | None = None


@dataclass(frozen=True, slots=True)
class Join:
    """In a rematch, `seat` claims the seat that is kept for a player of the last game."""

    name: str
    ref: str | None = None
    account: str | None = None
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Cancel:
    """`declined_by` is the seat of a challenged player who cancels."""

    declined_by: int | None = None


@dataclass(frozen=True, slots=True)
class Roll:
    """With real dice, `faces` or `numbers` says what was rolled."""

    set_aside: tuple[int, ...] | None = None
    nonce: str | None = None
    faces: tuple[Face, ...] | None = None
    numbers: tuple[int, ...] | None = None
    carry_over: bool = False


@dataclass(frozen=True, slots=True)
class SetAside:
    positions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Bank:
    set_aside: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Resign:
    pass


@dataclass(frozen=True, slots=True)
class Record:
    """With real dice, the points that a whole turn banked, or 0 in place of a losing roll."""

    points: int


@dataclass(frozen=True, slots=True)
class Undo:
    """`earlier` is the game before its latest step, or `None` if there is no step to take back.

    The rules cannot read a log, so the caller looks it up, at the game's `undo_version`.
    """

    earlier: Game | None


@dataclass(frozen=True, slots=True)
class Correct:
    """Gives new points to turn `number`. `played` is that turn, or `None` if it has not ended.

    The rules cannot read a log, so the caller looks it up in a `TurnHistory`.
    """

    number: int
    points: int
    played: PlayedTurn | None


Move = Roll | SetAside | Bank | Resign | Record | Undo | Correct


@dataclass(frozen=True, slots=True)
class Play:
    """The player in `seat` makes a move."""

    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class Expire:
    """Act on a turn clock or an idle limit that has run out. Does nothing before then."""


@dataclass(frozen=True, slots=True)
class Extend:
    """Give the running turn back its share of a gap in which nobody could move."""

    gap_from: int
    gap_to: int


Action = Play | Join | Cancel | Expire | Extend
