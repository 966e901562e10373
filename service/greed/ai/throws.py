"""Every way that a throw can go, as arrays. Rolls that offer the same choices are one class.

Points are counted in steps of 50 wherever the AI holds them in an array.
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
Choices = tuple[tuple[int, int], ...]  # Each is (points, dice left).

TABLES_KEPT = 64  # The size of each cache that is keyed by a scoring table.


class Throws(NamedTuple):
    """A turn is a grid of points by dice left less one. A choice jumps ahead in it, read flat."""

    bust: Floats  # By dice thrown less one.
    first_class: Ints  # Likewise, with an end marker.
    chance: Floats  # By class.
    first_choice: Ints  # Likewise, with an end marker.
    jump: Ints  # By choice.
    most_points: int


def tabulate(by_dice: Sequence[Mapping[Choices, float]]) -> Throws:
    """From the chance of each set of choices, for one die, two dice and so on."""
    classes = [(c, chance) for throw in by_dice for c, chance in throw.items() if c]
    choices = [choice for c, _ in classes for choice in c]
    return Throws(
        bust=np.array([throw[()] for throw in by_dice]),
        first_class=np.array([0, *accumulate(len(throw) - 1 for throw in by_dice)]),
        chance=np.array([chance for _, chance in classes]),
        first_choice=np.array([0, *accumulate(len(c) for c, _ in classes)]),
        jump=np.array([points * len(by_dice) + left - 1 for points, left in choices]),
        most_points=max(points for points, _ in choices),
    )


@lru_cache(maxsize=TABLES_KEPT)
def greed_throws(scorer: Scorer) -> Throws:
    """As `options` would give for each roll, but scoring each selection only once."""
    rolls, ways, holds = _rolls()
    points = np.array([(score(kept, scorer) or 0) // STEP for kept in rolls])
    sizes = np.array(list(map(len, rolls)))
    legal = np.flatnonzero(points)
    by_dice: list[Counter[Choices]] = [Counter() for _ in range(DICE)]
    keeps = list(zip(points[legal].tolist(), sizes[legal].tolist(), strict=True))
    offers: list[set[tuple[int, int]]] = [set() for _ in rolls]
    for roll, keep in np.argwhere(holds[:, legal]).tolist():
        gain, kept = keeps[keep]
        offers[roll].add((gain, dice_left_after(len(rolls[roll]), kept)))
    for faces, choices, count in zip(rolls, offers, ways, strict=True):
        by_dice[len(faces) - 1][tuple(sorted(choices, reverse=True))] += count
    return tabulate(
        [
            {choices: count / len(FACES) ** dice for choices, count in throw.items()}
            for dice, throw in enumerate(by_dice, 1)
        ]
    )


@cache
def _rolls() -> tuple[list[tuple[Face, ...]], list[int], NDArray[np.bool_]]:
    """Each roll, whatever its order; the orders that it comes in; and which others it holds."""
    rolls = [r for n in range(1, DICE + 1) for r in combinations_with_replacement(FACES, n)]
    counts = np.array([list(map(roll.count, FACES)) for roll in rolls], np.int8)
    ways = [factorial(sum(each)) // prod(map(factorial, each)) for each in counts.tolist()]
    return rolls, ways, np.asarray((counts[:, None] >= counts).all(axis=2))
