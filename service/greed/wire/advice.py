"""Advice on a position, and the review of a game."""

from typing import Annotated, Literal

from greed.rules.faces import Face
from greed.wire.base import GAME_ID, Reply, doc, values_so_far
from greed.wire.game import Carry, FinalRound

NextStep = Literal["roll", "bank"]
Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
MistakeKind = Literal[
    "banked_too_early",
    "banked_a_loss",
    "opened_final_round_too_early",
    "rolled_too_long",
    "kept_too_many",
    "kept_too_few",
    "kept_wrong_dice",
    "took_carry_over",
    "passed_carry_over",
]

GREED_OUTS = "Under a `greed_out_penalty`, how many turns in a row each seat has greeded out."


class RankedMove(Reply):
    """A move, the player's chance of winning after it, and the facts behind that chance."""

    set_aside: Annotated[
        tuple[int, ...] | None,
        doc(
            "The positions in the roll of the dice to keep. It is null if there is no roll to "
            "choose from.",
            [0, 2],
        ),
    ]
    then: NextStep
    win_probability: Annotated[
        float, doc("The player's chance of winning after this move, from 0 to 1.", 0.548)
    ]
    points_at_stake: Annotated[
        int,
        doc(
            "The turn's points once the dice are set aside. A bank takes them, and a roll risks "
            "them.",
            350,
        ),
    ]
    dice_left: Annotated[
        int, doc("The number of dice left to roll once the dice are set aside.", 3)
    ]
    greed_out_chance: Annotated[
        float,
        doc(
            "The chance that rolling `dice_left` dice greeds out. For a bank, it is the risk "
            "avoided.",
            0.278,
        ),
    ]
    overtaken_chance: Annotated[
        float | None,
        doc(
            "The chance of being overtaken after banking `points_at_stake`. It is given, for a "
            "roll too, only if that bank would open the final round.",
            0.31,
        ),
    ] = None
    loses_for_certain: Annotated[
        bool,
        doc(
            "This is true for a bank that ends the player's last turn without taking the lead. "
            "It is left out otherwise."
        ),
    ] = False
    mistake: Annotated[
        str | None,
        doc(
            "The kind of mistake that the move is, compared with the best one. It is "
            "`banked_too_early`, `banked_a_loss`, `opened_final_round_too_early`, "
            "`rolled_too_long`, `kept_too_many`, `kept_too_few`, `kept_wrong_dice`, "
            "`took_carry_over` or `passed_carry_over`, and a later release may add more values. "
            "It is left out if there is none.",
            "banked_too_early",
        ),
    ] = None
    carry_over: Annotated[
        bool,
        doc(
            "This is true for the roll that takes the carry-over on offer. It is left out "
            "otherwise."
        ),
    ] = False


class Advice(Reply):
    """Every legal move, best first."""

    exact: Annotated[bool, doc("Whether the chances are exact. If not, they are estimates.")]
    win_probabilities: Annotated[
        tuple[float, ...],
        doc("Each seat's chance of winning, if everyone plays their best.", [0.548, 0.452]),
    ]
    moves: Annotated[
        tuple[RankedMove, ...],
        doc("The legal moves, best first. The list is empty if nothing in the roll scores."),
    ]


class Hint(Advice):
    """Advice for the player whose turn it is."""

    version: Annotated[int, doc("The version of the game that the advice is for.", 6)]


class ReviewMoment(Reply):
    """The chances of winning after one event."""

    version: Annotated[int, doc("The event's version.", 4)]
    win_probabilities: Annotated[
        tuple[float, ...], doc("Each seat's chance of winning, from 0 to 1.", [0.548, 0.452])
    ]


