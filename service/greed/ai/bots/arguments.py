"""Checks on what a bot author passes in. Each raises TypeError or ValueError, naming the field.

`check_position_types` is strict. `check_turn` and `check_set_aside` are lenient, because existing
bots rely on that in `legal_moves` and `after_set_aside`. They check only what those two read, and
accept any value that gives the right answer, such as 300.0 for 300.
"""

import reprlib
from collections.abc import Collection, Sequence
from numbers import Integral, Real
from typing import Any

from greed.ai.position import Move, Position
from greed.rules import limits
from greed.rules.faces import DICE, FACE_BY_NUMBER, FACES, LOOKS
from greed.rules.house_rules import MEANINGS, RANGES, HouseRules
from greed.rules.scoring import COMBINATIONS, FARKLE, GREED, STRAIGHTS, TRIO, Alike, Scoring
from greed.rules.state import Carry, FinalRound

_FACES_BY_PIPS = ", ".join(map(repr, FACE_BY_NUMBER.values()))


def wrong_type(field: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{field} must be {wanted}, not {reprlib.repr(value)}.")


def is_int(value: object) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def check_int(field: str, value: object) -> None:
    if not is_int(value):
        raise wrong_type(field, "an int", value)


def check_position_types(position: Position) -> None:
    _check_is("position", position, Position)
    _check_ints("scores", position.scores)
    check_int("seat", position.seat)
    check_int("turn_points", position.turn_points)
    if max((position.turn_points, *position.scores)) > limits.MAX_TOTAL:
        raise ValueError(f"scores and turn_points must be at most {limits.MAX_TOTAL}.")
    if position.roll is not None:
        _check_is("roll", position.roll, tuple)
        _check_roll(position.roll)
    for field in ("dice_left", "leader"):
        if (value := getattr(position, field)) is not None:
            check_int(field, value)
    check_rules_types(position.rules)
    _check_ints("resigned", position.resigned)
    if (final := position.final_round) is not None:
        _check_is("final_round", final, FinalRound)
        check_int("final_round.opened_by", final.opened_by)
        _check_ints("final_round.seats_left", final.seats_left)
    _check_ints("greed_outs", position.greed_outs)
    _check_carry(position.carry)


def check_rules_types(rules: HouseRules) -> None:
    _check_is("rules", rules, HouseRules)
    for rule in (*MEANINGS, "pips"):
        if rule in RANGES:
            check_int(f"rules.{rule}", getattr(rules, rule))
        else:
            _check_is(f"rules.{rule}", getattr(rules, rule), bool)
    _check_scoring(rules.scoring)


def check_turn(position: Position) -> None:
    _check_is("position", position, Position)
    scores, seat, rules = position.scores, position.seat, position.rules
    if not (hasattr(scores, "__len__") and hasattr(scores, "__getitem__")):
        raise wrong_type("scores", "a tuple of ints", scores)
    for score in scores:
        _check_whole("each of scores", score)
    if not hasattr(seat, "__index__"):
        raise wrong_type("seat", "an int", seat)
    if not -len(scores) <= seat < len(scores):
        raise ValueError(f"seat is {seat}, but there are {len(scores)} scores.")
    _check_whole("turn_points", position.turn_points)
    if position.roll is not None:
        _check_roll(position.roll)
    elif position.dice_left is not None:
        _check_whole("dice_left", position.dice_left)
        if position.dice_left > DICE:
            raise ValueError(f"dice_left must be 1 to {DICE}, not {position.dice_left}.")
    _check_is("rules", rules, HouseRules)
    _check_whole("rules.opening_score", rules.opening_score)
    _check_whole("rules.minimum_bank", rules.minimum_bank)
    if rules.spare_dice not in (True, False):
        raise wrong_type("rules.spare_dice", "a bool", rules.spare_dice)
    _check_scoring(rules.scoring)
    _check_carry(position.carry)


def check_set_aside(move: Move) -> None:
    if not hasattr(move, "set_aside"):
        raise wrong_type("move", "a Move", move)
    if (kept := move.set_aside) is None:
        return
    if type(kept) is not tuple and not isinstance(kept, Collection):
        raise wrong_type("set_aside", "a tuple of positions in the roll", kept)
    for at in kept:
        check_int("each position in set_aside", at)


def _check_is(field: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise wrong_type(field, f"a {kind.__name__}", value)


def _check_ints(field: str, values: tuple[int, ...]) -> None:
    _check_is(field, values, tuple)
    for value in values:
        check_int(f"each of {field}", value)


def _check_whole(field: str, value: Any) -> None:
    if type(value) is not int and (
        isinstance(value, bool) or not isinstance(value, Real) or value % 1
    ):
        raise wrong_type(field, "an int", value)
    if value < 0:
        raise ValueError(f"{field} must be 0 or more, not {value}.")


def _check_carry(carry: Carry | None) -> None:
    if carry is None:
        return
    _check_is("carry", carry, Carry)
    check_int("carry.points", carry.points)
    check_int("carry.dice_left", carry.dice_left)
    if carry.points > limits.MAX_TOTAL:
        raise ValueError(f"carry.points must be at most {limits.MAX_TOTAL}.")


def _check_roll(roll: Any) -> None:
    if type(roll) is not tuple and not isinstance(roll, Sequence):
        raise wrong_type("roll", "a tuple of faces", roll)
    if not 1 <= len(roll) <= DICE:
        raise ValueError(f"roll must hold 1 to {DICE} faces, not {len(roll)}.")
    for face in roll:
        if not isinstance(face, str) or face not in LOOKS:
            raise ValueError(
                f"roll holds {reprlib.repr(face)}, which is not a face. "
                f"From one pip to six, the faces are {_FACES_BY_PIPS}."
            )


def _check_scoring(scoring: Scoring) -> None:
    if scoring is GREED or scoring is FARKLE:
        return
    if not isinstance(scoring, Scoring) or not isinstance(scoring.alike, Alike):
        raise wrong_type("rules.scoring", "a preset's, or made from one by replace()", scoring)
    for name in (*COMBINATIONS, *STRAIGHTS):
        check_int(f"rules.scoring.{name}", getattr(scoring, name))
    for face in FACES:
        _check_ints(f"rules.scoring.alike.{face}", scoring.alike.of(face))
        if len(scoring.alike.of(face)) != DICE - TRIO + 1:
            raise ValueError(f"rules.scoring.alike.{face} must hold the points for three to six.")
