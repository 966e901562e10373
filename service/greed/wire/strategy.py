"""A strategy card."""

from typing import Annotated, Literal

from greed.wire.base import Reply, doc, values_so_far
from greed.wire.house_rules import Rules

SectionName = Literal["carry_over", "keep", "bank", "finish", "final_round"]


class CardConditions(Reply):
    """A row's label as data. The row fits if every condition that is given holds.

    The totals are those at the start of the turn. The rival is the other player with the most.
    """

    most_score: Annotated[int | None, doc("The player's total is at most this.")] = None
    least_rival: Annotated[int | None, doc("The rival's total is at least this.")] = None
    most_lead: Annotated[
        int | None, doc("The player's total minus the rival's is at most this.")
    ] = None
    greed_outs: Annotated[
        int | None, doc("The player has greeded out this many times in a row.")
    ] = None

    def fits(self, score: int, rival: int, greed_outs: int = 0) -> bool:
        return (
            (self.most_score is None or score <= self.most_score)
            and (self.least_rival is None or rival >= self.least_rival)
            and (self.most_lead is None or score - rival <= self.most_lead)
            and self.greed_outs in (None, greed_outs)
        )


class CardRow(Reply):
    """A row of a card's table."""

    label: Annotated[str, doc("When the row applies, in words.", "You trail by 750+")]
    when: CardConditions
    values: Annotated[
        tuple[int, ...],
        doc(
            "Six numbers of points, for one to six dice left. The section's `text` explains them.",
            [300, 300, 500, 1200, 2500, 3500],
        ),
    ]


class CardSection(Reply):
    """One instruction of a card, with the table that it refers to."""

    name: Annotated[str, doc(f"What the section decides. {values_so_far(SectionName)}", "bank")]
    title: Annotated[str, doc("The section's heading.", "When to bank")]
    text: Annotated[str, doc("What the player should do.", "Bank, and you have won.")]
    rows: Annotated[
        tuple[CardRow, ...], doc("The table, which may be empty. Use the first row that fits.")
    ]


class CardLoss(Reply):
    """What a player who follows the card gives up against perfect play, in two-seat games."""

    chance: Annotated[
        float, doc("The chance of winning given up in an average game, from 0 to 1.", 0.01)
    ]
    margin: Annotated[float, doc("The margin of error of `chance`, at 95% confidence.", 0.001)]
    games: Annotated[int, doc("How many games were played to measure it.", 4000)]


class StrategyCard(Reply):
    """A strategy card. `loss` is left out unless it has been measured for these rules."""

    rules: Rules
    exact: Annotated[
        bool, doc("Whether the card was made from exact chances. If not, they were estimates.")
    ]
    how_to_read: Annotated[
        str, doc("How to use the tables.", "In each table, use the first row that fits.")
    ]
    greed_out_chances: Annotated[
        tuple[float, ...],
        doc(
            "The chance of greeding out when rolling one to six dice.",
            [0.667, 0.444, 0.278, 0.157, 0.077, 0.031],
        ),
    ]
    sections: Annotated[tuple[CardSection, ...], doc("The instructions, in the order of a turn.")]
    loss: CardLoss | None = None
