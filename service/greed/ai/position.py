"""What an AI sees of a game, and the moves that it may answer with.

`import greed` loads this module, so it must not import NumPy.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Literal

from greed.rules.actions import Bank, Play, Roll
from greed.rules.decide import current_turn
from greed.rules.faces import DICE, Face
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY, STEP, HouseRules
from greed.rules.scoring import dice_left_after, options, score
from greed.rules.state import Carry, FinalRound, Game

Then = Literal["roll", "bank"]


@dataclass(frozen=True, slots=True)
class Position:
    """A moment in a turn at which the seat on turn must decide.

    Exactly one of `roll` and `dice_left` is given: `roll` while dice on the table wait to be set
    aside, and `dice_left` otherwise. `turn_points` counts only the dice already set aside. `leader`
    is the seat that wins if the top score is tied.

    Under a `greed_out_penalty`, `greed_outs` holds each seat's count of greed outs in a row, and
    leaving it empty means that all are 0. `carry` is the carry-over that is on offer, at the start
    of a turn.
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
    greed_outs: tuple[int, ...] = ()
    carry: Carry | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """Set aside the dice at these indexes of the roll, then roll or bank.

    `set_aside` is None if there is no roll on the table. `carry_over` takes the position's `carry`,
    so that the turn starts with its points and its dice.
    """

    set_aside: tuple[int, ...] | None
    then: Then
    carry_over: bool = field(default=False, kw_only=True, repr=False)

    def __repr__(self) -> str:
        """Leave out `carry_over` unless it is set, since few games use it."""
        shown = (each.name for each in fields(self) if each.repr or self.carry_over)
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__name__}({values})"


FRESH_ROLL, TAKE_CARRY = Move(None, "roll"), Move(None, "roll", carry_over=True)


Policy = Callable[[Position], Move]


def legal_moves(position: Position) -> list[Move]:
    """Return each distinct legal move once, most points first, or `[]` if the roll busts.

    If a carry-over is on offer, the fresh roll comes first.
    """
    if position.carry:
        return [FRESH_ROLL, TAKE_CARRY]
    return [Move(set_aside, then) for set_aside, then, _, _ in choices(position)]


def choices(position: Position) -> Iterator[tuple[tuple[int, ...] | None, Then, int, int]]:
    """Yield `(set_aside, then, turn points, dice left)` for each legal move but a carry-over.

    The last two are as they will be once the move's dice are set aside.
    """
    keeps: Sequence[tuple[tuple[int, ...] | None, int, int]]
    if position.roll is None:
        keeps = [(None, 0, position.dice_left or DICE)]
    else:
        keeps = options(position.roll, position.rules.scorer)
    least = least_bank(position)
    for set_aside, gain, dice_left in keeps:
        points = position.turn_points + gain
        if points >= least and not position.rules.must_roll(dice_left):
            yield set_aside, "bank", points, dice_left
        yield set_aside, "roll", points, dice_left


def after_set_aside(position: Position, move: Move) -> Position:
    """Return the position once the move's dice are set aside, before it rolls or banks.

    A carry-over that is taken counts as set aside. Raise ValueError if the move cannot have those
    dice.
    """
    roll, kept, carry = position.roll, move.set_aside, position.carry
    if move.carry_over:
        if carry is None or kept is not None:
            raise ValueError(
                "A carry-over can be taken only while it is on offer, with no set-aside."
            )
        return replace(position, turn_points=carry.points, dice_left=carry.dice_left, carry=None)
    if roll is None and kept is None:
        return replace(position, dice_left=DICE, carry=None) if carry else position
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
    """Return the position of the seat on turn. Raise a Refusal if no turn is under way."""
    turn, counts = current_turn(game), game.rules.greed_out_penalty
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
        greed_outs=tuple([player.greed_outs for player in game.players]) if counts else (),
        carry=turn.carry,
    )


def action_for(move: Move, seat: int) -> Play:
    if move.then == "bank":
        return Play(seat, Bank(move.set_aside))
    return Play(seat, Roll(move.set_aside, carry_over=move.carry_over))


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """A position without the current turn's dice and points.

    It holds everything that decides the chances once the turn ends, so solved turns are cached by
    it.
    """

    scores: tuple[int, ...]  # In steps, by player: the mover is first.
    rules: HouseRules
    chasers: int | None = None  # How many play after the mover, or None in the main phase.
    leader: int = 0  # The index in `scores` of who wins a tie. It is set only in the final round.
    greed_outs: tuple[int, ...] = ()  # By player. It is empty unless the rules have a penalty.

    @property
    def target(self) -> int:
        """The target, in steps."""
        return self.rules.target // STEP


def least_bank_steps(rules: HouseRules, score: int) -> int:
    """Return the smallest bank, in steps, that a player with this score may make."""
    return rules.least_bank(score) // STEP


def playing_order(position: Position) -> list[int]:
    """Return the seats that have not resigned, in playing order from the mover."""
    seats = [*range(position.seat, len(position.scores)), *range(position.seat)]
    return [seat for seat in seats if seat not in position.resigned]


def scoreboard_of(position: Position) -> Scoreboard:
    order = playing_order(position)
    scores = tuple(position.scores[seat] // STEP for seat in order)
    counts: tuple[int, ...] = ()
    if position.rules.greed_out_penalty:
        counts = tuple(position.greed_outs[seat] if position.greed_outs else 0 for seat in order)
    if position.final_round is None:
        return Scoreboard(scores, position.rules, greed_outs=counts)
    leader = possible_leaders(position)[0] if position.leader is None else position.leader
    chasers = len(position.final_round.seats_left) - 1
    return Scoreboard(scores, position.rules, chasers, order.index(leader), counts)


def penalty_at_stake(position: Position) -> int:
    """Return the banked points that the mover loses if this turn busts."""
    counts, seat = position.greed_outs, position.seat
    if not counts or counts[seat] + 1 < GREED_OUTS_TO_PENALTY:
        return 0
    return min(position.rules.greed_out_penalty, position.scores[seat])


def possible_leaders(position: Position) -> list[int]:
    """Return the seats that could have been first to reach the top score, which wins a tie."""
    scores, final = position.scores, position.final_round
    order = playing_order(position)
    top = max(scores[seat] for seat in order)
    tied = sorted(seat for seat in order if scores[seat] == top)
    if final and top >= position.rules.target:
        return [min(tied, key=lambda seat: (seat - final.opened_by) % len(scores))]
    # A tie at 0 goes to the earlier seat, unless a penalty took that seat to 0 later.
    return tied if top or position.rules.greed_out_penalty else tied[:1]
