"""Each player's chance at the start of a turn, before the final round.

Every public function takes `scores` of shape (positions, players), in steps, with the player about
to start a turn first. It returns chances of the same shape.
"""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from greed.ai.between_turns.coarse_game import estimate_table
from greed.ai.position import least_bank_steps
from greed.ai.rolls import Floats, Ints
from greed.ai.tables import SHIPPED_VARIANTS, Table, Variant, needs_estimate, own_table, shipped
from greed.ai.tables.four_seats import four_seats
from greed.rules.house_rules import STEP, HouseRules
from greed.rules.scoring import GREED

# How far a player on 0 is set back for each turn that an opening score is expected to waste. It was
# fitted to exact solutions.
_STEPS_PER_WASTED_TURN = 1.5
# A triple's correction is weighted by its players' total chance, raised to this power. It was
# fitted to the four-seat solution.
_TRIPLE_POWER = 1.75


def for_two(scores: Ints, rules: HouseRules) -> Floats:
    table, handicap = _two_seat_table(rules)
    return table.chances(tuple(_to_go(scores, rules, table, handicap).T))


def for_three(scores: Ints, rules: HouseRules) -> Floats:
    return shipped(Variant(3)).chances(tuple(rules.target // STEP - 1 - scores.T))


def for_four(scores: Ints, rules: HouseRules) -> Floats:
    """Look up the four-seat table. For speed, rows may differ only in the last player's score."""
    to_go = rules.target // STEP - 1 - scores
    return four_seats().main_phase.chances([*to_go[0, :-1], to_go[:, -1]])


def from_pairs(scores: Ints, rules: HouseRules) -> Floats:
    """Estimate the chances of any number of players from the two-seat odds of each pair.

    This is Luce's choice rule. A player's weight is 1 / (1 + the sum of each rival's odds against
    them), and the weights are scaled to add up to 1.
    """
    table, handicap = _two_seat_table(rules)
    to_go, seats = _to_go(scores, rules, table, handicap), scores.shape[1]
    earlier, later = np.triu_indices(seats, 1)
    odds = table.odds[to_go[:, earlier], to_go[:, later], 0]
    against = np.zeros((len(scores), seats, seats))
    against[:, earlier, later], against[:, later, earlier] = odds, -odds
    weights = 1 / np.exp(against).sum(axis=2)
    chances: Floats = weights / weights.sum(axis=1, keepdims=True)
    return chances


def from_triples(scores: Ints, rules: HouseRules) -> Floats:
    """Estimate the chances of five or more players, by correcting `from_pairs`.

    For every three players, the three-seat table shows by what factor `from_pairs` would be wrong
    if they played alone. Each player's chance is multiplied by the weighted factors of their
    triples.
    """
    triples, by_seat = _triples(scores.shape[1])
    alone = scores[:, triples].reshape(-1, 3)
    ratios = np.log(for_three(alone, rules) / from_pairs(alone, rules)).reshape(len(scores), -1, 3)
    chances = from_pairs(scores, rules)
    ratios *= chances[:, triples].sum(axis=2, keepdims=True) ** _TRIPLE_POWER
    chances *= np.exp(ratios.reshape(len(scores), -1) @ by_seat)
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


@cache
def _triples(seats: int) -> tuple[Ints, Floats]:
    """Return every set of three players, (triples, 3), and a matrix, (triples * 3, seats).

    Multiplying by the matrix adds up, for each player, one value from each triple that they are in.
    """
    triples = np.array(list(combinations(range(seats), 3)))
    return triples, np.eye(seats)[triples.ravel()]


def _to_go(scores: Ints, rules: HouseRules, table: Table, handicap: int) -> Ints:
    """Return the table index of each score, moving players on 0 back by `handicap` steps."""
    to_go: Ints = rules.target // STEP - 1 - scores
    if handicap:
        to_go[scores == 0] += handicap
        # At the largest targets the handicap runs off the table, so everyone moves up instead.
        to_go -= np.maximum(to_go.max(axis=1, keepdims=True) - len(table.odds) + 1, 0)
        np.maximum(to_go, 0, out=to_go)
    return to_go


def _two_seat_table(rules: HouseRules) -> tuple[Table, int]:
    """Return the best two-seat table for these rules, and a handicap in steps.

    The handicap stands in for an opening score that the table was not solved with.
    """
    if table := own_table(rules):
        return table, 0
    if not needs_estimate(rules):
        return _nearest_shipped(rules)
    first, later = least_bank_steps(rules, 0), least_bank_steps(rules, 1)
    return estimate_table(
        rules.scorer, rules.target // STEP, first, later, rules.first_to_target
    ), 0


@lru_cache(maxsize=256)
def _nearest_shipped(rules: HouseRules) -> tuple[Table, int]:
    """Return the shipped table with the closest minimum bank, and a handicap."""
    variant = min(
        (
            variant
            for variant in SHIPPED_VARIANTS
            if variant.seats == 2 and variant.scoring == GREED
        ),
        key=lambda variant: (
            abs(
                _turns_to_bank(variant.minimum_bank // STEP)
                - _turns_to_bank(least_bank_steps(rules, 1))
            ),
            variant.spare_dice != rules.spare_dice,
        ),
    )
    wasted = _turns_to_bank(least_bank_steps(rules, 0)) - _turns_to_bank(least_bank_steps(rules, 1))
    return shipped(variant), round(_STEPS_PER_WASTED_TURN * wasted)


def _turns_to_bank(steps: int) -> float:
    """Return the average number of turns that it takes to score this much in one turn."""
    return 1 / float(shipped(Variant(2)).final_round[max(steps - 1, 0), 0])
