"""Puts the facts of advice and reviews into plain words."""

from greed import wire
from greed.cli.narration import dice_count, printable

_MISTAKES = {
    "banked_too_early": "banking too early",
    "banked_a_loss": "banking a certain loss",
    "opened_final_round_too_early": "opening the final round too early",
    "rolled_too_long": "rolling for too long",
    "kept_too_many": "keeping too many dice",
    "kept_too_few": "keeping too few dice",
    "kept_wrong_dice": "keeping the wrong dice",
    "took_carry_over": "taking a poor carry-over",
    "passed_carry_over": "passing up a good carry-over",
}


def cost_words(cost: float) -> str:
    """Write what a move costs. Never call it "points", which are what the dice score."""
    return f"{'under 0.1%' if 0 < cost < 0.0005 else f'{cost:.1%}'} win chance"


def facts_line(move: wire.RankedMove) -> str:
    """Return the facts behind a move's chance of winning."""
    points, dice = move.points_at_stake, dice_count(move.dice_left)
    risk = f"{move.greed_out_chance:.0%} of the time"
    if move.then == "bank":
        facts = f"Banks {points:d}. Rolling {dice} would greed out {risk}."
    else:
        facts = f"Risks {points:d}. Rolling {dice} greeds out {risk}."
    if move.loses_for_certain:
        return f"{facts} This bank loses for certain."
    if (overtaken := move.overtaken_chance) is not None:
        chance = f"{overtaken:.1%}" if overtaken >= 0.001 else "under 0.1%"
        return f"{facts} A bank is overtaken in the final round {chance} of the time."
    return facts


def commonest_mistake(player: wire.SeatReview) -> str | None:
    """Describe a reviewed player's commonest kind of mistake, if they made any."""
    if not (kinds := player.mistake_kinds):
        return None
    kind, count, cost = kinds[0].kind, kinds[0].count, kinds[0].cost
    name = _MISTAKES.get(kind) or printable(kind).replace("_", " ")
    return f"{name}, {'once' if count == 1 else f'{count:d} times'}, which cost {cost_words(cost)}"
