"""Each player's chance once the mover's turn ends: from a table if one fits, or else estimated."""

import numpy as np

from greed.ai import final_round, race
from greed.ai.solved import is_plain_greed, solved
from greed.ai.standing import Standing
from greed.ai.tables import LARGEST_TARGET, unknown_rules
from greed.ai.throws import Floats, Ints
from greed.rules.house_rules import STEP


def is_exact(standing: Standing) -> bool:
    if unknown_rules(standing.rules):
        return False
    seats = len(standing.scores)
    if seats == 2:
        return is_plain_greed(standing.rules) or solved(standing.rules) is not None
    # Three play after the mover only if a fifth seat opened the final round and then resigned.
    return seats <= 4 and standing.chasers != 3 and standing.rules.spare_dice and _tabled(standing)


def after_turn(standing: Standing, points: Ints) -> Floats:
    """A row for each of these rising turn points, banked. Nothing banked is a bust."""
    if len(standing.scores) == 1:  # Everyone else has resigned.
        return np.ones((len(points), 1))
    totals = standing.scores[0] + points
    if standing.chasers is not None:
        return _in_final_round(standing, totals, standing.chasers)
    short = int(np.searchsorted(totals, standing.target))
    chances = np.empty((len(totals), len(standing.scores)))
    if short:
        next_up = _race_on(standing, totals[:short])
        chances[:short, 0], chances[:short, 1:] = next_up[:, -1], next_up[:, :-1]
    if short < len(totals):
        chances[short:] = final_round.chased(
            totals[short:], standing.scores[1:], None, standing.rules
        )
    return chances


def _tabled(standing: Standing) -> bool:
    """Whether the tables for three and four seats cover these rules and scores."""
    to_go = standing.target - min(standing.scores)
    return to_go <= LARGEST_TARGET[3] // STEP and is_plain_greed(standing.rules)


def _race_on(standing: Standing, totals: Ints) -> Floats:
    scores = np.empty((len(totals), len(standing.scores)), np.intp)
    scores[:, :-1], scores[:, -1] = standing.scores[1:], totals
    if len(standing.scores) == 2:
        return race.of_two(scores, standing.rules)
    if not _tabled(standing):
        return race.from_pairs(scores, standing.rules)
    if len(standing.scores) > 4:
        return race.from_triples(scores, standing.rules)
    return (race.of_three if len(standing.scores) == 3 else race.of_four)(scores, standing.rules)


def _in_final_round(standing: Standing, totals: Ints, chasers: int) -> Floats:
    leader, top = standing.leader, max(standing.scores)
    chased = final_round.chased(
        np.maximum(totals, top),
        standing.scores[1 : 1 + chasers],
        leader - 1 if 1 <= leader <= chasers else None,
        standing.rules,
    )
    chances = np.zeros((len(totals), len(standing.scores)))
    chances[:, 1 : 1 + chasers] = chased[:, 1:]
    chances[np.arange(len(totals)), np.where(totals > top, 0, leader)] += chased[:, 0]
    return chances
