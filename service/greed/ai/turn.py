"""One turn worked out backwards, from what each bank and the bust lead to. Points are in steps."""

from functools import lru_cache

import numpy as np

from greed.ai.chase import chase_for
from greed.ai.outlook import after_turn
from greed.ai.standing import Standing, least_steps
from greed.ai.throws import Floats, greed_throws
from greed.ai.turn_grid import NO_BANK, roll_mix, work_back
from greed.rules.faces import DICE
from greed.rules.scoring import GREED

# A plan answers for turns that hold this many points more than its base, so that its size
# does not grow with the points.
WINDOW = 64


class Plan:
    """The mover's best chance from every point in the turn."""

    def __init__(self, standing: Standing, base: int) -> None:
        self.base = base
        scorer = standing.rules.scorer
        self.throws = throws = greed_throws(scorer)
        self.mix = roll_mix(scorer)
        banks, bust = _outcomes(standing, base)
        self._if_bust = bust[0]
        payoff = banks[:, 0].copy()
        payoff[: max(0, least_steps(standing.rules, standing.scores[0]) - base)] = NO_BANK

        # From `end` on, banking beats even a roll that wins whenever it scores.
        in_doubt = payoff[: -throws.most_points] < 1 - throws.bust.min() * (1 - self._if_bust)
        end = int(np.flatnonzero(in_doubt).max(initial=-1)) + 1
        self.banked = payoff[: max(end, WINDOW + throws.most_points) + throws.most_points].copy()
        self.rolled = work_back(scorer, self.banked, self._if_bust, end)

    def if_bank(self, points: int) -> float:
        return self.banked.item(points - self.base)

    def if_roll(self, points: int, dice: int) -> float:
        row = points - self.base
        if row < len(self.rolled):
            return self.rolled.item(row, dice - 1)
        choices = self.banked[row + self.throws.jump // DICE]
        best = np.maximum.reduceat(choices, self.throws.first_choice[:-1])
        return float(self.mix[dice - 1].dot(np.append(best, self._if_bust)))


class Forecast:
    """Every player's chance from every point in the turn, if the mover follows the plan."""

    def __init__(self, standing: Standing, base: int) -> None:
        self._plan = plan = plan_for(standing, base)
        self._banks, self.if_bust = _outcomes(standing, base)
        self._choices_per_class = np.diff(plan.throws.first_choice)
        self._starts, self._if_scoring = plan.throws.first_choice[:-1], plan.mix[:, :-1]
        self._by_bust = plan.mix[:, -1:] * self.if_bust
        end = len(plan.rolled)
        rolls = plan.rolled > plan.banked[:end, None]
        self._own = plan.banked.repeat(DICE)
        np.copyto(self._own.reshape(-1, DICE)[:end], plan.rolled, where=rolls)
        if len(standing.scores) == 2:
            self._chances = np.stack([self._own, 1 - self._own], axis=1)
            return
        self._chances = self._banks[: len(plan.banked)].repeat(DICE, axis=0)
        grid = self._chances.reshape(len(plan.banked), DICE, -1)
        for row in reversed(range(end)):
            np.copyto(grid[row], self._rolled(row), where=rolls[row, :, None])

    def if_bank(self, points: int) -> Floats:
        chances: Floats = self._banks[points - self._plan.base]
        return chances

    def if_roll(self, points: int, dice: int) -> Floats:
        chances: Floats = self._rolled(points - self._plan.base)[dice - 1]
        return chances

    def _rolled(self, row: int) -> Floats:
        throws, starts = self._plan.throws, self._starts
        choices = self._own[row * DICE :][throws.jump]
        best = np.maximum.reduceat(choices, starts).repeat(self._choices_per_class)
        ties = (choices == best).nonzero()[0]
        chosen = throws.jump[ties[ties.searchsorted(starts)]]
        kept = self._chances[row * DICE :].take(chosen, axis=0)
        chances: Floats = self._if_scoring @ kept + self._by_bust
        return chances


# Under Greed's scoring a plan takes about 6 KB and at most 45, a forecast at most 450. The richest
# tables make them five times that, so fewer are kept. Neither changes, so threads may share them.
_plans = [lru_cache(maxsize=2048)(Plan), lru_cache(maxsize=128)(Plan)]
_forecasts = lru_cache(maxsize=64)(Forecast), lru_cache(maxsize=16)(Forecast)


def plan_for(standing: Standing, base: int) -> Plan:
    return _plans[standing.rules.scoring != GREED](standing, base)


def forecast_for(standing: Standing, base: int) -> Forecast:
    return _forecasts[standing.rules.scoring != GREED](standing, base)


def keep_plans(count: int) -> None:
    """Of those under Greed's scoring, in a process that can spare the memory."""
    if _plans[0].cache_info().maxsize != count:
        _plans[0] = lru_cache(maxsize=count)(Plan)


def forget_turns() -> None:
    for kept in (*_plans, *_forecasts, _outcomes):
        kept.cache_clear()


def base_for(points: int) -> int:
    return points - points % WINDOW


@lru_cache(maxsize=1)  # A forecast needs the same as the plan just made.
def _outcomes(standing: Standing, base: int) -> tuple[Floats, Floats]:
    goal = max(standing.target, *standing.scores) - standing.scores[0] - base
    most_points = greed_throws(standing.rules.scorer).most_points
    chase = chase_for(standing.rules.scorer)
    rows = max(min(goal, chase.farthest) + chase.overshoot, WINDOW + most_points) + most_points
    banks = after_turn(standing, np.arange(base, base + rows))
    return banks, (after_turn(standing, np.arange(1)) if base else banks)[0]
