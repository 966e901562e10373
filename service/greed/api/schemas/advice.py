"""Positions, advice and reviews."""

from typing import Any, get_args

from marshmallow import fields, post_load

from greed.ai.coach.facts import MistakeKind
from greed.api.schemas.base import (
    Reply,
    Request,
    StrictInteger,
    StrictList,
    between,
    boolean,
    choice,
    described,
    faces,
    integer,
    integers,
    list_of,
    number,
    optional_string,
    string,
    values_so_far,
)
from greed.api.schemas.dice import numbers_as_faces, numbers_field
from greed.api.schemas.examples import GAME_ID
from greed.api.schemas.game import CarrySchema, FinalRoundSchema
from greed.api.schemas.house_rules import RulesRequestSchema
from greed.rules.faces import DICE
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY, STEP
from greed.rules.limits import MAX_SEATS, MAX_TOTAL, MIN_SEATS

_MISTAKE_KINDS = values_so_far(get_args(MistakeKind))
_GREED_OUTS = "Under a `greed_out_penalty`, how many turns in a row each seat has greeded out."


def _seat(description: str, **options: Any) -> StrictInteger:
    return StrictInteger(validate=between(0, MAX_SEATS - 1), **described(description), **options)


def _points(description: str, **options: Any) -> StrictInteger:
    return StrictInteger(
        validate=between(0, MAX_TOTAL), **described(description, multipleOf=STEP), **options
    )


def _chances(description: str) -> fields.List[float]:
    return fields.List(fields.Float(), **described(description, [0.548, 0.452]))


class FinalRoundRequestSchema(Request):
    """The state of the final round, if it has started."""

    opened_by = _seat("The seat that reached the target.", required=True)
    seats_left = StrictList(
        _seat("A seat's number."),
        1,
        MAX_SEATS,
        required=True,
        **described(
            "The seats that have not finished their last turn, starting with the one that is "
            "playing."
        ),
    )


class CarryRequestSchema(Request):
    """The carry-over that is on offer, at the start of a turn under the house rule `carry_over`."""

    points = _points("The points that the previous player banked.", required=True)
    dice_left = StrictInteger(
        validate=between(1, DICE),
        required=True,
        **described("The number of dice that they left. It is 6 if they set every die aside."),
    )


class PositionSchema(Request):
    """A situation in a game. Give one of `roll`, `numbers` and `dice_left`."""

    scores = StrictList(
        _points("A seat's banked total."),
        MIN_SEATS,
        MAX_SEATS,
        required=True,
        **described("The banked total of each seat, in playing order."),
    )
    seat = _seat("The seat whose turn it is.", required=True)
    turn_points = _points(
        "The points already set aside in this turn. Do not count the dice in `roll`."
    )
    roll = StrictList(
        choice("Face"),
        1,
        DICE,
        **described("The dice that the player has rolled and must choose from."),
    )
    dice_left = StrictInteger(
        validate=between(1, DICE),
        **described(
            "The number of dice left to roll, after a set-aside or at the start of a turn."
        ),
    )
    rules = fields.Nested(RulesRequestSchema)
    resigned = StrictList(
        _seat("A seat's number."), 0, MAX_SEATS, **described("The seats that have resigned.")
    )
    final_round = fields.Nested(FinalRoundRequestSchema)
    leader = _seat(
        "If several seats share the highest total, the one that reached it first and so wins a tie."
    )
    numbers = numbers_field("roll")
    greed_outs = StrictList(
        StrictInteger(validate=between(0, GREED_OUTS_TO_PENALTY - 1)),
        0,
        MAX_SEATS,
        **described(f"{_GREED_OUTS} The default is 0 for every seat."),
    )
    carry = fields.Nested(CarryRequestSchema)

    @post_load
    def _read_dice(self, body: dict[str, Any], **_: Any) -> dict[str, Any]:
        return numbers_as_faces(body, "roll")


class RankedMoveSchema(Reply):
    """A move, the player's chance of winning after it, and the facts behind that chance."""

    set_aside = integers(
        "The positions in the roll of the dice to keep. It is null if there is no roll to choose "
        "from.",
        [0, 2],
        null=True,
    )
    then = choice("NextStep")
    win_probability = number("The player's chance of winning after this move, from 0 to 1.", 0.548)
    points_at_stake = integer(
        "The turn's points once the dice are set aside. A bank takes them, and a roll risks them.",
        350,
    )
    dice_left = integer("The number of dice left to roll once the dice are set aside.", 3)
    greed_out_chance = number(
        "The chance that rolling `dice_left` dice greeds out. For a bank, it is the risk avoided.",
        0.278,
    )
    overtaken_chance = fields.Float(
        **described(
            "The chance of being overtaken after banking `points_at_stake`. It is given, for a "
            "roll too, only if that bank would open the final round.",
            0.31,
            optional=True,
        )
    )
    loses_for_certain = fields.Boolean(
        **described(
            "This is true for a bank that ends the player's last turn without taking the lead. "
            "It is left out otherwise.",
            optional=True,
        )
    )
    mistake = optional_string(
        f"The kind of mistake that the move is, compared with the best one. {_MISTAKE_KINDS}",
        "banked_too_early",
    )
    carry_over = fields.Boolean(
        **described(
            "This is true for the roll that takes the carry-over on offer. It is left out "
            "otherwise.",
            optional=True,
        )
    )