class ReviewPosition(Reply):
    """A situation in a game. Add the game's `rules`, and it is a body for `POST /v1/advice`."""

    scores: Annotated[
        tuple[int, ...], doc("The banked total of each seat, in playing order.", [4000, 4800])
    ]
    seat: Annotated[int, doc("The seat whose turn it is.", 0)]
    turn_points: Annotated[int, doc("The points set aside before this roll.", 0)]
    roll: Annotated[
        tuple[Face, ...] | None, doc("The dice to choose from. A position with `carry` has none.")
    ] = None
    dice_left: Annotated[int | None, doc("It is 6, in a position with `carry`.")] = None
    carry: Carry | None = None
    resigned: Annotated[tuple[int, ...], doc("The seats that have resigned, if any.")] = ()
    final_round: FinalRound | None = None
    leader: Annotated[
        int | None, doc("If several seats share the highest total, the one that wins.")
    ] = None
    greed_outs: Annotated[tuple[int, ...], doc(GREED_OUTS)] = ()


class ReviewDecision(Reply):
    """A decision that a player made, compared with the best move."""

    version: Annotated[int, doc("The version of the first event that the decision caused.", 5)]
    seat: Annotated[int, doc("The seat that made the decision.", 0)]
    turn: Annotated[int, doc("The turn's number.", 1)]
    roll: Annotated[
        tuple[Face, ...],
        doc(
            "The dice to choose from. It is empty for the choice of a carry-over.", ["g", "r", "d"]
        ),
    ]
    turn_points: Annotated[int, doc("The points set aside before this roll.", 0)]
    played: RankedMove
    best: RankedMove
    cost: Annotated[
        float,
        doc("How much lower the chance of winning was after `played` than after `best`.", 0.012),
    ]
    grade: Annotated[str, doc(f"How good the decision was. {values_so_far(Grade)}", "inaccuracy")]
    position: ReviewPosition


class MistakeTotal(Reply):
    """One player's mistakes of one kind."""

    kind: Annotated[
        str, doc(f"The kind of mistake. {values_so_far(MistakeKind)}", "banked_too_early")
    ]
    count: Annotated[int, doc("How many of the player's decisions were mistakes of this kind.", 3)]
    cost: Annotated[float, doc("The chance of winning that they cost in all.", 0.012)]


class SeatReview(Reply):
    """What led to one player's result. The parts add up: `start + luck + decisions = result`."""

    seat: Annotated[int, doc("The player's seat.", 0)]
    start: Annotated[float, doc("The player's chance of winning at the start of the game.", 0.548)]
    luck: Annotated[float, doc("The chance of winning that the dice added or took away.", 0.414)]
    decisions: Annotated[
        float,
        doc(
            "The chance of winning that all the players' decisions added or took away. It equals "
            "`gifts - mistakes`.",
            0.038,
        ),
    ]
    mistakes: Annotated[
        float, doc("The chance of winning that the player lost through their own decisions.", 0.012)
    ]
    gifts: Annotated[
        float,
        doc("The chance of winning that the player gained through the others' decisions.", 0.05),
    ]
    result: Annotated[int, doc("This is 1 for the winner, and 0 for everyone else.", 1)]
    drift: Annotated[
        float,
        doc(
            "The part of `luck` that comes from rounding in the AI's tables or from errors in "
            "its estimates, and not from the dice.",
            0.0001,
        ),
    ]
    mistake_kinds: Annotated[
        tuple[MistakeTotal, ...],
        doc("The player's mistakes by kind, with the commonest kind first."),
    ]


class Review(Reply):
    """The review of a finished game."""

    game_id: Annotated[str, doc("The game's id.", GAME_ID)]
    version: Annotated[int, doc("The game's last version.", 142)]
    exact: Annotated[bool, doc("Whether all the chances are exact. If not, some are estimates.")]
    timeline: Annotated[
        tuple[ReviewMoment, ...], doc("The chances of winning after each event of the game.")
    ]
    decisions: Annotated[
        tuple[ReviewDecision, ...], doc("Every decision that a player made, in order.")
    ]
    players: Annotated[tuple[SeatReview, ...], doc("A summary for each seat, in playing order.")]
