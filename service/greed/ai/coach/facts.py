"""The facts behind a move's chance of winning, and the kind of mistake that it is, if any."""

from dataclasses import replace

from msgspec import structs

from greed import wire
from greed.ai.advice import advise
from greed.ai.optimal import RankedMove, ranked_moves, round_chance
from greed.ai.position import Position, after_set_aside, penalty_at_stake, playing_order
from greed.ai.rolls import roll_table
from greed.rules.faces import DICE
from greed.wire.advice import MistakeKind

NEGLIGIBLE_COST = 1e-6  # A move that costs no more than this is as good as the best one.


def explained_advice(position: Position) -> wire.Advice:
    """Return advice with the facts of each move. Raise InvalidRequest as `advise` does."""
    advice = advise(position)
    moves = [explain(position, move) for move in advice.moves[:1]]
    moves += [explain(position, move, best=moves[0]) for move in advice.moves[1:]]
    return wire.Advice(advice.exact, advice.win_probabilities, tuple(moves))


def explain(
    position: Position, move: RankedMove, best: wire.RankedMove | None = None
) -> wire.RankedMove:
    """Return the move with its facts. Pass the `best` move to have a worse one's mistake named."""
    kept = after_set_aside(position, move)
    dice_left = kept.dice_left or DICE
    explained = wire.RankedMove(
        move.set_aside,
        move.then,
        move.win_probability,
        points_at_stake=kept.turn_points,
        dice_left=dice_left,
        greed_out_chance=roll_table(position.rules.scorer).bust.item(dice_left - 1),
        overtaken_chance=None if position.carry else _overtaken_chance(kept),
        loses_for_certain=move.then == "bank" and _bank_loses(kept),
        carry_over=move.carry_over,
    )
    if best is None or best.win_probability - move.win_probability <= NEGLIGIBLE_COST:
        return explained
    return structs.replace(explained, mistake=_mistake_kind(explained, best))


def _overtaken_chance(kept: Position) -> float | None:
    """Return the chance of losing after a bank here, or None unless it opens the final round."""
    total = kept.scores[kept.seat] + kept.turn_points
    if kept.final_round or kept.rules.first_to_target or total < kept.rules.target:
        return None
    bank = next((move for move in ranked_moves(kept) if move.then == "bank"), None)
    return None if bank is None else round_chance(1 - bank.win_probability)


def _bank_loses(kept: Position) -> bool:
    """Return whether a bank here ends the player's last turn without taking the lead.

    This follows from the rules alone. A chance of 0 could also be a small chance, rounded.
    """
    if kept.final_round is None:
        return False
    total = kept.scores[kept.seat] + kept.turn_points
    for rival in playing_order(kept)[1:]:
        least = kept.scores[rival]
        if rival in kept.final_round.seats_left:  # They may yet pay a penalty, and so fall behind.
            least -= penalty_at_stake(replace(kept, seat=rival))
        if least >= total:
            return True
    return False


def _opens_final_round(move: wire.RankedMove) -> bool:
    return move.then == "bank" and move.overtaken_chance is not None


def _mistake_kind(move: wire.RankedMove, best: wire.RankedMove) -> MistakeKind:
    """Name what is wrong with a move. Rolling or banking wrongly counts before the dice kept."""
    if move.carry_over != best.carry_over:
        return "took_carry_over" if move.carry_over else "passed_carry_over"
    if move.loses_for_certain:
        return "banked_a_loss"
    if _opens_final_round(move) and not _opens_final_round(best):
        return "opened_final_round_too_early"
    if move.then != best.then:
        return "banked_too_early" if move.then == "bank" else "rolled_too_long"
    extra_dice = len(move.set_aside or ()) - len(best.set_aside or ())
    if extra_dice == 0:
        return "kept_wrong_dice"
    return "kept_too_many" if extra_dice > 0 else "kept_too_few"
