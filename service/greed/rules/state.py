"""A game as it stands after some event. Times are milliseconds since 1970, UTC.

What every event copies is a named tuple, which copies four times as fast as a frozen dataclass.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from greed.rules.faces import DICE, Face
from greed.rules.house_rules import HouseRules
from greed.rules.limits import IDLE_MS

Kind = Literal["human", "ai", "open"]
Status = Literal["waiting", "playing", "finished"]
Phase = Literal["roll", "set_aside", "roll_or_bank"]
Reason = Literal[
    "highest_score", "last_player", "abandoned", "too_long", "cancelled", "reached_target"
]
StepKind = Literal["roll", "set_aside", "bank", "record", "correct"]

STATUSES: tuple[Status, ...] = ("waiting", "playing", "finished")


@dataclass(frozen=True, slots=True)
class Reservation:
    """Whom a seat is kept for. In a rematch, that may be someone with no account."""

    account: str | None = None
    ref: str | None = None
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Start:
    """The totals from which a game starts, and the seat that plays first."""

    scores: tuple[int, ...]
    seat: int


class Player(NamedTuple):
    seat: int
    kind: Kind
    name: str | None = None
    ref: str | None = None
    level: str | None = None
    score: int = 0
    resigned: bool = False
    scored_at: int = 0  # The version at which `score` was reached, which breaks ties.
    timeouts: int = 0  # Turns in a row lost to the clock.
    account: str | None = None
    reserved_for: Reservation | None = None  # It outlasts a join, in case the player leaves.
    joined: bool = False  # Sat down after the game was created.
    greed_outs: int = 0  # Greed outs in a row. They are counted only under a penalty.

    @property
    def reservation(self) -> Reservation | None:
        """Whom the seat is waiting for."""
        return self.reserved_for if self.kind == "open" else None


@dataclass(frozen=True, slots=True)
class Kept:
    faces: tuple[Face, ...]
    points: int


@dataclass(frozen=True, slots=True)
class Carry:
    """What a bank leaves for the next player, under the house rule `carry_over`."""

    points: int
    dice_left: int


@dataclass(frozen=True, slots=True)
class Step:
    """What one undo takes back. `version` is that of the step's first event."""

    kind: StepKind
    seat: int
    version: int
    points: int = 0
    faces: tuple[Face, ...] = ()


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    """A turn that has ended, and the points that it adds to its player's total."""

    seat: int
    points: int


class Turn(NamedTuple):
    number: int
    seat: int
    deadline: int | None = None
    phase: Phase = "roll"
    points: int = 0
    dice_left: int = DICE
    kept: tuple[Kept, ...] = ()
    roll: tuple[Face, ...] | None = None
    started_at: int = 0
    carry: Carry | None = None  # On offer until the first roll.


@dataclass(frozen=True, slots=True)
class FinalRound:
    opened_by: int
    seats_left: tuple[int, ...]


class Game(NamedTuple):
    id: str
    version: int
    created_at: int
    updated_at: int
    public: bool
    turn_seconds: int | None
    rules: HouseRules
    players: tuple[Player, ...]
    commitment: str
    seeded: bool
    status: Status = "waiting"
    turn: Turn | None = None  # Also None between the event that ends a turn and the next one.
    final_round: FinalRound | None = None
    winner: int | None = None
    reason: Reason | None = None
    secret: str | None = None
    rolls: int = 0
    nonce: str = ""
    gap_to: int = 0  # The end of the latest outage for which a turn was extended.
    # The versions before and after the latest unbroken run of `turn_extended` events.
    extended: tuple[int, int] = (0, 0)
    host: str | None = None
    rematch_of: str | None = None
    deserted: bool = False  # Everybody who sat has left.
    former_accounts: tuple[str, ...] = ()  # Those that sat, and left before the start.
    real_dice: bool = False
    start: Start | None = None
    league: str | None = None
    declined_by: int | None = None
    last_step: Step | None = None  # The step that an undo would take back.
    restored_set_asides: int = 0  # How many the log's undos repeat, which log_size.py limits.
    carry: Carry | None = None  # Set only between a bank and the start of the next turn.

    def contenders(self) -> list[Player]:
        return [player for player in self.players if not player.resigned]

    def seats_of(self, account: str) -> list[Player]:
        return [player for player in self.players if player.account == account]

    def named_challenges(self) -> dict[int, Reservation]:
        """Return the open seats that a challenge has reserved under a name, by seat."""
        reserved = () if self.rematch_of else ((p.seat, p.reservation) for p in self.players)
        return {seat: kept for seat, kept in reserved if kept and kept.name}

    def accounts(self) -> set[str]:
        """Return the accounts that host the game, sit in it or have a seat reserved."""
        asked = (player.reservation.account for player in self.players if player.reservation)
        return set(filter(None, [self.host, *(p.account for p in self.players), *asked]))

    def accounts_ever(self) -> set[str]:
        """Return every account that `accounts` has included at any time."""
        reserved = (player.reserved_for.account for player in self.players if player.reserved_for)
        return self.accounts() | set(filter(None, reserved)) | set(self.former_accounts)

    def seats_after(self, seat: int) -> tuple[int, ...]:
        """The other seats still playing, in the order in which they follow `seat`."""
        around = self.players[seat + 1 :] + self.players[:seat]
        return tuple(player.seat for player in around if not player.resigned)

    def leader(self) -> int:
        """The seat that would win now: of equal totals, the one reached first."""
        return min(self.contenders(), key=lambda p: (-p.score, p.scored_at, p.seat)).seat

    def least_bank(self, seat: int) -> int:
        return self.rules.least_bank(self.players[seat].score)

    def enters_dice(self, seat: int) -> bool:
        """Return whether this seat rolls real dice. An AI always rolls the server's."""
        return self.real_dice and self.players[seat].kind == "human"

    def undo_version(self) -> int | None:
        """Return the version that an undo would go back to, if there is a step to take back."""
        return self.last_step.version - 1 if self.last_step else None

    def ai_on_turn(self) -> bool:
        return self.turn is not None and self.players[self.turn.seat].kind == "ai"

    def unchanged_since(self, version: int) -> bool:
        """Return whether nothing has happened since `version`, except that time was given back."""
        before, after = self.extended
        return version == self.version or before <= version < after == self.version

    def expires_at(self) -> int | None:
        """The last moment before the turn clock, or else the idle limit, runs out."""
        if self.status == "finished":
            return None
        if self.turn and self.turn.deadline is not None:
            return self.turn.deadline
        # An AI that has not moved is waiting for a worker, which is no fault of the players.
        return None if self.ai_on_turn() else self.updated_at + IDLE_MS

    def is_overdue(self, now: int) -> bool:
        expires_at = self.expires_at()
        return expires_at is not None and now > expires_at
