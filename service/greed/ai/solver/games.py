"""Greed and Pig, each given to the solver as dice and an ending."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from greed.ai.chase import LEAST_OVERSHOOT, chase_for
from greed.ai.solver.endings import NO_CHASERS, one_more_chaser
from greed.ai.solver.race import Race, Report, solve_race
from greed.ai.solver.turns import Numbers
from greed.ai.tables import Recipe
from greed.ai.throws import Choices, greed_throws, tabulate
from greed.rules.house_rules import STEP
from greed.rules.scoring import GREED, Scorer

_LONGEST_CHASE = 767
# Leads beyond the target and this much again are looked up as that, which is out by under 1e-5.
_LEADS_PAST_TARGET = 156
PIG_TARGET = 100


class FullSolution(NamedTuple):
    race: Race
    ending: Numbers


def solve_greed(
    recipe: Recipe,
    target: int,
    report: Report | None = None,
    stages: Path | None = None,
) -> FullSolution:
    scorer, steps = Scorer(recipe.scoring, recipe.spare_dice), target // STEP
    throws = greed_throws(scorer)
    least_bank = max(1, recipe.minimum_bank // STEP)
    least_banks = np.full(steps, least_bank)
    least_banks[-1] = max(least_bank, recipe.opening_score // STEP)
    ending, overshoot = _one_chaser(scorer, least_bank)
    # Single precision doubles the lanes, and halves the 3.2 GB that four seats would take.
    for precision in (np.float64, np.float32)[: recipe.seats - 2]:
        ending = one_more_chaser(throws, ending, steps + _LEADS_PAST_TARGET, precision)
    race = solve_race(throws, ending, steps, report, least_banks, overshoot, stages)
    return FullSolution(race, ending)


def solve_pig(report: Report | None = None) -> Race:
    """One die: a 1 busts, any other face scores itself, and the first to bank 100 wins."""
    die: dict[Choices, float] = {(): 1 / 6, **{((face, 1),): 1 / 6 for face in range(2, 7)}}
    return solve_race(tabulate([die]), np.array([[1.0, 0.0]]), PIG_TARGET, report)


def _one_chaser(scorer: Scorer, least_bank: int) -> tuple[Numbers, int]:
    """The two-seat ending, and the overshoot."""
    if scorer.scoring == GREED:  # The AI reads this chase from the tables, so it must be afresh.
        beats = one_more_chaser(greed_throws(scorer), NO_CHASERS, _LONGEST_CHASE)[:, 1]
        overshoot = LEAST_OVERSHOOT
    else:
        beats, overshoot, _ = chase_for(scorer)
    beats = beats[np.arange(len(beats)).clip(least_bank - 1)]
    return np.stack([1 - beats, beats], axis=-1), overshoot
