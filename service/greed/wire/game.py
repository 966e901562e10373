"""A game and its parts, and the replies that seat a player."""

from typing import Annotated, Literal

from greed.rules.faces import Face
from greed.rules.state import Kind, Phase, Reason, Status, StepKind
from greed.wire.base import ACCOUNT_ID, GAME_ID, REF, TIME, Reply, Time, doc, values_so_far
from greed.wire.house_rules import Rules

Level = Literal["easy", "normal", "optimal"]

_COMMITMENT = "bb824020cf29e53ad9364e69355e38ab7010d3f6c37a3042f67cfd9a2843c037"


class Reservation(Reply):
    """The player for whom an open seat is reserved."""

    account: Annotated[
        str | None,
        doc(
            "The id of the account that may take the seat. It is left out if there is none.",
            ACCOUNT_ID,
        ),
    ] = None
    ref: Annotated[
        str | None,
        doc("The `ref` that the account must send when it joins. It is left out if there is none."),
    ] = None
    name: Annotated[
        str | None,
        doc(
            "The name that the challenger gave the player or, in a rematch, the name that they "
            "had in the previous game. It is left out if there is none.",
            "Grace",
        ),
    ] = None


class Seat(Reply):
    """A seat, and who has it."""

    seat: Annotated[int, doc("The seat's number. Seats count from 0, in playing order.", 0)]
    kind: Kind
    name: Annotated[str | None, doc("The player's name. It is null while the seat is open.", "Ada")]
    ref: Annotated[
        str | None,
        doc(
            "The id that the player has in the app that seated them, such as a chat user's id. "
            "It is null if the app sent none.",
            REF,
        ),
    ]
    level: Annotated[
        str | None,
        doc(f"How well the AI plays, or null if the seat is not an AI's. {values_so_far(Level)}"),
    ]
    account: Annotated[
        str | None,
        doc(
            "The id of the account that holds the seat. It is left out if there is none.",
            ACCOUNT_ID,
        ),
    ] = None
    reserved: Annotated[
        bool,
        doc("This is true while an open seat is reserved for someone. Otherwise it is left out."),
    ] = False
    reserved_for: Reservation | None = None


class Player(Seat, kw_only=True):
    """A seat, with its player's score."""

    score: Annotated[int, doc("The total of the points that the player has banked.", 1250)]
    resigned: Annotated[bool, doc("Whether the player has left the game.")]
    greed_outs: Annotated[
        int | None,
        doc(
            "How many times in a row the player has greeded out. The third costs the "
            "`greed_out_penalty`. It is left out if the game has no penalty."
        ),
    ] = None


class KeptDice(Reply):
    """The dice that were set aside from one roll."""

    faces: Annotated[tuple[Face, ...], doc("The faces of the dice.", ["g", "r", "d"])]
    points: Annotated[int, doc("The points that these dice are worth.", 600)]


class SetAsideOption(Reply):
    """Dice that may be set aside. Other positions that show the same faces are legal too."""

    positions: Annotated[
        tuple[int, ...], doc("The positions of these dice in the roll, counted from 0.", [0, 2])
    ]
    points: Annotated[int, doc("The points that these dice are worth.", 150)]
    dice_left: Annotated[
        int,
        doc(
            "The number of dice that would be left to roll. It is 6 if all the dice would be set "
            "aside, because the player may then roll all six again (a hot roll).",
            1,
        ),
    ]
    can_bank: Annotated[bool, doc("Whether the player could bank after setting these dice aside.")]
    faces: Annotated[tuple[Face, ...], doc("The faces of these dice.", ["g", "d"])]


class Carry(Reply):
    """The points and dice that the previous player left. `carry_over` on a roll takes them."""

    points: Annotated[int, doc("The points that the turn would start with.", 600)]
    dice_left: Annotated[int, doc("The number of dice to roll.", 3)]


class Turn(Reply):
    """The turn that is being played."""

    number: Annotated[int, doc("The turn's number. Turns count from 1, across all seats.", 1)]
    seat: Annotated[int, doc("The seat whose turn it is.", 0)]
    phase: Annotated[Phase, doc("What the seat must do next.")]
    points: Annotated[
        int,
        doc(
            "The points set aside in this turn. They are lost if a roll scores nothing (a greed "
            "out).",
            600,
        ),
    ]
    dice_left: Annotated[
        int,
        doc(
            "The number of dice that have not been set aside. Once all six have been, it is 6 "
            "again.",
            3,
        ),
    ]
    can_bank: Annotated[
        bool, doc("Whether the player may bank now, without setting more dice aside.")
    ]
    deadline: Annotated[
        Time | None, doc("When the turn clock runs out. It is null if the turn has no clock.", TIME)
    ]
    kept: Annotated[
        tuple[KeptDice, ...],
        doc(
            "All the dice set aside in this turn, roll by roll, including those before a hot roll."
        ),
    ]
    roll: Annotated[
        tuple[Face, ...] | None,
        doc(
            "The dice that were just rolled. It is null unless the phase is `set_aside`.",
            ["g", "r", "d"],
        ),
    ]
    options: Annotated[
        tuple[SetAsideOption, ...],
        doc(
            "The legal ways to set dice aside from `roll`, with the most points first. Choices "
            "that keep the same faces are listed once."
        ),
    ]
    carry: Carry | None = None


