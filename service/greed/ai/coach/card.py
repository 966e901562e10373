"""A strategy card as data. `card_maker` fills it in, and `StrategyCardSchema` describes each field.

A card is a list of sections, in the order in which a player reads them during a turn. A section has
an instruction and a table, whose columns are for one to six dice left. Of its rows, the player uses
the first one that fits the scores.
"""

import hashlib
from typing import Literal

from msgspec import Struct, json

from greed.rules.house_rules import HouseRules

SectionName = Literal["carry_over", "keep", "bank", "finish", "final_round"]


class When(Struct, frozen=True, omit_defaults=True):
    """The conditions for a row, on the totals at the start of the turn. None means any."""

    most_score: int | None = None
    least_rival: int | None = None
    most_lead: int | None = None
    greed_outs: int | None = None

    def fits(self, score: int, rival: int, greed_outs: int = 0) -> bool:
        return (
            (self.most_score is None or score <= self.most_score)
            and (self.least_rival is None or rival >= self.least_rival)
            and (self.most_lead is None or score - rival <= self.most_lead)
            and self.greed_outs in (None, greed_outs)
        )


class Row(Struct, frozen=True):
    label: str
    when: When
    values: tuple[int, ...]


class Section(Struct, frozen=True):
    name: SectionName
    title: str
    text: str
    rows: tuple[Row, ...] = ()


class Loss(Struct, frozen=True):
    """The chance of winning that playing by the card gives up in a game against perfect play."""

    chance: float
    margin: float
    games: int


class Card(Struct, frozen=True, omit_defaults=True):
    rules: HouseRules
    exact: bool
    how_to_read: str
    greed_out_chances: tuple[float, ...]
    sections: tuple[Section, ...]
    loss: Loss | None = None

    def fingerprint(self) -> str:
        """Return a hash of the tables, which ties a measured loss to the card that it is for."""
        tables = [[(row.when, row.values) for row in section.rows] for section in self.sections]
        return hashlib.sha256(json.encode(tables)).hexdigest()[:16]
