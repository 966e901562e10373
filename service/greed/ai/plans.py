"""The current turn, solved on demand and cached. Points are in steps.

`between_turns` gives the chances after each possible bank and after a bust. From those, a `Plan`
finds the mover's chance in every state of the turn, which is enough to choose a move. A `Forecast`
adds the other players' chances, which advice and reviews need.
"""

from functools import lru_cache

import numpy as np

from greed.ai.between_turns.lookup import after_bank, after_bust
from greed.ai.position import Scoreboard, least_bank_steps
from greed.ai.rolls import Floats, roll_table
from greed.ai.turn import NO_BANK, class_chances, solve_turn, stopping_values, turn_reach
from greed.rules.faces import DICE
from greed.rules.scoring import GREED

# A plan covers turn points from its `base` up to `base + WINDOW`, and every roll from there. So its
# size stays bounded however many points a turn holds.
WINDOW = 64
_SAMPLE_EVERY = 8


class Plan:
    """The mover's chance of winning in each state of a turn, with best play.

    Row 0 of each array is `base` turn points. `rolled` holds the chance after rolling, with a
    column for each number of dice. `banked` holds the chance after banking. It has a single column
    unless the dice left matter, as they do under `carry_over`. `rolled` has fewer rows, because
    beyond its last row banking is always best.
    """

    def __init__(self, board: Scoreboard, base: int) -> None:
        self.base = base
        scorer = board.rules.scorer
        self.rolls = rolls = roll_table(scorer)
        self.by_class = class_chances(scorer)
        banks, bust = _outcomes(board, base)
        self._if_bust = bust[0]
        payoff = banks[..., 0].copy()
        payoff[: max(0, least_bank_steps(board.rules, board.scores[0]) - base)] = NO_BANK

        end = len(payoff) - rolls.most_points
        if not rolls.hot_risk:  # A forced roll has to be solved however high the points are.
            # From `end` on, banking beats even a roll that wins whenever it scores.
            in_doubt = payoff[:end] < 1 - rolls.bust.min() * (1 - self._if_bust)
            end = int(in_doubt.nonzero()[0].max(initial=-1)) + 1
        self.banked = payoff[: max(end, WINDOW + rolls.most_points) + rolls.most_points].copy()
        self.rolled = solve_turn(scorer, self.banked, self._if_bust, end)

    def if_bank(self, points: int, dice: int) -> float:
        return self.banked.item(points - self.base, (dice - 1) % self.banked.shape[1])

    def if_roll(self, points: int, dice: int) -> float:
        row = points - self.base
        if row < len(self.rolled):
            return self.rolled.item(row, dice - 1)
        # Past the solved rows, every scoring roll is followed by a bank.
        choices = self.banked[row + self.rolls.jump // DICE, self.rolls.jump % self.banked.shape[1]]
        best = np.maximum.reduceat(choices, self.rolls.first_choice[:-1])
        return float(self.by_class[dice - 1].dot(np.append(best, self._if_bust)))


class Forecast:
    """Every player's chance in each state of a turn, if the mover follows their plan.

    `if_bank`, `if_roll` and `if_bust` all give arrays of shape (players,).
    """

    def __init__(self, board: Scoreboard, base: int) -> None:
        self._plan = plan = plan_for(board, base)
        self._banks, self.if_bust = _outcomes(board, base)
        self._choices_per_class = np.diff(plan.rolls.first_choice)
        self._starts, self._if_scoring = plan.rolls.first_choice[:-1], plan.by_class[:, :-1]
        self._by_bust = plan.by_class[:, -1:] * self.if_bust
        end = len(plan.rolled)
        stopped = stopping_values(plan.rolls, plan.banked, self.if_bust[0], end)
        rolls_on = plan.rolled > stopped[:end]
        # Both are flat grids: `_own` has the mover's chance, and `_chances` has every player's.
        self._own = stopped.ravel()
        np.copyto(stopped[:end], plan.rolled, where=rolls_on)
        if len(board.scores) == 2:
            self._chances = np.stack([self._own, 1 - self._own], axis=1)
            return
        grid = stopping_values(plan.rolls, self._banks[: len(stopped)], self.if_bust, end)
        self._chances = grid.reshape(-1, len(board.scores))
        for row in reversed(range(end)):
            np.copyto(grid[row], self._rolled(row), where=rolls_on[row, :, None])

    def if_bank(self, points: int, dice: int) -> Floats:
        chances: Floats = self._banks[points - self._plan.base, (dice - 1) % self._banks.shape[1]]
        return chances

    def if_roll(self, points: int, dice: int) -> Floats:
        chances: Floats = self._rolled(points - self._plan.base)[dice - 1]
        return chances

    def _rolled(self, row: int) -> Floats:
        """Return the chances after rolling from this row, with shape (6, players).

        In each class of roll, the mover takes the first of the choices that are best for them.
        """
        rolls, starts = self._plan.rolls, self._starts
        choices = self._own[row * DICE :][rolls.jump]
        best = np.maximum.reduceat(choices, starts).repeat(self._choices_per_class)
        ties = (choices == best).nonzero()[0]
        chosen = rolls.jump[ties[ties.searchsorted(starts)]]
        kept = self._chances[row * DICE :].take(chosen, axis=0)
        chances: Floats = self._if_scoring @ kept + self._by_bust
        return chances


# Each pair is a cache for Greed's scoring and a cache for any other. Under Greed's scoring, a plan
# takes about 6 KB (at most 45 KB), and a forecast at most 450 KB. Other scoring can make them five
# times larger, so fewer are kept. Plans and forecasts never change, so threads may share them.
_plans = [lru_cache(maxsize=2048)(Plan), lru_cache(maxsize=128)(Plan)]
_forecasts = lru_cache(maxsize=64)(Forecast), lru_cache(maxsize=16)(Forecast)


def plan_for(board: Scoreboard, base: int) -> Plan:
    return _plans[board.rules.scoring != GREED](board, base)


def forecast_for(board: Scoreboard, base: int) -> Forecast:
    return _forecasts[board.rules.scoring != GREED](board, base)


def set_plan_cache_size(count: int) -> None:
    """Set how many plans to cache under Greed's scoring, in a process that can spare the memory."""
    if _plans[0].cache_info().maxsize != count:
        _plans[0] = lru_cache(maxsize=count)(Plan)


def clear_turn_caches() -> None:
    for cached in (*_plans, *_forecasts, _outcomes):
        cached.cache_clear()


def window_start(points: int) -> int:
    """Return the `base` of the plan that covers these turn points."""
    return points - points % WINDOW


@lru_cache(maxsize=1)  # A forecast asks for the same outcomes as the plan just made for it.
def _outcomes(board: Scoreboard, base: int) -> tuple[Floats, Floats]:
    """Return the chances after each bank from `base` up, and the chances after a bust.

    Their shapes are (rows, columns, players) and (players,). The columns are as in `Plan.banked`.
    """
    goal = max(board.target, *board.scores) - board.scores[0] - base
    most_points = roll_table(board.rules.scorer).most_points
    reach = turn_reach(board.rules.scorer)
    if board.rules.carry_over:
        # No lead is safe from a rival who gets the same points, so the turn has no natural end.
        goal = max(goal, WINDOW + most_points)
    rows = max(min(goal, reach.farthest) + reach.overshoot, WINDOW + most_points) + most_points
    if board.rules.carry_over:
        banks = _sampled_banks(board, base, rows, in_full=WINDOW + most_points)
    else:
        banks = after_bank(board, np.arange(base, base + rows))
    return banks, after_bust(board) if base or board.greed_outs else banks[0, 0]


def _sampled_banks(board: Scoreboard, base: int, rows: int, in_full: int) -> Floats:
    """Return the chances after each bank, interpolating all but the first `in_full` rows.

    Under `carry_over` every row needs the network, which is slow. The later rows are never stated
    as advice, and few turns reach them.
    """
    known = np.r_[:in_full, in_full : rows + _SAMPLE_EVERY : _SAMPLE_EVERY]
    chances = after_bank(board, base + known)
    below, rest = np.divmod(np.arange(rows - in_full), _SAMPLE_EVERY)
    low, high = chances[in_full + below], chances[in_full + below + 1]
    return np.concatenate(
        [chances[:in_full], low + (high - low) * rest[:, None, None] / _SAMPLE_EVERY]
    )
