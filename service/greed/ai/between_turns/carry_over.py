"""How much a bank helps the next player under the house rule `carry_over`. Points are in steps.

No table knows this rule. So this module estimates the next player's chance against their strongest
rival alone, once with a fresh turn and once with the offer. With two players, the better of those
is the answer. With more, the other rivals are assumed to cut the odds by the same factor each way.
`benchmarks/ai_house_rules.py` compares the result with an exact solution.
"""

import numpy as np

from greed.ai.between_turns import main_phase
from greed.ai.between_turns.final_round import chance_to_reach
from greed.ai.position import Scoreboard, least_bank_steps
from greed.ai.rolls import Floats, Ints, roll_table
from greed.ai.turn import beats_by_dice
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP, HouseRules

_SMALLEST_CHANCE = 1e-12
# A taker who opens the final round makes an offer too, and is assumed to leave this many dice.
_DICE_LEFT_BY_OPENER = 2


def with_offer(board: Scoreboard, points: Ints, no_offer: Floats) -> Floats:
    """Return the chances after each bank, with shape (len(points), columns, players).

    There is a column for each number of dice left, or a single one if nobody gets the offer.
    `no_offer` is what `after_turn` gives for the same `points`.
    """
    if len(board.scores) == 1 or board.chasers == 0:  # Nobody plays next.
        return no_offer[:, None]
    fresh, taken = _against_strongest_rival(board, points)
    without = no_offer[:, 1:2]
    # The bounds matter only for long shots, whose odds are mostly rounding error.
    for_other_rivals = (_odds(without) / _odds(fresh)).clip((len(board.scores) - 1) ** -2, 1)
    odds = _odds(taken) * for_other_rivals
    # Every other player gives up this share of their chance to the next player.
    share = 1 - np.minimum((1 + _odds(without)) / (1 + odds), 1)[..., None]
    chances: Floats = (1 - share) * no_offer[:, None] + share * np.eye(len(board.scores))[1]
    return chances


def _against_strongest_rival(board: Scoreboard, points: Ints) -> tuple[Floats, Floats]:
    """Return the next player's chance after each bank: rolling afresh, and taking the offer.

    The shapes are (len(points), 1) and (len(points), 6). In the final round, it is the chance of
    taking the lead, which is exact for the last chaser.
    """
    totals, (_, taker, *others) = board.scores[0] + points, board.scores
    rivals = np.maximum(totals, max(others, default=0))
    # This many of the banks leave the game in its main phase. The rest leave a lead to chase.
    short = int(np.searchsorted(totals, board.target)) if board.chasers is None else 0
    fresh, taken = np.zeros((len(points), 1)), np.zeros((len(points), DICE))
    if short:
        fresh[:short, 0] = _before_turn(np.array(taker), rivals[:short], board.rules)
        taken[:short] = _one_roll(taker, rivals[:short], points[:short], board.rules)
    if not board.rules.first_to_target:
        to_pass = rivals[short:] + 1
        fresh[short:, 0] = chance_to_reach(to_pass, taker, board.rules)
        taken[short:] = _chance_to_bank(to_pass - taker, taker, points[short:], board.rules)
    return fresh, taken


def _one_roll(taker: int, rivals: Ints, offers: Ints, rules: HouseRules) -> Floats:
    """Return the taker's chance against each rival's score, with shape (offers, 6).

    The taker is assumed to roll the offer once, and to bank it with the points of an average
    scoring roll. If the rules require a larger bank, they roll on until they have it.
    """
    banks = np.maximum(offers[:, None] + _average_gain(rules), least_bank_steps(rules, taker))
    totals, target = taker + banks, rules.target // STEP
    if_banked = 1 - _before_turn(rivals[:, None], np.minimum(totals, target - 1), rules)
    if_opened = 1 if rules.first_to_target else 1 - _overtaken(taker, totals, rivals, rules)
    if_bust = 1 - _before_turn(rivals[:, None], np.array(taker), rules)
    succeeds = _chance_to_bank(np.zeros_like(offers), taker, offers, rules)
    chances: Floats = if_bust + succeeds * (
        np.where(totals < target, if_banked, if_opened) - if_bust
    )
    return chances


def _overtaken(taker: int, totals: Ints, rivals: Ints, rules: HouseRules) -> Floats:
    """Return the chance that each rival overtakes a taker who opens the final round on `totals`."""
    beats, rivals = beats_by_dice(rules.scorer), rivals[:, None]
    fresh = beats[:, -1].take(totals - rivals, mode="clip")
    # The offer gives back what the taker banked, so only their earlier lead is left to beat.
    taken = beats[:, _DICE_LEFT_BY_OPENER - 1].take(taker - rivals, mode="clip")
    chances: Floats = np.maximum(fresh, taken)
    return chances


def _chance_to_bank(needs: Ints, taker: int, offers: Ints, rules: HouseRules) -> Floats:
    """Return the best chance of turning each offer into a bank of `needs`, by dice left - 1."""
    beats = beats_by_dice(rules.scorer)
    to_beat = np.maximum(needs, least_bank_steps(rules, taker)) - offers - 1
    chances: Floats = beats.take(to_beat, axis=0, mode="clip") * (to_beat < len(beats))[:, None]
    return chances


def _before_turn(scores: Ints, rivals: Ints, rules: HouseRules) -> Floats:
    """Return the chance, in a game of two, of a player who is about to start a fresh turn."""
    pairs = np.stack(np.broadcast_arrays(scores, rivals), axis=-1)
    return main_phase.for_two(pairs.reshape(-1, 2), rules)[:, 0].reshape(pairs.shape[:-1])


def _average_gain(rules: HouseRules) -> Ints:
    """Return the average of the most steps that a scoring roll offers, by dice rolled - 1."""
    rolls = roll_table(rules.scorer)
    most = np.maximum.reduceat(rolls.jump // DICE, rolls.first_choice[:-1])
    average = np.add.reduceat(most * rolls.chance, rolls.first_class[:-1]) / (1 - rolls.bust)
    steps: Ints = average.round().astype(np.intp)
    return steps


def _odds(chances: Floats) -> Floats:
    chances = chances.clip(_SMALLEST_CHANCE, 1 - _SMALLEST_CHANCE)
    return chances / (1 - chances)
