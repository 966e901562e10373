"""Exact two-seat solutions for `carry_over` and for `greed_out_penalty`, under Greed's scoring.

They are too large and too slow for the product, and exist to measure its estimates. They need
Numba. Scores and points are in steps.
"""

import numpy as np

from greed.ai.position import Position
from greed.ai.rolls import Floats, RollTable, roll_table
from greed.ai.solver.turns import compiled
from greed.ai.turn import LEAST_OVERSHOOT, NO_BANK, beats_by_dice
from greed.rules.faces import DICE
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY, STEP, HouseRules

_TOLERANCE = 1e-7
_HOT = DICE - 1  # The column for six dice.


class ExactGame:
    """The chances with perfect play, for rules that change only one of the two house rules."""

    def __init__(self, rules: HouseRules) -> None:
        self._rolls, self._beats = roll_table(rules.scorer), beats_by_dice(rules.scorer)
        self._penalty, target = rules.greed_out_penalty // STEP, rules.target // STEP
        if rules.carry_over:
            self._chances = _solve_carry_over(self._rolls, self._beats, target)
        else:
            self._chances = _solve_penalty(self._rolls, self._beats, target, self._penalty)

    def turn(self, position: Position) -> tuple[Floats, Floats]:
        """Return the mover's chance after banking and after rolling, by points and dice - 1."""
        seat = position.seat
        mine, theirs = position.scores[seat] // STEP, position.scores[1 - seat] // STEP
        at_stake = position.carry.points if position.carry else position.turn_points
        goal = max(len(self._chances), theirs) - mine
        rows = _rows(self._rolls, max(goal, at_stake // STEP + self._rolls.most_points))
        if position.final_round:
            wins = mine + np.arange(rows) > theirs
            banks, if_bust = np.outer(wins, np.ones(DICE)), 0.0
        elif position.rules.carry_over:
            banks, if_bust = _carry_over_outcomes(self._chances, self._beats, mine, theirs, rows)
        else:
            counts = position.greed_outs or (0, 0)
            state = mine, theirs, counts[seat], counts[1 - seat]
            banks, if_bust = _penalty_outcomes(
                self._chances, self._beats, state, self._penalty, rows
            )
        return banks, _solve_turn(self._rolls, banks, if_bust)


@compiled
def _solve_carry_over(rolls: RollTable, beats: Floats, target: int) -> Floats:
    """Return the chance after rolling, by mover's score, rival's score, points and dice - 1.

    A bank leads to higher scores, which are solved first. A bust leads to the same scores with the
    players swapped, so those two turns are solved in turn until they agree.
    """
    chances = np.full((target, target, target, DICE), 0.5)
    for high in range(target - 1, -1, -1):
        for low in range(high, -1, -1):
            if low < high:  # A neighbour is a good first guess.
                chances[low, high] = chances[low + 1, high]
            change = 1.0
            while change > _TOLERANCE:
                before = chances[low, high, 0, _HOT]
                for mine, theirs in ((high, low), (low, high)):
                    rows = _rows(rolls, target)
                    banks, if_bust = _carry_over_outcomes(chances, beats, mine, theirs, rows)
                    chances[mine, theirs] = _solve_turn(rolls, banks, if_bust)[:target]
                change = abs(chances[low, high, 0, _HOT] - before)
    return chances


@compiled
def _carry_over_outcomes(
    chances: Floats, beats: Floats, mine: int, theirs: int, rows: int
) -> tuple[Floats, float]:
    """Return the chances after each bank, and after a bust. The rival picks their better start."""
    banks = np.full((rows, DICE), NO_BANK)
    for points in range(1, rows):
        total = mine + points
        if total < len(chances):
            fresh, taken = chances[theirs, total, 0, _HOT], chances[theirs, total, points]
        else:
            fresh = beats[min(total - theirs, len(beats) - 1), _HOT]
            taken = beats[max(mine - theirs, 0)]
        for left in range(DICE):
            banks[points, left] = 1 - max(fresh, taken[left])
    return banks, 1 - chances[theirs, mine, 0, _HOT]


@compiled
def _solve_penalty(rolls: RollTable, beats: Floats, target: int, penalty: int) -> Floats:
    """Return the chance before a turn, by both players' scores and then both their counts.

    A penalty leads back to lower scores, so whole sweeps are repeated until nothing changes. Within
    a sweep, higher scores and higher counts come first, because most turns lead to them.
    """
    counts = GREED_OUTS_TO_PENALTY
    chances, change = np.full((target, target, counts, counts), 0.5), 1.0
    while change > 10 * _TOLERANCE:
        change = 0.0
        for total in range(2 * target - 2, -1, -1):
            for both in range(2 * counts - 2, -1, -1):
                for mine in range(max(0, total - target + 1), min(total + 1, target)):
                    for count in range(max(0, both - counts + 1), min(both + 1, counts)):
                        state, rows = (
                            (mine, total - mine, count, both - count),
                            _rows(rolls, target),
                        )
                        banks, if_bust = _penalty_outcomes(chances, beats, state, penalty, rows)
                        chance = _solve_turn(rolls, banks, if_bust, True)[0, _HOT]
                        change, chances[state] = max(change, abs(chance - chances[state])), chance
    return chances


@compiled
def _penalty_outcomes(
    chances: Floats, beats: Floats, state: tuple[int, int, int, int], penalty: int, rows: int
) -> tuple[Floats, float]:
    """Return the chances after each bank, and after a bust. `state` is an index into `chances`."""
    mine, theirs, my_count, their_count = state
    banks = np.full((rows, DICE), NO_BANK)
    for points in range(1, rows):
        total = mine + points
        if total < len(chances):
            banks[points] = 1 - chances[theirs, total, their_count, 0]
        else:
            banks[points] = 1 - beats[min(total - theirs, len(beats) - 1), _HOT]
    if my_count + 1 < GREED_OUTS_TO_PENALTY:
        return banks, 1 - chances[theirs, mine, their_count, my_count + 1]
    return banks, 1 - chances[theirs, max(mine - penalty, 0), their_count, 0]


@compiled
def _rows(rolls: RollTable, goal: int) -> int:
    return goal + LEAST_OVERSHOOT + rolls.most_points


@compiled
def _solve_turn(
    rolls: RollTable, banks: Floats, if_bust: float, start_only: bool = False
) -> Floats:
    """Return the chance after rolling, by points and dice - 1, as `ai.turn.solve_turn` does.

    With `start_only`, it skips the rows in which banking beats even a roll that always wins.
    """
    value, end = banks.copy().ravel(), len(banks) - rolls.most_points
    sure = 1 - rolls.bust.min() * (1 - if_bust)
    while start_only and banks[end - 1].min() >= sure:
        end -= 1
    rolled = np.empty((end, DICE))
    first_choice, jump = rolls.first_choice.astype(np.uint32), rolls.jump.astype(np.uint32)
    for row in range(end - 1, -1, -1):
        ahead = value[row * DICE :]
        for left in range(DICE):
            chance = rolls.bust[left] * if_bust
            for kind in range(rolls.first_class[left], rolls.first_class[left + 1]):
                best = NO_BANK
                for choice in range(first_choice[kind], first_choice[kind + 1]):
                    best = max(best, ahead[jump[choice]])
                chance += rolls.chance[kind] * best
            rolled[row, left], ahead[left] = chance, max(ahead[left], chance)
    return rolled
