"""Every possible roll and the set-asides that it offers, as arrays for backward induction.

A choice is what matters about a set-aside: the steps that it gains and the dice that it leaves.
Rolls of the same number of dice that offer the same choices form one class. Under Greed's scoring
there are 187 classes, with 899 choices in all.

The states of a turn form a grid, with a row for each number of turn points and a column for each
number of dice left. The grid is stored flat: state (points, dice) has the index `points * 6 + dice
- 1`. A choice is then a jump: the offset from the start of the current row to the state that the
choice leads to.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from greed.rules.faces import DICE, FACES, Face
from greed.rules.house_rules import STEP
from greed.rules.scoring import Scorer, dice_left_after, score

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Choices = tuple[tuple[int, int], ...]  # Each is (steps gained, dice left).

SCORINGS_CACHED = 64  # The size of every cache that has one entry for each scoring table.


class RollTable(NamedTuple):
    """The classes of scoring rolls and their choices, laid out like a CSR sparse matrix.

    The classes for `n` dice are `first_class[n - 1] : first_class[n]`, and the choices of class `c`
    are `first_choice[c] : first_choice[c + 1]`.
    """

    bust: Floats  # (dice,): the chance of a bust, by dice rolled - 1.
    first_class: Ints  # (dice + 1,)
    chance: Floats  # (classes,): the chance of rolling each class.
    first_choice: Ints  # (classes + 1,)
    jump: Ints  # (choices,)
    most_points: int  # The most steps that one set-aside can gain.
    # If hot dice must be rolled, the chance of a bust before the player can next bank. Otherwise 0.
    hot_risk: float = 0.0


def tabulate(by_dice: Sequence[Mapping[Choices, float]]) -> RollTable:
    """Build a table from the chance of each set of choices, for one die, two dice and so on.

    The empty set of choices is a bust.
    """
    classes = [(c, chance) for chances in by_dice for c, chance in chances.items() if c]
    choices = [choice for c, _ in classes for choice in c]
    return RollTable(
        bust=np.array([chances[()] for chances in by_dice]),
        first_class=np.array([0, *accumulate(len(chances) - 1 for chances in by_dice)]),
        chance=np.array([chance for _, chance in classes]),
        first_choice=np.array([0, *accumulate(len(c) for c, _ in classes)]),
        jump=np.array([points * len(by_dice) + left - 1 for points, left in choices]),
        most_points=max(points for points, _ in choices),
    )


@lru_cache(maxsize=SCORINGS_CACHED)
def roll_table(scorer: Scorer) -> RollTable:
    """Return the table for Greed's dice under this scoring.

    It gives the same choices as calling `options` on every roll, but scores each set-aside only
    once.
    """
    multisets, orderings, contains = _distinct_rolls()
    points = np.array([(score(kept, scorer) or 0) // STEP for kept in multisets])
    sizes = np.array(list(map(len, multisets)))
    legal = np.flatnonzero(points)
    by_dice: list[Counter[Choices]] = [Counter() for _ in range(DICE)]
    keeps = list(zip(points[legal].tolist(), sizes[legal].tolist(), strict=True))
    offers: list[set[tuple[int, int]]] = [set() for _ in multisets]
    for roll, keep in np.argwhere(contains[:, legal]).tolist():
        gain, kept = keeps[keep]
        offers[roll].add((gain, dice_left_after(len(multisets[roll]), kept)))
    for faces, choices, count in zip(multisets, offers, orderings, strict=True):
        by_dice[len(faces) - 1][tuple(sorted(choices, reverse=True))] += count
    table = tabulate(
        [
            {choices: count / len(FACES) ** dice for choices, count in chances.items()}
            for dice, chances in enumerate(by_dice, 1)
        ]
    )
    if not scorer.roll_hot_dice:
        return table
    # A roll whose every choice takes all six dice forces one more roll.
    can_stop = sum(n for choices, n in by_dice[-1].items() if any(c[1] < DICE for c in choices))
    busts = by_dice[-1][()]
    return table._replace(hot_risk=busts / (busts + can_stop))


@lru_cache(maxsize=SCORINGS_CACHED)
def reachable_states(scorer: Scorer, below: int) -> frozenset[tuple[int, int]]:
    """Return each (turn points, dice left) that a turn can reach with under `below` points."""
    rolls = roll_table(scorer)
    bounds = rolls.first_choice[rolls.first_class]
    reached = {(0, DICE)}
    for points in range(0, below, STEP):
        for dice in range(1, DICE + 1):
            if (points, dice) in reached:
                jumps = rolls.jump[bounds[dice - 1] : bounds[dice]].tolist()
                reached |= {(points + jump // DICE * STEP, jump % DICE + 1) for jump in jumps}
    return frozenset(reached)


@cache
def _distinct_rolls() -> tuple[list[tuple[Face, ...]], list[int], NDArray[np.bool_]]:
    """Return every roll of one to six dice, ignoring order, and how many orderings each has.

    The third result is a matrix in which `[a, b]` says whether roll `a` contains the dice of roll
    `b`.
    """
    multisets = [r for n in range(1, DICE + 1) for r in combinations_with_replacement(FACES, n)]
    counts = np.array([list(map(roll.count, FACES)) for roll in multisets], np.int8)
    orderings = [factorial(sum(each)) // prod(map(factorial, each)) for each in counts.tolist()]
    return multisets, orderings, np.asarray((counts[:, None] >= counts).all(axis=2))