class Start(Reply):
    """The totals from which a game started, and the seat that played first."""

    scores: Annotated[
        tuple[int, ...], doc("The starting total of each seat, in playing order.", [1250, 900])
    ]
    seat: Annotated[int, doc("The seat that played first.", 1)]


class Step(Reply):
    """A person's step, which one undo takes back together with everything that followed it."""

    kind: Annotated[str, doc(f"What the person did. {values_so_far(StepKind)}", "bank")]
    seat: Annotated[int, doc("The seat that made the step.", 0)]
    version: Annotated[int, doc("The version of the step's first event.", 6)]
    points: Annotated[
        int, doc("The points that were set aside, banked or recorded. It is 0 for a roll.", 600)
    ]
    faces: Annotated[
        tuple[Face, ...],
        doc(
            "The dice that were rolled or set aside. It is empty for the other kinds.",
            ["g", "r", "d"],
        ),
    ]


class FinalRound(Reply):
    """Once a player reaches the target, every other player gets one more turn."""

    opened_by: Annotated[int, doc("The seat that reached the target.", 1)]
    seats_left: Annotated[
        tuple[int, ...],
        doc(
            "The seats that have not finished their last turn, starting with the one that is "
            "playing.",
            [0],
        ),
    ]


class Fairness(Reply):
    """The values that let you check that the dice were fair."""

    commitment: Annotated[
        str,
        doc(
            "The SHA-256 of the dice secret, in hex. Save it before the first roll, so that you "
            "can check the secret against it after the game.",
            _COMMITMENT,
        ),
    ]
    secret: Annotated[
        str | None,
        doc(
            "The secret from which all the rolls are computed, in hex. It is null until the game "
            "is finished."
        ),
    ]
    seeded: Annotated[
        bool,
        doc("Whether the game's creator chose the secret with `seed`, and so could know the dice."),
    ]


class Game(Reply):
    """The state of a game. Its `turn` is null unless its `status` is `playing`."""

    id: Annotated[
        str,
        doc(
            "The game's id. It cannot be guessed, and anyone who has it may watch the game.",
            GAME_ID,
        ),
    ]
    version: Annotated[int, doc("The version of the game's last event. Events count from 1.", 6)]
    status: Status
    created_at: Annotated[Time, doc("When the game was created.", TIME)]
    public: Annotated[bool, doc("Whether the lobby lists the game.")]
    turn_seconds: Annotated[
        int | None,
        doc("The seconds that a human has for each turn. It is null if there is no turn clock."),
    ]
    rules: Rules
    players: Annotated[tuple[Player, ...], doc("The seats, in playing order.")]
    turn: Turn | None
    final_round: FinalRound | None
    winner: Annotated[
        int | None, doc("The seat that won. It is null until the game ends, and if nobody won.")
    ]
    reason: Annotated[
        str | None, doc(f"Why the game ended, or null if it has not. {values_so_far(Reason)}")
    ]
    fairness: Fairness
    host: Annotated[
        str | None,
        doc(
            "The id of the account that created the game. It is left out if there is none.",
            ACCOUNT_ID,
        ),
    ] = None
    rematch_of: Annotated[
        str | None,
        doc("The id of the previous game, in a rematch. It is left out if there is none.", GAME_ID),
    ] = None
    real_dice: Annotated[
        bool,
        doc(
            "This is true if the people roll real dice, and enter what they rolled. In such a "
            "game, `undo` is the step that an undo would take back, and is left out if there is "
            "none. Otherwise it is left out."
        ),
    ] = False
    start: Start | None = None
    undo: Step | None = None
    league: Annotated[
        str | None,
        doc(
            "The label of the host's league that the game counts in. It is left out if there is "
            "none.",
            "2026-W52",
        ),
    ] = None
    finished_at: Annotated[
        Time | None,
        doc("When the game finished. It is left out until then.", "2026-01-31T18:24:05.123Z"),
    ] = None
    declined_by: Annotated[
        int | None,
        doc(
            "The seat of the player who declined the game, if they were challenged by name. "
            "Otherwise it is left out."
        ),
    ] = None


class SeatToken(Reply):
    """A token that lets you move for one seat. Save it, because you cannot fetch it later."""

    seat: Annotated[int, doc("The seat that the token is for.", 0)]
    token: Annotated[str, doc("Send this with each move, as `Authorization: Bearer <token>`.")]


class JoinedGame(Reply):
    """The game, and the token for the seat that you took."""

    game: Game
    tokens: Annotated[
        tuple[SeatToken, ...], doc("A token for each human seat that this request filled.")
    ]


class CreatedGame(JoinedGame):
    """The new game, with its tokens and its invite."""

    invite: Annotated[
        str | None,
        doc(
            "Give this to the people whom you invite, who send it when they join. It is null if "
            "the game has no invite."
        ),
    ]


class OwnSeats(Reply):
    """The seats that you hold in a game."""

    seats: Annotated[
        tuple[int, ...],
        doc("The seats, in playing order. It is empty for an account that has no seat.", [0]),
    ]


class GamePage(Reply):
    """One page of a list of games."""

    games: Annotated[
        tuple[Game, ...], doc("The games, newest first unless you ask for another order.")
    ]
    next_cursor: Annotated[
        str | None, doc("Send this as `cursor` to get the next page. It is null on the last page.")
    ]
