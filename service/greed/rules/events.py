"""The events of a game's log. Each records an outcome, so folding them needs no dice.

`TYPE` is an event's name in logs and replies, and never changes. Its JSON follows from its fields.
The OpenAPI spec takes each event's name from its class, and its descriptions from the docstring.
After adding an event, run mypy and tests/rules/test_new_events.py: they name what else to change.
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
    """A game was created. This is the first event of every game.

    Attributes:
        game_id: The game's id.
        players: The seats, in playing order.
        rules: The game's house rules.
        turn_seconds: The seconds that a human has for each turn. It is null if there is no turn
            clock.
        public: Whether the lobby lists the game.
        commitment: The SHA-256 of the dice secret, in hex.
        seeded: Whether the game's creator chose the secret, and so could know the dice.
        host: The id of the account that created the game. It is left out if there is none.
        rematch_of: The id of the previous game. It is left out unless this game is a rematch.
    """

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
    """A player took an open seat.

    Attributes:
        seat: The seat that the player took.
        name: The player's name.
        ref: The id that the player has in the app that seated them. It is null if the app sent
            none.
        account: The id of the account that holds the seat. It is left out if there is none.
    """

    TYPE: ClassVar = "player_joined"

    seat: int
    name: str
    ref: str | None
    account: str | None = None


@dataclass(frozen=True, slots=True)
class PlayerLeft:
    """A player left before the game started.

    Attributes:
        seat: The seat that is open again.
    """

    TYPE: ClassVar = "player_left"

    seat: int


@dataclass(frozen=True, slots=True)
class GameStarted:
    """All the seats are taken, so the game has started."""

    TYPE: ClassVar = "game_started"


@dataclass(frozen=True, slots=True)
class TurnStarted:
    """A player's turn started.

    Attributes:
        seat: The seat whose turn it is.
        number: The turn's number. Turns count from 1, across all seats.
        deadline: When the turn clock runs out. It is null if the turn has no clock.
    """

    TYPE: ClassVar = "turn_started"

    seat: int
    number: int
    deadline: Time | None


@dataclass(frozen=True, slots=True)
class TurnExtended:
    """The service was down during a turn, so the player got the lost time back.

    Attributes:
        seat: The seat whose turn it is.
        deadline: When the turn clock runs out. This replaces the earlier deadline.
        gap_from: The last time before the outage at which the service could take moves.
        gap_to: The first time after the outage at which it could take moves again.
    """

    TYPE: ClassVar = "turn_extended"

    seat: int
    deadline: Time
    gap_from: Time
    gap_to: Time


@dataclass(frozen=True, slots=True)
class DiceRolled:
    """A player rolled the dice that were not set aside.

    Attributes:
        seat: The seat that rolled.
        faces: The faces that the dice show.
        hot: Whether this is a hot roll: the player had set all six dice aside, and rolled all six
            again.
        nonce: The text that was mixed into this roll. It is the latest nonce that any player sent,
            or empty if there was none.
    """

    TYPE: ClassVar = "dice_rolled"

    seat: int
    faces: tuple[Face, ...]
    hot: bool
    nonce: str


@dataclass(frozen=True, slots=True)
class DiceSetAside:
    """A player set aside scoring dice from the latest roll.

    Attributes:
        seat: The seat that set them aside.
        positions: The positions of the dice in that roll, counted from 0.
        faces: The faces that the dice show.
        points: The points that these dice are worth.
        turn_points: The points of the turn so far, including these.
    """

    TYPE: ClassVar = "dice_set_aside"

    seat: int
    positions: tuple[int, ...]
    faces: tuple[Face, ...]
    points: int
    turn_points: int


@dataclass(frozen=True, slots=True)
class TurnBanked:
    """A player ended their turn and added its points to their total.

    Attributes:
        seat: The seat that banked.
        points: The points of the turn.
        score: The player's new total.
    """

    TYPE: ClassVar = "turn_banked"

    seat: int
    points: int
    score: int


@dataclass(frozen=True, slots=True)
class GreededOut:
    """Nothing in the latest roll scores, so the turn is over and its points are lost.

    Attributes:
        seat: The seat that rolled.
        points_lost: The points that the player had set aside in the turn.
    """

    TYPE: ClassVar = "greeded_out"

    seat: int
    points_lost: int


@dataclass(frozen=True, slots=True)
class TurnTimedOut:
    """The turn clock ran out, so the turn is over and its points are lost.

    Attributes:
        seat: The seat that ran out of time.
        points_lost: The points that the player had set aside in the turn.
    """

    TYPE: ClassVar = "turn_timed_out"

    seat: int
    points_lost: int


@dataclass(frozen=True, slots=True)
class FinalRoundStarted:
    """A player reached the target, so every other player gets one more turn.

    Attributes:
        seat: The seat that reached the target.
    """

    TYPE: ClassVar = "final_round_started"

    seat: int


@dataclass(frozen=True, slots=True)
class PlayerResigned:
    """A player is out of the game. They take no more turns and cannot win.

    Attributes:
        seat: The seat that is out.
        reason: Whether the player chose to resign, or ran out of time three turns in a row.
        points_lost: The points that the player had set aside, if it was their turn. Otherwise it is
            0.
    """

    TYPE: ClassVar = "player_resigned"

    seat: int
    reason: Literal["resigned", "timed_out"]
    points_lost: int


@dataclass(frozen=True, slots=True)
class GameFinished:
    """The game ended. This is the last event of a game.

    Attributes:
        winner: The seat that won. It is null if nobody won.
        scores: The final total of each seat, in playing order.
        reason: Why the game ended.
        secret: The secret from which all the rolls were computed, in hex.
    """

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