class AdviceSchema(Reply):
    """Every legal move, best first."""

    exact = boolean("Whether the chances are exact. If not, they are estimates.")
    win_probabilities = _chances("Each seat's chance of winning, if everyone plays their best.")
    moves = list_of(
        RankedMoveSchema,
        "The legal moves, best first. The list is empty if nothing in the roll scores.",
    )


class HintSchema(AdviceSchema):
    """Advice for the player whose turn it is."""

    version = integer("The version of the game that the advice is for.", 6)


class ReviewMomentSchema(Reply):
    """The chances of winning after one event."""

    version = integer("The event's version.", 4)
    win_probabilities = _chances("Each seat's chance of winning, from 0 to 1.")


class ReviewPositionSchema(Reply):
    """A situation in a game. Add the game's `rules`, and it is a body for `POST /v1/advice`."""

    scores = integers("The banked total of each seat, in playing order.", [4000, 4800])
    seat = integer("The seat whose turn it is.", 0)
    turn_points = integer("The points set aside before this roll.", 0)
    roll = fields.List(
        choice("Face"),
        **described("The dice to choose from. A position with `carry` has none.", optional=True),
    )
    dice_left = fields.Integer(**described("It is 6, in a position with `carry`.", optional=True))
    carry = fields.Nested(CarrySchema, metadata={"optional": True})
    resigned = fields.List(
        fields.Integer(), **described("The seats that have resigned, if any.", optional=True)
    )
    final_round = fields.Nested(FinalRoundSchema, metadata={"optional": True})
    leader = fields.Integer(
        **described("If several seats share the highest total, the one that wins.", optional=True)
    )
    greed_outs = fields.List(fields.Integer(), **described(_GREED_OUTS, optional=True))


class ReviewDecisionSchema(Reply):
    """A decision that a player made, compared with the best move."""

    version = integer("The version of the first event that the decision caused.", 5)
    seat = integer("The seat that made the decision.", 0)
    turn = integer("The turn's number.", 1)
    roll = faces("The dice to choose from. It is empty for the choice of a carry-over.")
    turn_points = integer("The points set aside before this roll.", 0)
    played = fields.Nested(RankedMoveSchema)
    best = fields.Nested(RankedMoveSchema)
    cost = number(
        "How much lower the chance of winning was after `played` than after `best`.", 0.012
    )
    grade = string(
        "How good the decision was. "
        + values_so_far(["best", "good", "inaccuracy", "mistake", "blunder"]),
        "inaccuracy",
    )
    position = fields.Nested(ReviewPositionSchema)


class MistakeTotalSchema(Reply):
    """One player's mistakes of one kind."""

    kind = string(f"The kind of mistake. {_MISTAKE_KINDS}", "banked_too_early")
    count = integer("How many of the player's decisions were mistakes of this kind.", 3)
    cost = number("The chance of winning that they cost in all.", 0.012)


class ReviewAccountSchema(Reply):
    """What led to one player's result. The parts add up: `start + luck + decisions = result`."""

    seat = integer("The player's seat.", 0)
    start = number("The player's chance of winning at the start of the game.", 0.548)
    luck = number("The chance of winning that the dice added or took away.", 0.414)
    decisions = number(
        "The chance of winning that all the players' decisions added or took away. It equals "
        "`gifts - mistakes`.",
        0.038,
    )
    mistakes = number(
        "The chance of winning that the player lost through their own decisions.", 0.012
    )
    gifts = number(
        "The chance of winning that the player gained through the others' decisions.", 0.05
    )
    result = integer("This is 1 for the winner, and 0 for everyone else.", 1)
    drift = number(
        "The part of `luck` that comes from rounding in the AI's tables or from errors in its "
        "estimates, and not from the dice.",
        0.0001,
    )
    mistake_kinds = list_of(
        MistakeTotalSchema, "The player's mistakes by kind, with the commonest kind first."
    )


class ReviewSchema(Reply):
    """The review of a finished game."""

    game_id = string("The game's id.", GAME_ID)
    version = integer("The game's last version.", 142)
    exact = boolean("Whether all the chances are exact. If not, some are estimates.")
    timeline = list_of(ReviewMomentSchema, "The chances of winning after each event of the game.")
    decisions = list_of(ReviewDecisionSchema, "Every decision that a player made, in order.")
    players = list_of(ReviewAccountSchema, "A summary for each seat, in playing order.")
