"""Positions, advice and reviews."""

from typing import Any

from marshmallow import fields

from greed.api.schemas.base import (
    Items,
    Reply,
    Request,
    Whole,
    about,
    between,
    boolean,
    choice,
    faces,
    integer,
    integers,
    many,
    number,
    string,
)
from greed.api.schemas.examples import GAME_ID
from greed.api.schemas.house_rules import RulesRequestSchema
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP
from greed.rules.limits import MAX_SEATS, MAX_TOTAL, MIN_SEATS


def _seat(description: str, **options: Any) -> Whole:
    return Whole(validate=between(0, MAX_SEATS - 1), **about(description), **options)


def _points(description: str) -> Whole:
    return Whole(validate=between(0, MAX_TOTAL), **about(description, multipleOf=STEP))


def _chances(description: str) -> fields.List[float]:
    return fields.List(fields.Float(), **about(description, [0.548, 0.452]))


class FinalRoundRequestSchema(Request):
    """A final round under way."""

    opened_by = _seat("The seat that reached the target.", required=True)
    seats_left = Items(
        _seat("A seat."),
        1,
        MAX_SEATS,
        required=True,
        **about("The seats yet to finish their last turn, the one on turn first."),
    )


class PositionSchema(Request):
    """A moment of a game. Give either `roll` or `dice_left`."""

    scores = Items(
        _points("A total."), MIN_SEATS, MAX_SEATS, required=True, **about("Each seat's total.")
    )
    seat = _seat("The seat on turn.", required=True)
    turn_points = _points("The points set aside this turn, without the dice on the table.")
    roll = Items(choice("Face"), 1, DICE, **about("The dice on the table."))
    dice_left = Whole(
        validate=between(1, DICE),
        **about("The dice to roll, after a set-aside or at the start of a turn."),
    )
    rules = fields.Nested(RulesRequestSchema)
    resigned = Items(_seat("A seat."), 0, MAX_SEATS, **about("The seats that have resigned."))
    final_round = fields.Nested(FinalRoundRequestSchema)
    leader = _seat("The seat that wins a tie at the top.")


class RankedMoveSchema(Reply):
    """A move, and the mover's chance of winning after it."""

    set_aside = integers("Positions in the roll. Null without a roll.", [0, 2], null=True)
    then = choice("NextStep")
    win_probability = number("From 0 to 1.", 0.548)


class AdviceSchema(Reply):
    """Every legal move, best first."""

    exact = boolean("False where the figures are estimates.")
    win_probabilities = _chances("Each seat's chance, if all play their best.")
    moves = many(RankedMoveSchema, "Best first. Empty if the roll greeds out.")


class HintSchema(AdviceSchema):
    """Advice for the seat on turn."""

    version = integer("The version that the advice holds for.", 6)


class ReviewMomentSchema(Reply):
    """The chances after one event."""

    version = integer("The event's version.", 4)
    win_probabilities = _chances("Each seat's chance.")


class ReviewDecisionSchema(Reply):
    """One choice, beside the best one."""

    version = integer("The version of the choice's first event.", 5)
    seat = integer("Who chose.", 0)
    turn = integer("The turn's number.", 1)
    roll = faces("The dice on the table.")
    turn_points = integer("The points set aside before this roll.", 0)
    played = fields.Nested(RankedMoveSchema)
    best = fields.Nested(RankedMoveSchema)
    cost = number("The chance of winning that was given up.", 0.012)
    grade = string(
        "`best`, `good`, `inaccuracy`, `mistake` or `blunder`; more may be added.", "inaccuracy"
    )


class ReviewAccountSchema(Reply):
    """How a player came by their result: `start + luck + decisions = result`."""

    seat = integer("The seat.", 0)
    start = number("The chance of winning at the start.", 0.548)
    luck = number("What the dice added or took.", 0.414)
    decisions = number("What everyone's choices added or took: `gifts - mistakes`.", 0.038)
    mistakes = number("What the player's own choices cost.", 0.012)
    gifts = number("What the other players' choices gave.", 0.05)
    result = integer("1 for the winner, otherwise 0.", 1)
    drift = number(
        "The part of `luck` that is rounding in a table, or the error of an estimate.", 0.0001
    )


class ReviewSchema(Reply):
    """The review of a finished game."""

    game_id = string("The game's id.", GAME_ID)
    version = integer("The game's last version.", 142)
    exact = boolean("False where any figure is an estimate.")
    timeline = many(ReviewMomentSchema, "One for every event.")
    decisions = many(ReviewDecisionSchema, "Every choice, in order.")
    players = many(ReviewAccountSchema, "One for each seat.")
