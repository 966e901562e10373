"""Solves the final round.

Its table has one axis for the opener's lead over each chaser, in steps. The last axis holds the
chances of the opener and then of each chaser.
"""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import DTypeLike

from greed.ai.rolls import RollTable
from greed.ai.solver.turns import Numbers, solve_turns
from greed.ai.turn import LEAST_OVERSHOOT, NO_BANK

NO_CHASERS = np.ones(1)  # The table to start from: the opener has won.
_BATCH = 64


def add_chaser(
    rolls: RollTable, later: Numbers, leads: int, precision: DTypeLike = np.float64
) -> Numbers:
    """Return the table `later` with one more chaser, who plays first.

    That chaser must pass the opener, and then stay ahead of the later chasers. Measured from the
    score to beat, their turn is the same however far behind they start. So one backward pass for
    each set of later chasers' leads gives every lead of the new chaser.

    Each axis of leads in the result has size `leads`.
    """
    others = later.ndim - 1
    margins = np.arange(1 - leads, LEAST_OVERSHOOT + rolls.most_points)
    their_leads = np.indices((leads,) * others).reshape(others, leads**others)
    final_round = np.empty((leads, leads**others, others + 2), precision)

    def fill(first: int) -> None:
        batch = slice(first, first + _BATCH)
        raised = their_leads[:, batch, None] + margins.clip(0)
        chased = later[tuple(raised.clip(max=len(later) - 1))]
        banks = np.zeros((*raised.shape[1:], others + 2))  # The mover, later chasers, the opener.
        banks[..., :-1] = chased
        if_bust = banks[:, 0].copy()
        # After a bust, it is the opener and not the mover who defends the lead.
        if_bust[:, [0, -1]] = if_bust[:, [-1, 0]]
        banks[:, :leads, 0] = NO_BANK
        chances = solve_turns(rolls, banks, if_bust)[:, leads - 1 :: -1]
        final_round[:, batch] = np.roll(chances, 1, axis=2).swapaxes(0, 1)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(fill, range(0, leads**others, _BATCH)))
    return final_round.reshape(*[leads] * (others + 1), others + 2)
