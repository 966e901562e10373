"""The final round, as the chances of its opener and then each chaser, by the opener's leads."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import DTypeLike

from greed.ai.chase import LEAST_OVERSHOOT
from greed.ai.solver.turns import Numbers, best_turns
from greed.ai.throws import Throws
from greed.ai.turn_grid import NO_BANK

NO_CHASERS = np.ones(1)
_BATCH = 64


def one_more_chaser(
    throws: Throws, later: Numbers, leads: int, precision: DTypeLike = np.float64
) -> Numbers:
    """The ending with another chaser first, who must pass the opener and then hold off the rest.

    Counted from the total to beat, their turn is the same however far behind it they start. So one
    pass for each set of later chasers gives every lead.
    """
    others = later.ndim - 1
    margins = np.arange(1 - leads, LEAST_OVERSHOOT + throws.most_points)
    their_leads = np.indices((leads,) * others).reshape(others, leads**others)
    ending = np.empty((leads, leads**others, others + 2), precision)

    def fill(first: int) -> None:
        batch = slice(first, first + _BATCH)
        raised = their_leads[:, batch, None] + margins.clip(0)
        chased = later[tuple(raised.clip(max=len(later) - 1))]
        banks = np.zeros((*raised.shape[1:], others + 2))  # The mover, later chasers, the opener.
        banks[..., :-1] = chased
        if_bust = banks[:, 0].copy()
        if_bust[:, [0, -1]] = if_bust[:, [-1, 0]]
        banks[:, :leads, 0] = NO_BANK
        chances = best_turns(throws, banks, if_bust)[:, leads - 1 :: -1]
        ending[:, batch] = np.roll(chances, 1, axis=2).swapaxes(0, 1)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(fill, range(0, leads**others, _BATCH)))
    return ending.reshape(*[leads] * (others + 1), others + 2)
