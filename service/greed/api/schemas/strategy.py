"""Strategy cards."""

from typing import Any, get_args

from marshmallow import fields

from greed.ai.coach.card import SectionName
from greed.api.schemas.base import (
    Reply,
    Request,
    boolean,
    described,
    integer,
    integers,
    list_of,
    number,
    string,
    values_so_far,
)
from greed.api.schemas.house_rules import RulesRequestSchema, RulesSchema


def _condition(description: str) -> fields.Field[Any]:
    return fields.Integer(**described(description, optional=True))


class StrategyRequestSchema(Request):
    """The house rules to make a card for. The default is Greed's own rules."""

    rules = fields.Nested(RulesRequestSchema)


class CardConditionsSchema(Reply):
    """A row's label as data. The row fits if every condition that is given holds.

    The totals are those at the start of the turn. The rival is the other player with the most.
    """

    most_score = _condition("The player's total is at most this.")
    least_rival = _condition("The rival's total is at least this.")
    most_lead = _condition("The player's total minus the rival's is at most this.")
    greed_outs = _condition("The player has greeded out this many times in a row.")


class CardRowSchema(Reply):
    """A row of a card's table."""

    label = string("When the row applies, in words.", "You trail by 750+")
    when = fields.Nested(CardConditionsSchema)
    values = integers(
        "Six numbers of points, for one to six dice left. The section's `text` explains them.",
        [300, 300, 500, 1200, 2500, 3500],
    )


class CardSectionSchema(Reply):
    """One instruction of a card, with the table that it refers to."""

    name = string(f"What the section decides. {values_so_far(get_args(SectionName))}", "bank")
    title = string("The section's heading.", "When to bank")
    text = string("What the player should do.", "Bank, and you have won.")
    rows = list_of(CardRowSchema, "The table, which may be empty. Use the first row that fits.")


class CardLossSchema(Reply):
    """What a player who follows the card gives up against perfect play, in two-seat games."""

    chance = number("The chance of winning given up in an average game, from 0 to 1.", 0.01)
    margin = number("The margin of error of `chance`, at 95% confidence.", 0.001)
    games = integer("How many games were played to measure it.", 4000)


class StrategyCardSchema(Reply):
    """A strategy card. `loss` is left out unless it has been measured for these rules."""

    rules = fields.Nested(RulesSchema)
    exact = boolean("Whether the card was made from exact chances. If not, they were estimates.")
    how_to_read = string("How to use the tables.", "In each table, use the first row that fits.")
    greed_out_chances = fields.List(
        fields.Float(),
        **described(
            "The chance of greeding out when rolling one to six dice.",
            [0.667, 0.444, 0.278, 0.157, 0.077, 0.031],
        ),
    )
    sections = list_of(CardSectionSchema, "The instructions, in the order of a turn.")
    loss = fields.Nested(CardLossSchema, metadata={"optional": True})
