"""What an AI sees of a game, and the moves that it may answer with."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from greed.rules.commands import Bank, Roll
from greed.rules.decide import current_turn
from greed.rules.faces import DICE, Face
from greed.rules.house_rules import HouseRules
from greed.rules.scoring import dice_left_after, options, score
from greed.rules.state import FinalRound, Game

Then = Literal["roll", "bank"]


@dataclass(frozen=True, slots=True)
class Position:
    """A turn under way: `roll` while dice wait to be set aside, and `dice_left` otherwise.

    `turn_points` leaves out the dice on the table. `leader` is the seat that wins a tie at the top.
    """

    scores: tuple[int, ...]
    seat: int
    turn_points: int = 0
    roll: tuple[Face, ...] | None = None
    dice_left: int | None = None
    rules: HouseRules = field(default_factory=HouseRules)
    resigned: tuple[int, ...] = ()
    final_round: FinalRound | None = None
    leader: int | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """Set aside these positions of the roll (None if there is no roll), then roll or bank."""

    set_aside: tuple[int, ...] | None
    then: Then


Policy = Callable[[Position], Move]


def legal_moves(position: Position) -> list[Move]:
    """Each distinct legal move once, most points first. Empty if the roll greeds out."""
    return [Move(set_aside, then) for set_aside, then, _, _ in choices(position)]


def choices(position: Position) -> Iterator[tuple[tuple[int, ...] | None, Then, int, int]]:
    """Each legal move's fields, then the turn points and the dice left after its set-aside."""
    keeps: Sequence[tuple[tuple[int, ...] | None, int, int]]
    if position.roll is None:
        keeps = [(None, 0, position.dice_left or DICE)]
    else:
        keeps = options(position.roll, position.rules.scorer)
    least = least_bank(position)
    for set_aside, gain, dice_left in keeps:
        points = position.turn_points + gain
        if points >= least:
            yield set_aside, "bank", points, dice_left
        yield set_aside, "roll", points, dice_left


def after_set_aside(position: Position, move: Move) -> Position:
    """The position once the move's dice are set aside, before it rolls or banks.

    Raises ValueError if those dice cannot be set aside.
    """
    roll, kept = position.roll, move.set_aside
    if roll is None and kept is None:
        return position
    points = None
    if roll and kept and len(set(kept) & set(range(len(roll)))) == len(kept):
        points = score([roll[at] for at in kept], position.rules.scorer)
    if roll is None or kept is None or points is None:
        raise ValueError(f"Positions {kept} are not a scoring set of the roll {roll}.")
    return replace(
        position,
        turn_points=position.turn_points + points,
        roll=None,
        dice_left=dice_left_after(len(roll), len(kept)),
    )


def least_bank(position: Position) -> int:
    return position.rules.least_bank(position.scores[position.seat])


def position_of(game: Game) -> Position:
    """Raises a Refusal unless a turn is under way."""
    turn = current_turn(game)
    return Position(
        scores=tuple([player.score for player in game.players]),
        seat=turn.seat,
        turn_points=turn.points,
        roll=turn.roll,
        dice_left=turn.dice_left if turn.roll is None else None,
        rules=game.rules,
        resigned=tuple([player.seat for player in game.players if player.resigned]),
        final_round=game.final_round,
        leader=game.leader(),
    )


def command_for(move: Move, seat: int) -> Roll | Bank:
    return Bank(seat, move.set_aside) if move.then == "bank" else Roll(seat, move.set_aside)
