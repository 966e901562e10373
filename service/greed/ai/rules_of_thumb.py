"""The `easy` and `normal` levels. Both keep the best scoring set; they differ in when they bank."""

from collections.abc import Callable

from greed.ai.position import Move, Position, least_bank
from greed.rules.faces import DICE
from greed.rules.scoring import options

_EASY_BANK = 150
# By dice left: about where one more roll stops paying, in points.
_NORMAL_BANK = {1: 300, 2: 250, 3: 400, 4: 950, 5: 2500, 6: 5000}
# A lead under this is overtaken in one turn more often than one time in three.
_THIN_LEAD = 600


def easy(position: Position) -> Move:
    return _keep_best(position, _easy_banks)


def normal(position: Position) -> Move:
    return _keep_best(position, _normal_banks)


def _keep_best(position: Position, banks: Callable[[Position, int, int], bool]) -> Move:
    set_aside, points, dice_left = None, position.turn_points, position.dice_left or DICE
    if position.roll is not None:
        set_aside, gain, dice_left = options(position.roll, position.rules.scorer)[0]
        points += gain
    if points >= least_bank(position) and banks(position, points, dice_left):
        return Move(set_aside, "bank")
    return Move(set_aside, "roll")


def _easy_banks(position: Position, points: int, dice_left: int) -> bool:
    if position.final_round:
        return _lead(position, points) > 0
    return points >= _EASY_BANK


def _normal_banks(position: Position, points: int, dice_left: int) -> bool:
    lead = _lead(position, points)
    if final := position.final_round:
        if lead <= 0 or final.seats_left == (position.seat,):
            return lead > 0
        return dice_left <= 3 or lead >= _THIN_LEAD
    if position.scores[position.seat] + points >= position.rules.target:
        return lead >= _THIN_LEAD
    return points >= _NORMAL_BANK[dice_left]


def _lead(position: Position, points: int) -> int:
    rivals = (
        score
        for seat, score in enumerate(position.scores)
        if seat != position.seat and seat not in position.resigned
    )
    return position.scores[position.seat] + points - max(rivals)
