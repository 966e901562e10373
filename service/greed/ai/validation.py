"""Every check on a position, whether it comes from the API or from a bot author's code.

The API's schema checks only JSON types, and `bots` only Python types. `import greed` loads this
module, so it must not import NumPy.
"""

from greed.ai.position import Position, playing_order, possible_leaders
from greed.rules import limits
from greed.rules.faces import DICE
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY, STEP
from greed.rules.refusals import InvalidRequest, refuse_if_wrong
from greed.rules.state import Carry, FinalRound

# From this many turn points on, any number of dice can be left, by scoring single Gs and Ds.
_ANY_DICE_FROM = 1000


def check_position(position: Position) -> None:
    """Raise InvalidRequest, naming the wrong field, if no game can reach the position."""
    for field, error in limits.rules_errors(position.rules):
        refuse_if_wrong(f"rules.{field}", error)
    check_ranges(position)
    _check_resigned(position)
    _check_greed_outs(position)
    if position.carry:
        _check_carry(position, position.carry)
    else:
        _check_turn(position)
    if position.final_round:
        _check_final_round(position, position.final_round)
    else:
        _check_nobody_at_target(position)
    _check_leader(position)


def check_ranges(position: Position) -> None:
    """Check only the scores and the turn, each value by itself. It is enough to list the moves."""
    if not limits.MIN_SEATS <= len(position.scores) <= limits.MAX_SEATS:
        raise InvalidRequest(
            f"Must list {limits.MIN_SEATS} to {limits.MAX_SEATS} scores.", field="scores"
        )
    # A score may be under the smallest bank, because a game can start from any totals.
    for seat, score in enumerate(position.scores):
        _check_points(score, f"scores.{seat}")
    _check_seat(position, position.seat, "seat")
    _check_points(position.turn_points, "turn_points")
    if position.roll is not None and not 1 <= len(position.roll) <= DICE:
        raise InvalidRequest(f"Must hold 1 to {DICE} faces.", field="roll")
    if position.dice_left is not None:
        _check_dice_left(position.dice_left, "dice_left")
    if position.carry:
        _check_points(position.carry.points, "carry.points")
        _check_dice_left(position.carry.dice_left, "carry.dice_left")


def _check_points(points: int, field: str) -> None:
    if not 0 <= points <= limits.MAX_TOTAL or points % STEP:
        raise InvalidRequest(f"Must be 0 to {limits.MAX_TOTAL}, in steps of {STEP}.", field=field)


def _check_seat(position: Position, seat: int, field: str) -> None:
    if not 0 <= seat < len(position.scores):
        raise InvalidRequest(f"Seats run from 0 to {len(position.scores) - 1}.", field=field)


def _check_resigned(position: Position) -> None:
    for seat in position.resigned:
        _check_seat(position, seat, "resigned")
    if len(set(position.resigned)) < len(position.resigned):
        raise InvalidRequest("Must not repeat a seat.", field="resigned")
    if position.seat in position.resigned:
        raise InvalidRequest("The seat on turn cannot have resigned.", field="resigned")
    if len(position.scores) - len(position.resigned) < 2:
        raise InvalidRequest("With one player left, the game is over.", field="resigned")


def _check_greed_outs(position: Position) -> None:
    counts = position.greed_outs
    if counts and len(counts) != len(position.scores):
        raise InvalidRequest("Must have one count for each seat.", field="greed_outs")
    if not all(0 <= count < GREED_OUTS_TO_PENALTY for count in counts):
        raise InvalidRequest(
            f"Each count must be 0 to {GREED_OUTS_TO_PENALTY - 1}, because it starts again after a "
            "penalty.",
            field="greed_outs",
        )
    if any(counts) and not position.rules.greed_out_penalty:
        raise InvalidRequest(
            "Greed outs are counted only under the house rule `greed_out_penalty`.",
            field="greed_outs",
        )


