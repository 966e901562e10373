"""The requests for advice on a position, and for a strategy card."""

from typing import Any

from marshmallow import fields, post_load

from greed.api.schemas.base import (
    Request,
    StrictInteger,
    StrictList,
    choice,
    described,
    numbers_as_faces,
    numbers_field,
)
from greed.api.schemas.house_rules import RulesRequestSchema
from greed.rules.faces import DICE
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY, STEP
from greed.rules.limits import MAX_SEATS, MAX_TOTAL, MIN_SEATS
from greed.wire.advice import GREED_OUTS


def _ranged(description: str, least: int, most: int, **options: Any) -> StrictInteger:
    """Return a field whose range is only stated in the spec. `check_position` enforces it."""
    return StrictInteger(**described(description, minimum=least, maximum=most), **options)


def _seat(description: str, **options: Any) -> StrictInteger:
    return _ranged(description, 0, MAX_SEATS - 1, **options)


def _points(description: str, **options: Any) -> StrictInteger:
    keywords = described(description, minimum=0, maximum=MAX_TOTAL, multipleOf=STEP)
    return StrictInteger(**keywords, **options)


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
    dice_left = _ranged(
        "The number of dice that they left. It is 6 if they set every die aside.",
        1,
        DICE,
        required=True,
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
    dice_left = _ranged(
        "The number of dice left to roll, after a set-aside or at the start of a turn.", 1, DICE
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
        StrictInteger(metadata={"minimum": 0, "maximum": GREED_OUTS_TO_PENALTY - 1}),
        0,
        MAX_SEATS,
        **described(f"{GREED_OUTS} The default is 0 for every seat."),
    )
    carry = fields.Nested(CarryRequestSchema)

    @post_load
    def _read_dice(self, body: dict[str, Any], **_: Any) -> dict[str, Any]:
        return numbers_as_faces(body, "roll")


class StrategyRequestSchema(Request):
    """The house rules to make a card for. The default is Greed's own rules."""

    rules = fields.Nested(RulesRequestSchema)
