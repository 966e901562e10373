"""How much a bank helps the next player under the house rule `carry_over`. Points are in steps.

No table knows this rule. So this module estimates by what factor the offer improves the next
player's odds against their strongest rival. It applies that factor to the chances without an offer.
`benchmarks/ai_house_rules.py` compares the result with an exact solution.
"""

import numpy as np

from greed.ai.between_turns import main_phase
from greed.ai.between_turns.final_round import chance_to_reach
from greed.ai.position import Scoreboard, least_bank_steps
from greed.ai.rolls import Floats, Ints, roll_table
from greed.ai.turn import beats_by_dice, turn_reach
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP, HouseRules

_SMALLEST_CHANCE = 1e-12


def with_offer(board: Scoreboard, points: Ints, no_offer: Floats) -> Floats:
    """Return the chances after each bank, by dice left - 1. The shape is (len(points), 6, players).

    `no_offer` is what `after_turn` gives for the same `points`.
    """
    chances = no_offer[:, None].repeat(DICE, axis=1)
    if len(board.scores) == 1 or board.chasers == 0:  # Nobody plays next.
        return chances
    totals, (_, taker, *others) = board.scores[0] + points, board.scores
    rivals = np.maximum(totals, max(others, default=0))
    # This many of the banks leave the game in its main phase. The rest leave a lead to chase.
    short = int(np.searchsorted(totals, board.target)) if board.chasers is None else 0
    fresh, taken = np.empty((len(points), 1)), np.empty((len(points), DICE))
    fresh[:short, 0] = _before_turn(np.full(short, taker), rivals[:short], board.rules)
    taken[:short] = _one_roll(taker, rivals[:short], points[:short], board.rules)
    to_pass = rivals[short:] + 1
    fresh[short:, 0] = chance_to_reach(to_pass, taker, board.rules)
    taken[short:] = _chance_to_bank(to_pass - taker, taker, points[short:], board.rules)
    chances[..., 1] *= np.maximum(_odds(taken) / _odds(fresh), 1)
    chances /= chances.sum(axis=2, keepdims=True)
    return chances


def _one_roll(taker: int, rivals: Ints, offers: Ints, rules: HouseRules) -> Floats:
    """Return the taker's chance against each rival's score, with shape (offers, 6).

    The taker is assumed to roll the offer once, and to bank it with the points of an average
    scoring roll. If the rules require a larger bank, they roll on until they have it.
    """
    banks = np.maximum(offers[:, None] + _average_gain(rules), least_bank_steps(rules, taker))
    succeeds = _chance_to_bank(np.zeros_like(offers), taker, offers, rules)
    if_banked = _after_turn((taker + banks).ravel(), rivals.repeat(DICE), rules)
    if_bust = _after_turn(np.full(len(rivals), taker), rivals, rules)
    return succeeds * if_banked.reshape(-1, DICE) + (1 - succeeds) * if_bust[:, None]


def _chance_to_bank(needs: Ints, taker: int, offers: Ints, rules: HouseRules) -> Floats:
    """Return the best chance of turning each offer into a bank of `needs`, by dice left - 1."""
    beats = beats_by_dice(rules.scorer)
    to_beat = np.maximum(needs, least_bank_steps(rules, taker)) - offers - 1
    chances: Floats = beats.take(to_beat, axis=0, mode="clip") * (to_beat < len(beats))[:, None]
    return chances


def _before_turn(scores: Ints, rivals: Ints, rules: HouseRules) -> Floats:
    """Return the chance, in a game of two, of a player who is about to start a fresh turn."""
    return main_phase.for_two(np.stack([scores, rivals], axis=1), rules)[:, 0]


def _after_turn(scores: Ints, rivals: Ints, rules: HouseRules) -> Floats:
    """Return the chance, in a game of two, of a player whose turn has just ended on each score."""
    target = rules.target // STEP
    loses = _before_turn(rivals, np.minimum(scores, target - 1), rules)
    beats = turn_reach(rules.scorer).beats
    chased = 0 if rules.first_to_target else beats.take(scores - rivals, mode="clip")
    return 1 - np.where(scores < target, loses, chased)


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