def _check_carry(position: Position, carry: Carry) -> None:
    rules = position.rules
    if not rules.carry_over:
        raise InvalidRequest(
            "There is an offer only under the house rule `carry_over`.", field="carry"
        )
    if position.roll is not None or position.turn_points or position.dice_left not in (None, DICE):
        raise InvalidRequest(
            f"An offer ends with the turn's first roll. Give it with a dice_left of {DICE}, and "
            "with no roll and no turn_points.",
            field="carry",
        )
    if carry.points < (least := rules.least_bank(STEP)):
        raise InvalidRequest(f"Must be at least {least}, the smallest bank.", field="carry.points")
    if rules.must_roll(carry.dice_left):
        raise InvalidRequest(
            f"No bank leaves {DICE} dice under the house rule `roll_hot_dice`.",
            field="carry.dice_left",
        )
    _check_set_asides(position, carry.points, carry.dice_left, "carry.points")


def _check_turn(position: Position) -> None:
    roll = position.roll
    if (roll is None) == (position.dice_left is None):
        raise InvalidRequest(
            "Give exactly one of roll (dice on the table) and dice_left (dice to throw).",
            field="roll" if roll is None else "dice_left",
        )
    dice = len(roll) if roll else position.dice_left or 0
    _check_set_asides(position, position.turn_points, dice, "turn_points")


def _check_dice_left(dice: int, field: str) -> None:
    if not 1 <= dice <= DICE:
        raise InvalidRequest(
            f"Must be 1 to {DICE}. With every die set aside it is {DICE}.", field=field
        )


def _check_set_asides(position: Position, points: int, dice: int, field: str) -> None:
    from greed.ai.rolls import reachable_states  # It needs NumPy.

    small_turns = reachable_states(position.rules.scorer, _ANY_DICE_FROM)
    if points < _ANY_DICE_FROM and (points, dice) not in small_turns:
        raise InvalidRequest(
            f"No set-asides score {points} and leave {dice} {'die' if dice == 1 else 'dice'}. "
            "Count only the dice set aside, and not those on the table.",
            field=field,
        )


def _check_nobody_at_target(position: Position) -> None:
    for seat, score in enumerate(position.scores):
        if score >= position.rules.target and position.rules.first_to_target:
            raise InvalidRequest(
                f"Seat {seat} has reached the target of {position.rules.target}, so it has won.",
                field=f"scores.{seat}",
            )
        if score >= position.rules.target:
            raise InvalidRequest(
                f"Required, because seat {seat} has reached the target of {position.rules.target}.",
                field="final_round",
            )


def _check_final_round(position: Position, final: FinalRound) -> None:
    scores, target, opener = position.scores, position.rules.target, final.opened_by
    if position.rules.first_to_target:
        raise InvalidRequest(
            "There is no final round under the house rule `first_to_target`.", field="final_round"
        )
    _check_seat(position, opener, "final_round.opened_by")
    if scores[opener] < target:
        raise InvalidRequest(
            f"Seat {opener} has not reached the target of {target}.", field="final_round.opened_by"
        )
    if opener == position.seat:
        raise InvalidRequest(
            "The seat that opened the final round has no turn in it.", field="final_round.opened_by"
        )
    to_come = [
        (position.seat + n) % len(scores) for n in range((opener - position.seat) % len(scores))
    ]
    seats_left = [seat for seat in to_come if seat not in position.resigned]
    if list(final.seats_left) != seats_left:
        raise InvalidRequest(
            f"Must be {seats_left}: the seat on turn, then those that play before seat {opener}.",
            field="final_round.seats_left",
        )
    for seat in to_come:
        if scores[seat] >= target:
            raise InvalidRequest(
                f"Seat {seat} cannot reach the target of {target} before its last turn ends.",
                field=f"scores.{seat}",
            )


def _check_leader(position: Position) -> None:
    if position.leader is None:
        return
    _check_seat(position, position.leader, "leader")
    if position.leader not in playing_order(position):
        raise InvalidRequest("A seat that has resigned cannot lead.", field="leader")
    if position.leader not in (leaders := possible_leaders(position)):
        raise InvalidRequest(
            f"Must be seat {' or '.join(map(str, leaders))}: the first to reach the top score.",
            field="leader",
        )
