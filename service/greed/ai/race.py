"""Each player's chance at the start of a turn, before the final round.

`scores` has a row for each position, in steps, with the player about to start a turn first.
"""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from greed.ai.estimate import estimate
from greed.ai.solved import solved
from greed.ai.standing import least_steps
from greed.ai.tables import RECIPES, Recipe, Solution, shipped
from greed.ai.tables.four_seats import four_seats
from greed.ai.throws import TABLES_KEPT, Floats, Ints
from greed.rules.house_rules import STEP, HouseRules
from greed.rules.scoring import GREED

# Fitted to exact solutions: the steps that a player loses for each extra turn spent opening.
_STEPS_PER_WASTED_TURN = 1.5
# Fitted to the four-seat solution: three players count for their joint chance, to this power.
_TRIPLE_POWER = 1.75


def of_two(scores: Ints, rules: HouseRules) -> Floats:
    table, handicap = _two_seats(rules)
    return table.chances(tuple(_to_go(scores, rules, table, handicap).T))


def of_three(scores: Ints, rules: HouseRules) -> Floats:
    return shipped(Recipe(3)).chances(tuple(rules.target // STEP - 1 - scores.T))


def of_four(scores: Ints, rules: HouseRules) -> Floats:
    """Only the last player's score may differ between rows, which keeps the look-up cheap."""
    to_go = rules.target // STEP - 1 - scores
    return four_seats().race.chances([*to_go[0, :-1], to_go[:, -1]])


def from_pairs(scores: Ints, rules: HouseRules) -> Floats:
    """An estimate for any number of players, from the odds of each two of them alone.

    A player's weight is 1 / (1 + the sum of each rival's odds against them): Luce's choice rule.
    """
    table, handicap = _two_seats(rules)
    to_go, seats = _to_go(scores, rules, table, handicap), scores.shape[1]
    earlier, later = np.triu_indices(seats, 1)
    odds = table.odds[to_go[:, earlier], to_go[:, later], 0]
    against = np.zeros((len(scores), seats, seats))
    against[:, earlier, later], against[:, later, earlier] = odds, -odds
    weights = 1 / np.exp(against).sum(axis=2)
    chances: Floats = weights / weights.sum(axis=1, keepdims=True)
    return chances


def from_triples(scores: Ints, rules: HouseRules) -> Floats:
    """The estimate from pairs, corrected by how far it is out for each three players alone."""
    triples, by_seat = _triples(scores.shape[1])
    alone = scores[:, triples].reshape(-1, 3)
    ratios = np.log(of_three(alone, rules) / from_pairs(alone, rules)).reshape(len(scores), -1, 3)
    chances = from_pairs(scores, rules)
    ratios *= chances[:, triples].sum(axis=2, keepdims=True) ** _TRIPLE_POWER
    chances *= np.exp(ratios.reshape(len(scores), -1) @ by_seat)
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


@cache
def _triples(seats: int) -> tuple[Ints, Floats]:
    """Every three seats, and the matrix that sums a figure for each of their members by seat."""
    triples = np.array(list(combinations(range(seats), 3)))
    return triples, np.eye(seats)[triples.ravel()]


def _to_go(scores: Ints, rules: HouseRules, table: Solution, handicap: int) -> Ints:
    to_go: Ints = rules.target // STEP - 1 - scores
    if handicap:
        to_go[scores == 0] += handicap
        # At the largest targets the handicap runs off the table, so everyone moves up instead.
        to_go -= np.maximum(to_go.max(axis=1, keepdims=True) - len(table.odds) + 1, 0)
        np.maximum(to_go, 0, out=to_go)
    return to_go


def _two_seats(rules: HouseRules) -> tuple[Solution, int]:
    """The best table for these rules, and the steps that a player still on 0 is behind in it."""
    if table := solved(rules):
        return table, 0
    if rules.scoring == GREED:
        return _nearest_shipped(rules)
    first, later = least_steps(rules, 0), least_steps(rules, 1)
    return _estimated(rules.scorer, rules.target // STEP, first, later), 0


_estimated = lru_cache(maxsize=TABLES_KEPT)(estimate)  # Each takes 640 KB at most.


@lru_cache(maxsize=256)
def _nearest_shipped(rules: HouseRules) -> tuple[Solution, int]:
    recipe = min(
        (recipe for recipe in RECIPES if recipe.seats == 2 and recipe.scoring == GREED),
        key=lambda recipe: (
            abs(
                _turns_to_bank(recipe.minimum_bank // STEP) - _turns_to_bank(least_steps(rules, 1))
            ),
            recipe.spare_dice != rules.spare_dice,
        ),
    )
    wasted = _turns_to_bank(least_steps(rules, 0)) - _turns_to_bank(least_steps(rules, 1))
    return shipped(recipe), round(_STEPS_PER_WASTED_TURN * wasted)


def _turns_to_bank(steps: int) -> float:
    return 1 / float(shipped(Recipe(2)).ending[max(steps - 1, 0), 0])
