"""The `optimal` level, and the chances behind it. Positions here must be possible ones."""

from dataclasses import dataclass

import numpy as np

from greed.ai.position import Move, Position, Then, after_set_aside, choices
from greed.ai.standing import playing_order, standing_of
from greed.ai.throws import Floats
from greed.ai.turn import Forecast, Plan, base_for, forecast_for, plan_for
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP

_NOISE = 1e-9  # More than `tidy` moves any chance.

_Priced = dict[tuple[tuple[int, ...] | None, Then], float]  # Untidied chances, by a move's fields.


@dataclass(frozen=True, slots=True)
class RankedMove(Move):
    win_probability: float

    def move(self) -> Move:
        return Move(self.set_aside, self.then)


def optimal(position: Position) -> Move:
    if position.roll is None and not position.turn_points:
        return Move(None, "roll")
    priced = _priced(position, _plan(position))
    # Tidying is slow, and can only decide between moves that are all but level.
    least = max(priced.values()) - _NOISE
    close = {move: chance for move, chance in priced.items() if chance >= least}
    return _ranked(close)[0].move() if len(close) > 1 else Move(*close.popitem()[0])


def ranked_moves(position: Position) -> list[RankedMove]:
    """Every legal move, best first."""
    return _ranked(_priced(position, _plan(position)))


def cost_of(position: Position, move: Move | None) -> float:
    """The win chance that a legal move gives up against the best one. None is to resign."""
    plan = _plan(position)
    priced = _priced(position, plan)
    best = max(priced.values())
    if move is None:
        return tidy(best)
    if (chance := priced.get((move.set_aside, move.then))) is None:
        # It takes other dice of the same faces, or names them in another order.
        kept = after_set_aside(position, move)
        chance = _chance(plan, move.then, kept.turn_points, kept.dice_left or DICE)
    return round(best - chance, 12)


def chances(position: Position) -> Floats:
    """Each seat's chance if the mover plays the best move, or has just greeded out."""
    if not (ranked := ranked_moves(position)):
        return chances_if_bust(position)
    return chances_after(position, ranked[0].move())


def chances_after(position: Position, move: Move) -> Floats:
    kept, forecast = after_set_aside(position, move), _forecast(position)
    points = kept.turn_points // STEP
    if move.then == "bank":
        return _by_seat(position, forecast.if_bank(points))
    return _by_seat(position, forecast.if_roll(points, kept.dice_left or DICE))


def chances_if_bust(position: Position) -> Floats:
    return _by_seat(position, _forecast(position).if_bust)


def tidy(chance: float) -> float:
    """Without the last digits, whose noise would split ties and stray outside 0 to 1."""
    return min(1.0, max(0.0, float(f"{chance:.12g}")))


def _plan(position: Position) -> Plan:
    return plan_for(standing_of(position), base_for(position.turn_points // STEP))


def _priced(position: Position, plan: Plan) -> _Priced:
    return {
        (set_aside, then): _chance(plan, then, points, dice_left)
        for set_aside, then, points, dice_left in choices(position)
    }


def _chance(plan: Plan, then: Then, points: int, dice_left: int) -> float:
    steps = points // STEP
    return plan.if_bank(steps) if then == "bank" else plan.if_roll(steps, dice_left)


def _ranked(priced: _Priced) -> list[RankedMove]:
    ranked = [RankedMove(*move, tidy(chance)) for move, chance in priced.items()]
    # Ties keep their order, most points first, except that nobody should bank a certain loss.
    return sorted(ranked, key=lambda m: (-m.win_probability, _concedes(m)))


def _concedes(move: RankedMove) -> bool:
    return move.then == "bank" and not move.win_probability


def _forecast(position: Position) -> Forecast:
    return forecast_for(standing_of(position), base_for(position.turn_points // STEP))


def _by_seat(position: Position, in_order: Floats) -> Floats:
    by_seat = np.zeros(len(position.scores))
    by_seat[playing_order(position)] = in_order
    return by_seat
