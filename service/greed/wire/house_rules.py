"""A game's house rules. The schemas of requests use the same descriptions."""

from typing import Annotated

import msgspec

from greed.rules.house_rules import MEANINGS, HouseRules
from greed.rules.scoring import GREED
from greed.wire.base import Reply, doc

PIPS = "Whether clients show the faces as ordinary dice, 1 to 6. The API's names stay the same."
ALIKE = "The points for three, four, five and six dice that show this face."
COMBINATIONS = {
    "one_of_each": "The points for one of each face, or 0 if that does not score.",
    "three_pairs": "The points for pairs of three different faces, or 0 if they do not score.",
    "two_trios": "The points for trios of two different faces, or 0 if they do not score.",
    "four_and_pair": "The points for four alike and a pair, or 0 if they do not score.",
    "low_straight": "The points for five dice that show 1 to 5, or 0 if they do not score.",
    "high_straight": "The points for five dice that show 2 to 6, or 0 if they do not score.",
}


class Alike(Reply):
    """The points for three to six dice of each face."""

    dollar: Annotated[tuple[int, ...], doc(ALIKE, [600, 1200, 1800, 2400])]
    g: Annotated[tuple[int, ...], doc(ALIKE, [500, 1000, 1500, 2000])]
    r: Annotated[tuple[int, ...], doc(ALIKE, [400, 800, 1200, 1600])]
    e_green: Annotated[tuple[int, ...], doc(ALIKE, [300, 600, 900, 1200])]
    e_blue: Annotated[tuple[int, ...], doc(ALIKE, [200, 400, 600, 800])]
    d: Annotated[tuple[int, ...], doc(ALIKE, [1000, 2000, 3000, 4000])]


class Scoring(Reply):
    """A scoring table. A single G is always worth 50, and a single D is always worth 100.

    A five-dice straight is left out if it does not score.
    """

    alike: Alike
    one_of_each: Annotated[int, doc(COMBINATIONS["one_of_each"], 1500)]
    three_pairs: Annotated[int, doc(COMBINATIONS["three_pairs"], 750)]
    two_trios: Annotated[int, doc(COMBINATIONS["two_trios"], 0)]
    four_and_pair: Annotated[int, doc(COMBINATIONS["four_and_pair"], 750)]
    low_straight: Annotated[int, doc(COMBINATIONS["low_straight"], 500)] = 0
    high_straight: Annotated[int, doc(COMBINATIONS["high_straight"], 750)] = 0


class Rules(Reply):
    """The house rules of a game.

    `scoring` is left out if the game uses Greed's own table. Each rule after it is left out if it
    is false or 0.
    """

    target: Annotated[int, doc(MEANINGS["target"], 5000)]
    opening_score: Annotated[int, doc(MEANINGS["opening_score"], 0)]
    minimum_bank: Annotated[int, doc(MEANINGS["minimum_bank"], 0)]
    spare_dice: Annotated[bool, doc(MEANINGS["spare_dice"])]
    scoring: Scoring | None = None
    pips: Annotated[bool, doc(PIPS)] = False
    roll_hot_dice: Annotated[bool, doc(MEANINGS["roll_hot_dice"])] = False
    first_to_target: Annotated[bool, doc(MEANINGS["first_to_target"])] = False
    greed_out_penalty: Annotated[int, doc(MEANINGS["greed_out_penalty"], 500)] = 0
    carry_over: Annotated[bool, doc(MEANINGS["carry_over"])] = False

    @staticmethod
    def of(rules: HouseRules) -> "Rules":
        """Return the rules as a game shows them, which is without Greed's own scoring table."""
        shown = msgspec.convert(rules, Rules, from_attributes=True)
        if rules.scoring == GREED:
            shown.scoring = None
        return shown

    def house_rules(self) -> HouseRules:
        """Return the rules as bots and the AI take them. Those of a newer service are left out."""
        return msgspec.convert(msgspec.to_builtins(self), HouseRules)
