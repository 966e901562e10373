"""The chance of winning after each move, and the `optimal` level, which plays the best one.

Nothing here checks its position. Pass one from a real game, or one that `validation` accepts.
"""

from dataclasses import dataclass

import numpy as np

from greed.ai.plans import Forecast, Plan, forecast_for, plan_for, window_start
from greed.ai.position import (
    FRESH_ROLL,
    Move,
    Position,
    Then,
    after_set_aside,
    choices,
    legal_moves,
    playing_order,
    scoreboard_of,
)
from greed.ai.rolls import Floats
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP

_NOISE = 1e-9  # `round_chance` changes no chance by this much.

# The mover's unrounded chance after each move, keyed by the move's `set_aside` and `then`.
_MoveChances = dict[tuple[tuple[int, ...] | None, Then], float]


@dataclass(frozen=True, slots=True, repr=False)
class RankedMove(Move):
    win_probability: float

    def move(self) -> Move:
        return Move(self.set_aside, self.then, carry_over=self.carry_over)


def optimal(position: Position) -> Move:
    """Return the move with the highest chance of winning."""
    if position.carry:
        return ranked_moves(position)[0].move()
    if position.roll is None and not position.turn_points:
        return FRESH_ROLL
    by_move = _move_chances(position, _plan(position))
    # Ranking rounds each chance, which is slow, so rank only the moves that might tie.
    least = max(by_move.values()) - _NOISE
    close = {move: chance for move, chance in by_move.items() if chance >= least}
    return _ranked(close)[0].move() if len(close) > 1 else Move(*close.popitem()[0])


def ranked_moves(position: Position) -> list[RankedMove]:
    """Return every legal move with the mover's chance of winning, best first."""
    if position.carry:
        both = [_start_of_turn(position, move) for move in legal_moves(position)]
        return sorted(both, key=lambda move: -move.win_probability)
    return _ranked(_move_chances(position, _plan(position)))


def cost_of(position: Position, move: Move | None) -> float:
    """Return how much less often a legal move wins than the best one. None means resigning."""
    if position.carry:
        played = _start_of_turn(position, move).win_probability if move else 0
        return round(ranked_moves(position)[0].win_probability - played, 12)
    plan = _plan(position)
    by_move = _move_chances(position, plan)
    best = max(by_move.values())
    if move is None:
        return round_chance(best)
    if (chance := by_move.get((move.set_aside, move.then))) is None:
        # The move takes other dice with the same faces, or lists them in another order.
        kept = after_set_aside(position, move)
        chance = _chance(plan, move.then, kept.turn_points, kept.dice_left or DICE)
    return round(best - chance, 12)


def chances(position: Position) -> Floats:
    """Return each seat's chance after the best move, or after the bust if there is no move."""
    if not (ranked := ranked_moves(position)):
        return chances_if_bust(position)
    return chances_after(position, ranked[0].move())


def chances_after(position: Position, move: Move) -> Floats:
    """Return each seat's chance after `move`, before any dice that it rolls are seen."""
    kept = after_set_aside(position, move)
    forecast = _forecast(kept if move.carry_over else position)
    points, dice = kept.turn_points // STEP, kept.dice_left or DICE
    if move.then == "bank":
        return _by_seat(position, forecast.if_bank(points, dice))
    return _by_seat(position, forecast.if_roll(points, dice))


def chances_if_bust(position: Position) -> Floats:
    """Return each seat's chance if the turn ends in a bust, with any penalty that this brings."""
    return _by_seat(position, _forecast(position).if_bust)


def round_chance(chance: float) -> float:
    """Round to 12 significant digits, and clamp to between 0 and 1.

    Floating-point noise in the last digits would otherwise break ties between equal moves.
    """
    return min(1.0, max(0.0, float(f"{chance:.12g}")))


def _plan(position: Position) -> Plan:
    return plan_for(scoreboard_of(position), window_start(position.turn_points // STEP))


def _start_of_turn(position: Position, move: Move) -> RankedMove:
    """Return the fresh roll or the carry-over with its chance. Each may need a plan of its own."""
    start = after_set_aside(position, move)
    chance = _chance(_plan(start), "roll", start.turn_points, start.dice_left or DICE)
    return RankedMove(None, "roll", round_chance(chance), carry_over=move.carry_over)


def _move_chances(position: Position, plan: Plan) -> _MoveChances:
    return {
        (set_aside, then): _chance(plan, then, points, dice_left)
        for set_aside, then, points, dice_left in choices(position)
    }


def _chance(plan: Plan, then: Then, points: int, dice_left: int) -> float:
    steps = points // STEP
    return plan.if_bank(steps, dice_left) if then == "bank" else plan.if_roll(steps, dice_left)


def _ranked(by_move: _MoveChances) -> list[RankedMove]:
    ranked = [RankedMove(*move, round_chance(chance)) for move, chance in by_move.items()]
    # Tied moves stay in order of points, except that banking a certain loss comes last.
    return sorted(ranked, key=lambda m: (-m.win_probability, _concedes(m)))


def _concedes(move: RankedMove) -> bool:
    return move.then == "bank" and not move.win_probability


def _forecast(position: Position) -> Forecast:
    return forecast_for(scoreboard_of(position), window_start(position.turn_points // STEP))


def _by_seat(position: Position, in_order: Floats) -> Floats:
    """Reorder chances from playing order to seat order. A seat that has resigned gets 0."""
    by_seat = np.zeros(len(position.scores))
    by_seat[playing_order(position)] = in_order
    return by_seat
