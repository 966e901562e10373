"""Every legal move of a position, ranked by the chance of winning."""

from dataclasses import dataclass
from pathlib import Path

from greed.ai.optimal import RankedMove, chances, ranked_moves, tidy
from greed.ai.outlook import is_exact
from greed.ai.position import Position
from greed.ai.possible import check_position
from greed.ai.solved import read_tables
from greed.ai.standing import standing_of
from greed.ai.tables import RECIPES, shipped
from greed.ai.tables.four_seats import four_seats
from greed.ai.turn import forget_turns
from greed.rules.faces import DICE
from greed.rules.house_rules import PRESETS, HouseRules

__all__ = ["Advice", "RankedMove", "advise", "use_tables", "warm_up"]


@dataclass(frozen=True, slots=True)
class Advice:
    """`win_probabilities` is by seat, if the best move is played and everyone plays on perfectly.

    A roll that greeds out has no moves, and the chances are those after the bust.
    """

    exact: bool
    win_probabilities: tuple[float, ...]
    moves: tuple[RankedMove, ...]


def advise(position: Position) -> Advice:
    """Raises InvalidRequest for a position that no game can reach."""
    check_position(position)
    moves = ranked_moves(position)
    by_seat = [tidy(chance) for chance in chances(position).tolist()]
    if moves:
        by_seat[position.seat] = moves[0].win_probability
    return Advice(is_exact(standing_of(position)), tuple(by_seat), tuple(moves))


def use_tables(folder: Path | None) -> None:
    """Play by the tables that `greed solve --rules` wrote there. Raises ValueError if it cannot."""
    read_tables(folder)
    forget_turns()


def warm_up() -> None:
    """Load the tables now, so that no request waits for them."""
    for recipe in RECIPES:
        shipped(recipe)
    four_seats()
    for rules in (*PRESETS.values(), HouseRules(spare_dice=False)):
        advise(Position((0, 0), 0, dice_left=DICE, rules=rules))
