"""The events of a game's log. Each records an outcome, so folding them needs no dice.

`TYPE` is an event's name in logs and replies, and never changes. Its JSON follows from its fields.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from greed.rules.faces import Face
from greed.rules.house_rules import HouseRules
from greed.rules.state import Kind, Reason, Reservation

Time = Annotated[int, "Milliseconds since 1970. In JSON it is an RFC 3339 string."]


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
    TYPE: ClassVar = "game_created"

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
    TYPE: ClassVar = "player_joined"

    seat: int
    name: str
    ref: str | None
    account: str | None = None


@dataclass(frozen=True, slots=True)
class PlayerLeft:
    TYPE: ClassVar = "player_left"

    seat: int


@dataclass(frozen=True, slots=True)
class GameStarted:
    TYPE: ClassVar = "game_started"


@dataclass(frozen=True, slots=True)
class TurnStarted:
    TYPE: ClassVar = "turn_started"

    seat: int
    number: int
    deadline: Time | None


@dataclass(frozen=True, slots=True)
class TurnExtended:
    TYPE: ClassVar = "turn_extended"

    seat: int
    deadline: Time
    gap_from: Time
    gap_to: Time


@dataclass(frozen=True, slots=True)
class DiceRolled:
    TYPE: ClassVar = "dice_rolled"

    seat: int
    faces: tuple[Face, ...]
    hot: bool
    nonce: str


@dataclass(frozen=True, slots=True)
class DiceSetAside:
    TYPE: ClassVar = "dice_set_aside"

    seat: int
    positions: tuple[int, ...]
    faces: tuple[Face, ...]
    points: int
    turn_points: int


@dataclass(frozen=True, slots=True)
class TurnBanked:
    TYPE: ClassVar = "turn_banked"

    seat: int
    points: int
    score: int


@dataclass(frozen=True, slots=True)
class GreededOut:
    TYPE: ClassVar = "greeded_out"

    seat: int
    points_lost: int


@dataclass(frozen=True, slots=True)
class TurnTimedOut:
    TYPE: ClassVar = "turn_timed_out"

    seat: int
    points_lost: int


@dataclass(frozen=True, slots=True)
class FinalRoundStarted:
    TYPE: ClassVar = "final_round_started"

    seat: int


@dataclass(frozen=True, slots=True)
class PlayerResigned:
    TYPE: ClassVar = "player_resigned"

    seat: int
    reason: Literal["resigned", "timed_out"]
    points_lost: int


@dataclass(frozen=True, slots=True)
class GameFinished:
    TYPE: ClassVar = "game_finished"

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

EVENT_TYPES: dict[str, type[Event]] = {kind.TYPE: kind for kind in get_args(Event)}


class Entry(NamedTuple):
    """An event with its position in the log, counted from 1, and its time."""

    version: int
    at: Time
    event: Event
