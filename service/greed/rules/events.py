"""What happened. Events record outcomes, so folding them needs no dice."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from greed.rules.faces import Face
from greed.rules.house_rules import HouseRules
from greed.rules.state import Kind, Reason, Reservation


@dataclass(frozen=True, slots=True)
class Seat:
    seat: int
    kind: Kind
    name: str | None = None
    ref: str | None = None
    level: str | None = None
    account: str | None = None
    reserved: bool = False
    reserved_for: Reservation | None = None


@dataclass(frozen=True, slots=True)
class GameCreated:
    game_id: str
    players: tuple[Seat, ...]
    rules: HouseRules
    turn_seconds: int | None
    public: bool
    commitment: str
    seeded: bool
    host: str | None = None
    rematch_of: str | None = None


@dataclass(frozen=True, slots=True)
class PlayerJoined:
    seat: int
    name: str
    ref: str | None
    account: str | None = None


@dataclass(frozen=True, slots=True)
class PlayerLeft:
    seat: int


@dataclass(frozen=True, slots=True)
class GameStarted:
    pass


@dataclass(frozen=True, slots=True)
class TurnStarted:
    seat: int
    number: int
    deadline: int | None


@dataclass(frozen=True, slots=True)
class TurnExtended:
    seat: int
    deadline: int
    gap_from: int
    gap_to: int


@dataclass(frozen=True, slots=True)
class DiceRolled:
    seat: int
    faces: tuple[Face, ...]
    hot: bool
    nonce: str


@dataclass(frozen=True, slots=True)
class DiceSetAside:
    seat: int
    positions: tuple[int, ...]
    faces: tuple[Face, ...]
    points: int
    turn_points: int


@dataclass(frozen=True, slots=True)
class TurnBanked:
    seat: int
    points: int
    score: int


@dataclass(frozen=True, slots=True)
class GreededOut:
    seat: int
    points_lost: int


@dataclass(frozen=True, slots=True)
class TurnTimedOut:
    seat: int
    points_lost: int


@dataclass(frozen=True, slots=True)
class FinalRoundStarted:
    seat: int


@dataclass(frozen=True, slots=True)
class PlayerResigned:
    seat: int
    reason: Literal["resigned", "timed_out"]
    points_lost: int


@dataclass(frozen=True, slots=True)
class GameFinished:
    winner: int | None
    scores: tuple[int, ...]
    reason: Reason
    secret: str


Event = (
    GameCreated
    | PlayerJoined
    | PlayerLeft
    | GameStarted
    | TurnStarted
    | TurnExtended
    | DiceRolled
    | DiceSetAside
    | TurnBanked
    | GreededOut
    | TurnTimedOut
    | FinalRoundStarted
    | PlayerResigned
    | GameFinished
)

# Spelled out, because stored logs must outlive any renaming of the classes.
EVENT_TYPES: dict[str, type[Event]] = {
    "game_created": GameCreated,
    "player_joined": PlayerJoined,
    "player_left": PlayerLeft,
    "game_started": GameStarted,
    "turn_started": TurnStarted,
    "turn_extended": TurnExtended,
    "dice_rolled": DiceRolled,
    "dice_set_aside": DiceSetAside,
    "turn_banked": TurnBanked,
    "greeded_out": GreededOut,
    "turn_timed_out": TurnTimedOut,
    "final_round_started": FinalRoundStarted,
    "player_resigned": PlayerResigned,
    "game_finished": GameFinished,
}
TYPE_NAMES = {event_type: name for name, event_type in EVENT_TYPES.items()}


class Entry(NamedTuple):
    """An event in its place in a log."""

    version: int
    at: int
    event: Event
