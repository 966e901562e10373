"""Each player's chance once the mover's turn ends: from a table if one fits, or else estimated."""

import numpy as np

from greed.ai import final_round, race
from greed.ai.solved import solved
from greed.ai.standing import Standing, least_steps
from greed.ai.tables import LARGEST_TARGET
from greed.ai.throws import Floats, Ints
from greed.rules.house_rules import STEP
from greed.rules.scoring import GREED


def is_exact(standing: Standing) -> bool:
    if len(standing.scores) == 2:
        return _is_plain_greed(standing) or solved(standing.rules) is not None
    return standing.rules.spare_dice and _fits_three_seats(standing) and standing.chasers != 2


def after_turn(standing: Standing, points: Ints) -> Floats:
    """A row for each of these rising turn points, banked. Nothing banked is a bust."""
    totals = standing.scores[0] + points
    if standing.chasers is not None:
        return _in_final_round(standing, totals, standing.chasers)
    short = int(np.searchsorted(totals, standing.target))
    chances = np.empty((len(totals), len(standing.scores)))
    if short:
        next_up = _race_on(standing, totals[:short])
        chances[:short, 0], chances[:short, 1:] = next_up[:, -1], next_up[:, :-1]
    if short < len(totals):
        chances[short:] = _final_round_opens(standing, totals[short:])
    return chances


def _fits_three_seats(standing: Standing) -> bool:
    scores = standing.scores
    in_reach = standing.target - min(scores) <= LARGEST_TARGET[3] // STEP
    return len(scores) == 3 and in_reach and _is_plain_greed(standing)


def _is_plain_greed(standing: Standing) -> bool:
    return standing.rules.scoring == GREED and least_steps(standing.rules, 0) == 1


def _race_on(standing: Standing, totals: Ints) -> Floats:
    scores = np.empty((len(totals), len(standing.scores)), np.intp)
    scores[:, :-1], scores[:, -1] = standing.scores[1:], totals
    if len(standing.scores) == 2:
        return race.of_two(scores, standing.rules)
    if _fits_three_seats(standing):
        return race.of_three(scores, standing.rules)
    return race.from_pairs(scores, standing.rules)


def _final_round_opens(standing: Standing, totals: Ints) -> Floats:
    if _fits_three_seats(standing):
        return final_round.two_chasers(totals, *standing.scores[1:])
    return final_round.any_chasers(totals, standing.scores[1:], None, standing.rules)


def _in_final_round(standing: Standing, totals: Ints, chasers: int) -> Floats:
    leader, top = standing.leader, max(standing.scores)
    chased = final_round.any_chasers(
        np.maximum(totals, top),
        standing.scores[1 : 1 + chasers],
        leader - 1 if 1 <= leader <= chasers else None,
        standing.rules,
    )
    chances = np.zeros((len(totals), len(standing.scores)))
    chances[:, 1 : 1 + chasers] = chased[:, 1:]
    chances[np.arange(len(totals)), np.where(totals > top, 0, leader)] += chased[:, 0]
    return chances
