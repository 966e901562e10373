"""Greed and Pig, each given to the solver as dice and an ending."""

import numpy as np

from greed.ai.chase import LEAST_OVERSHOOT, chase_for
from greed.ai.solver.endings import one_chaser, solve_chase, two_chasers
from greed.ai.solver.race import Race, Report, solve_race
from greed.ai.tables import Recipe, Solution
from greed.ai.throws import Choices, greed_throws, tabulate
from greed.rules.house_rules import STEP
from greed.rules.scoring import GREED, Scorer

# Leads beyond the target and this much again are looked up as that, which is out by under 1e-5.
_LEADS_PAST_TARGET = 156
PIG_TARGET = 100


def solve_greed(recipe: Recipe, target: int, report: Report | None = None) -> tuple[Solution, Race]:
    scorer = Scorer(recipe.scoring, recipe.spare_dice)
    throws, steps = greed_throws(scorer), target // STEP
    if recipe.scoring == GREED:  # The AI reads this chase from the tables, so it must be afresh.
        chase, overshoot = solve_chase(throws), LEAST_OVERSHOOT
    else:
        beats, overshoot, _ = chase_for(scorer)
        chase = np.append(1, beats)
    least_bank = max(1, recipe.minimum_bank // STEP)
    least_banks = np.full(steps, least_bank)
    least_banks[-1] = max(least_bank, recipe.opening_score // STEP)
    if recipe.seats == 2:
        ending = one_chaser(chase, least_bank)
    else:
        ending = two_chasers(throws, chase, steps + _LEADS_PAST_TARGET)
    race = solve_race(throws, ending, steps, report, least_banks, overshoot)
    return Solution.of(race.chances, ending), race


def solve_pig(report: Report | None = None) -> Race:
    """One die: a 1 busts, any other face scores itself, and the first to bank 100 wins."""
    die: dict[Choices, float] = {(): 1 / 6, **{((face, 1),): 1 / 6 for face in range(2, 7)}}
    return solve_race(tabulate([die]), np.array([[1.0, 0.0]]), PIG_TARGET, report)
