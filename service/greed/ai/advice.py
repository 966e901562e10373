"""Advice on a position: every legal move, ranked by its chance of winning."""

from dataclasses import dataclass
from pathlib import Path

from greed.ai.between_turns.lookup import is_exact
from greed.ai.optimal import RankedMove, chances_after, chances_if_bust, ranked_moves, round_chance
from greed.ai.plans import clear_turn_caches
from greed.ai.position import Position, scoreboard_of
from greed.ai.tables import SHIPPED_VARIANTS, load_operator_tables, shipped
from greed.ai.tables.four_seats import four_seats
from greed.ai.validation import check_position
from greed.rules.faces import DICE
from greed.rules.house_rules import PRESETS, HouseRules

__all__ = ["Advice", "RankedMove", "advise", "use_tables", "warm_up"]


@dataclass(frozen=True, slots=True)
class Advice:
    """The legal moves, best first, and each seat's chance of winning after the best one.

    The chances assume that everyone plays perfectly from then on. A roll that busts has no moves,
    and the chances are those after the bust. `exact` is false if they are estimates.
    """

    exact: bool
    win_probabilities: tuple[float, ...]
    moves: tuple[RankedMove, ...]


def advise(position: Position) -> Advice:
    """Return advice for the seat on turn. Raise InvalidRequest for an impossible position."""
    check_position(position)
    moves = ranked_moves(position)
    after_best = chances_after(position, moves[0]) if moves else chances_if_bust(position)
    by_seat = [round_chance(chance) for chance in after_best.tolist()]
    if moves:
        by_seat[position.seat] = moves[0].win_probability
    return Advice(is_exact(scoreboard_of(position)), tuple(by_seat), tuple(moves))


def use_tables(folder: Path | None) -> None:
    """Use the tables that `greed solve --rules` wrote to `folder`, besides the shipped ones.

    None means only the shipped ones. Raise ValueError if the folder or a table cannot be read.
    """
    load_operator_tables(folder)
    clear_turn_caches()


def warm_up() -> None:
    """Load the shipped tables and fill the first caches, so that no request waits for them."""
    for variant in SHIPPED_VARIANTS:
        shipped(variant)
    four_seats()
    for rules in (*PRESETS.values(), HouseRules(spare_dice=False)):
        advise(Position((0, 0), 0, dice_left=DICE, rules=rules))
