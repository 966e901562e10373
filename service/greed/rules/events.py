"""The events of a game's log. Each records an outcome, so folding them needs no dice.

`TYPE` is an event's name in logs and replies, and never changes. Its JSON follows from its fields.
The OpenAPI spec takes each event's name from its class, and its descriptions from the docstring.
After adding an event, run mypy and tests/rules/test_new_events.py: they name what else to change.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from greed.rules.faces import Face
from greed.rules.house_rules import HouseRules
from greed.rules.state import Carry, FinalRound, Kept, Kind, Phase, Reason, Reservation, Start, Step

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
        real_dice: This is true if the people roll real dice, and enter what they rolled. Otherwise
            it is left out.
        start: The totals and the seat from which the game starts. It is left out unless the
            game's creator gave it.
        league: The label of the host's league that the game counts in. It is left out if there is
            none.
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
    real_dice: bool = False
    start: Start | None = None
    league: str | None = None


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
class CarriedOver:
    """A player took over the previous player's dice and points. Their roll follows.

    Attributes:
        seat: The seat that took them.
        points: The points that the turn starts with.
        dice_left: The number of dice to roll.
    """

    TYPE: ClassVar = "carried_over"

    seat: int
    points: int
    dice_left: int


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
        entered: This is true if a person rolled real dice and entered them. Otherwise it is left
            out.
    """

    TYPE: ClassVar = "dice_rolled"

    seat: int
    faces: tuple[Face, ...]
    hot: bool
    nonce: str
    entered: bool = False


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
class TurnRecorded:
    """A person entered a turn's result without its dice. `turn_banked` or `greeded_out` follows.

    Attributes:
        seat: The seat whose turn it was.
        points: The points that the player banked, or 0 for a greed out.
    """

    TYPE: ClassVar = "turn_recorded"

    seat: int
    points: int


@dataclass(frozen=True, slots=True)
class TurnCorrected:
    """An earlier turn was given new points, and its player's total changed by the difference.

    Attributes:
        seat: The seat whose turn it was.
        number: The turn's number, as in its `turn_started`.
        points: The turn's new points.
        score: The player's new total.
    """

    TYPE: ClassVar = "turn_corrected"

    seat: int
    number: int
    points: int
    score: int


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
class PenaltyPaid:
    """A player's third greed out in a row cost them points, and their count starts again.

    Attributes:
        seat: The seat that paid.
        points: The points that the player lost. It is less than the penalty if they had fewer.
        score: The player's new total.
    """

    TYPE: ClassVar = "penalty_paid"

    seat: int
    points: int
    score: int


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
class RestoredPosition:
    """The position that holds again after an undo.

    Attributes:
        scores: The total of each seat, in playing order.
        scored_at: For each seat, the version at which it reached its total. This breaks ties.
        greed_outs: For each seat, the greed outs in a row that count toward a penalty.
        number: The turn's number.
        seat: The seat whose turn it is.
        phase: What the seat must do next.
        points: The points of the turn so far.
        dice_left: The number of dice that have not been set aside.
        kept: The dice set aside in this turn, roll by roll.
        roll: The dice on the table. It is left out unless the phase is `set_aside`.
        carry: The carry-over that is on offer. It is left out if there is none.
        final_round: The final round. It is left out if that has not started.
        undo: The step that another undo would take back. It is left out if there is none.
    """

    scores: tuple[int, ...]
    scored_at: tuple[int, ...]
    greed_outs: tuple[int, ...]
    number: int
    seat: int
    phase: Phase
    points: int
    dice_left: int
    kept: tuple[Kept, ...]
    roll: tuple[Face, ...] | None = None
    carry: Carry | None = None
    final_round: FinalRound | None = None
    undo: Step | None = None


@dataclass(frozen=True, slots=True)
class MoveUndone:
    """A person took back the latest step. The events after `back_to` stay, but no longer count.

    Attributes:
        seat: The seat that asked for the undo.
        back_to: The version whose position holds again.
        step: The step that was taken back, together with everything that followed it.
        restored: The position at version `back_to`.
    """

    TYPE: ClassVar = "move_undone"

    seat: int
    back_to: int
    step: Step
    restored: RestoredPosition


@dataclass(frozen=True, slots=True)
class GameFinished:
    """The game ended. This is the last event of a game.

    Attributes:
        winner: The seat that won. It is null if nobody won.
        scores: The final total of each seat, in playing order.
        reason: Why the game ended.
        secret: The secret from which all the rolls were computed, in hex.
        declined_by: The seat of the player who declined, if they were challenged by name.
            Otherwise it is left out.
    """

    TYPE: ClassVar = "game_finished"

    winner: int | None
    scores: tuple[int, ...]
    reason: Reason
    secret: str
    declined_by: int | None = None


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
    | TurnRecorded
    | MoveUndone
    | CarriedOver
    | PenaltyPaid
    | TurnCorrected
)

EVENT_TYPES: dict[str, type[Event]] = {kind.TYPE: kind for kind in get_args(Event)}


class Entry(NamedTuple):
    """An event with its position in the log, counted from 1, and its time."""

    version: int
    at: Time
    event: Event
