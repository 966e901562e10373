"""Greed and Pig, each given to the solver as dice and an ending."""

import numpy as np

from greed.ai.solver.endings import one_chaser, solve_chase, two_chasers
from greed.ai.solver.race import Race, Report, solve_race
from greed.ai.tables import Recipe, Solution
from greed.ai.throws import Choices, greed_throws, tabulate
from greed.rules.house_rules import STEP
from greed.rules.scoring import Scorer

# Leads beyond the target and this much again are looked up as that, which is out by under 1e-5.
_LEADS_PAST_TARGET = 156
PIG_TARGET = 100


def solve_greed(recipe: Recipe, target: int, report: Report | None = None) -> tuple[Solution, Race]:
    throws, steps = greed_throws(Scorer(spare_dice=recipe.spare_dice)), target // STEP
    chase, least_bank = solve_chase(throws), max(1, recipe.minimum_bank // STEP)
    if recipe.seats == 2:
        ending = one_chaser(chase, least_bank)
    else:
        ending = two_chasers(throws, chase, steps + _LEADS_PAST_TARGET)
    race = solve_race(throws, ending, steps, report, np.full(steps, least_bank))
    return Solution.of(race.chances, ending), race


def solve_pig(report: Report | None = None) -> Race:
    """One die: a 1 busts, any other face scores itself, and the first to bank 100 wins."""
    die: dict[Choices, float] = {(): 1 / 6, **{((face, 1),): 1 / 6 for face in range(2, 7)}}
    return solve_race(tabulate([die]), np.array([[1.0, 0.0]]), PIG_TARGET, report)
