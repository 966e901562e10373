"""The solver's entry points, which describe Greed and Pig to it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from greed.ai.rolls import Choices, roll_table, tabulate
from greed.ai.solver.final_round import NO_CHASERS, add_chaser
from greed.ai.solver.main_phase import MainPhase, OnProgress, solve_main_phase
from greed.ai.solver.turns import Numbers
from greed.ai.tables import Variant
from greed.ai.turn import LEAST_OVERSHOOT, turn_reach
from greed.rules.house_rules import STEP
from greed.rules.scoring import GREED, Scorer

_LONGEST_LEAD = 767  # The size of the two-seat final round's table, in steps.
# With more seats, that table covers leads up to the target plus this many steps. A longer lead is
# looked up as the longest, which is wrong by less than 1e-5.
_LEADS_PAST_TARGET = 156
_NO_FINAL_ROUND = np.array([[1.0, 0.0]])  # Whoever reaches the target wins, with any lead.
PIG_TARGET = 100


class Solution(NamedTuple):
    main_phase: MainPhase
    final_round: Numbers


def solve_greed(
    variant: Variant,
    target: int,
    on_progress: OnProgress | None = None,
    checkpoint_folder: Path | None = None,
) -> Solution:
    """Solve a variant in full, for a `target` in points."""
    scorer = Scorer(variant.scoring, variant.spare_dice, variant.roll_hot_dice)
    rolls, steps = roll_table(scorer), target // STEP
    least_bank = max(1, variant.minimum_bank // STEP)
    least_banks = np.full(steps, least_bank)
    least_banks[-1] = max(least_bank, variant.opening_score // STEP)
    final_round, overshoot = _one_chaser(scorer, least_bank)
    if variant.first_to_target:
        final_round = _NO_FINAL_ROUND
    # Single precision doubles the SIMD lanes, and halves the 3.2 GB that four seats would take.
    for precision in (np.float64, np.float32)[: variant.seats - 2]:
        final_round = add_chaser(rolls, final_round, steps + _LEADS_PAST_TARGET, precision)
    main_phase = solve_main_phase(
        rolls, final_round, steps, on_progress, least_banks, overshoot, checkpoint_folder
    )
    return Solution(main_phase, final_round)


def solve_pig(on_progress: OnProgress | None = None) -> MainPhase:
    """Solve Pig. It has one die: a 1 busts, other faces score their pips, and 100 wins at once."""
    die: dict[Choices, float] = {(): 1 / 6, **{((face, 1),): 1 / 6 for face in range(2, 7)}}
    return solve_main_phase(tabulate([die]), _NO_FINAL_ROUND, PIG_TARGET, on_progress)


def _one_chaser(scorer: Scorer, least_bank: int) -> tuple[Numbers, int]:
    """Return the two-seat final round, with shape (leads, 2), and the turn's overshoot."""
    if scorer.scoring == GREED:  # `turn_reach` would read the very table that is being rebuilt.
        beats = add_chaser(roll_table(scorer), NO_CHASERS, _LONGEST_LEAD)[:, 1]
        overshoot = LEAST_OVERSHOOT
    else:
        beats, overshoot, _ = turn_reach(scorer)
    beats = beats[np.arange(len(beats)).clip(least_bank - 1)]
    return np.stack([1 - beats, beats], axis=-1), overshoot
