"""An approximate two-seat table, for house rules that nobody has solved. Points are in steps.

A full solve takes too long for a request, so this solves a much smaller game, in tens of
milliseconds. It differs from Greed in two ways:

- Before each turn, a player picks one of about 50 fixed strategies. Most range from cautious to
  reckless, and the others suit the end of a close game.
- Scores lie on a grid of nodes, which is fine near the target and coarse far from it. Chances
  between the nodes are interpolated.
"""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from greed.ai.rolls import SCORINGS_CACHED, Floats, Ints, RollTable, roll_table
from greed.ai.tables import Table
from greed.ai.turn import NO_BANK, solve_turn, stopping_values, turn_reach
from greed.rules.faces import DICE
from greed.rules.scoring import Scorer

_LONGEST_TURN, _LARGEST_DEBT = 400, 125  # These bound the work under very rich scoring.
_SMALLEST_CHANCE = 1e-12
_ITERATIONS = 2


@lru_cache(maxsize=SCORINGS_CACHED)  # Each table takes 640 KB at most.
def estimate_table(
    scorer: Scorer, target: int, least_first: int, least: int, first_to_target: bool
) -> Table:
    """Return the approximate table.

    `least_first` is the smallest bank allowed on a score of 0, and `least` on any other score.
    """
    grid, beats = _grid(target), turn_reach(scorer).beats
    if first_to_target:
        beats = np.zeros(1)  # Nobody gets the chance to overtake.
    least_at = np.where(grid == target - 1, least_first, least)
    reaches = turn_reach(scorer).beats.take(np.maximum(grid, least_at - 1), mode="clip")
    banks = _usual_strategies(scorer, least_first, least)
    if not first_to_target:
        banks = np.vstack([banks, _closing_strategies(scorer, grid, banks.shape[1])])
    chances = _solve_on_grid(banks, grid, least_at, reaches, beats)
    chances = chances.clip(_SMALLEST_CHANCE, 1 - _SMALLEST_CHANCE)
    weights = _interpolation(grid)
    odds = weights @ np.log((1 - chances) / chances) @ weights.T
    return Table(odds[..., None].astype(np.float32), beats[:, None])


def _usual_strategies(scorer: Scorer, least_first: int, least: int) -> Floats:
    """Return the chance of each size of bank, with shape (strategies, steps).

    Column 0 is the chance of a bust. Each strategy maximises the average bank, but imagines that
    the turn starts with some points already. With imagined points to lose it is cautious, and with
    an imagined debt to make up it is bold. So one backward pass finds every strategy.
    """
    far = min(max(turn_reach(scorer).safe_lead(0.01), 2 * least_first), _LONGEST_TURN)
    debt = min(2 * far, _LARGEST_DEBT)
    sizes = np.geomspace(1, debt, 20).round().astype(np.intp)
    starts = debt + np.unique([*-sizes, 0, least - least_first, *sizes[sizes < far // 2]])
    points = np.arange(debt + far + roll_table(scorer).most_points) - debt
    return _bank_chances(scorer, np.where(points >= least, points, NO_BANK), 0.0, starts)


def _closing_strategies(scorer: Scorer, grid: Ints, steps: int) -> Floats:
    """Return a strategy for each node near the target, against a rival who has almost reached it.

    It banks short of the target or well past it, because a slim lead loses the final round. No
    usual strategy has such a gap, and without one the chances there are up to 6 points too low.
    """
    reach = turn_reach(scorer)
    typical = min(reach.safe_lead(0.5), _LARGEST_DEBT // 3)
    near = grid[grid <= 3 * typical]
    past = np.arange(steps) - near[-1] - 1  # How far each row is past the target.
    # Short of the target, the player expects to chase a lead of one typical turn beyond it.
    if_short = reach.beats.take(typical - past - 1, mode="clip")
    if_past = 1 - reach.beats.take(typical // 4 + past + 1, mode="clip")
    payoff = np.where(past < 0, if_short, if_past)
    return _bank_chances(scorer, payoff, reach.beats[2 * typical], near[-1] - near)


def _bank_chances(scorer: Scorer, payoff: Floats, if_bust: float, starts: Ints) -> Floats:
    """Play for the best `payoff` from each row in `starts`, and return the chance of each bank."""
    rolls = roll_table(scorer)
    rolled = solve_turn(scorer, payoff, if_bust, len(payoff) - rolls.most_points)
    value = stopping_values(rolls, payoff[:, None], if_bust, len(rolled))
    rolls_on = np.zeros(value.shape, np.bool_)
    rolls_on[: len(rolled)] = rolled > value[: len(rolled)]
    value[: len(rolled)] = np.maximum(value[: len(rolled)], rolled)
    value = value.ravel()

    # A forward pass from each start gives the chance of reaching each state, and so of each bank.
    jumps, transitions = _transitions(rolls, value, len(rolled))
    transitions *= rolls_on[: len(rolled), None]
    reached = np.zeros((len(value), len(starts)))
    reached[starts * DICE + DICE - 1, np.arange(len(starts))] = 1
    for row, transition in enumerate(transitions):
        ahead = reached[row * DICE :]
        ahead[jumps] += transition @ ahead[:DICE]
    banked = (reached.reshape(*rolls_on.shape, -1) * ~rolls_on[..., None]).sum(axis=1).T

    banks: Floats = np.zeros_like(banked)
    for strategy, start in enumerate(starts):
        banks[strategy, : len(payoff) - start] = banked[strategy, start:]
    banks[:, 0] = 1 - banks[:, 1:].sum(axis=1)
    return banks


def _transitions(rolls: RollTable, value: Floats, rows: int) -> tuple[Ints, Floats]:
    """Return the distinct jumps, and the chance that a roll leads to each.

    The player takes the choice with the highest `value`. The chances have shape (rows, jumps, 6),
    where the last axis is dice rolled - 1.
    """
    jumps, jump_of_choice = np.unique(rolls.jump, return_inverse=True)
    every_row = np.arange(rows)
    worth = value[every_row[:, None] * DICE + jumps]
    transitions = np.zeros((rows, len(jumps), DICE))
    for dice, classes in enumerate(pairwise(rolls.first_class)):
        for kind in range(*classes):
            offered = jump_of_choice[rolls.first_choice[kind] : rolls.first_choice[kind + 1]]
            transitions[every_row, offered[worth[:, offered].argmax(axis=1)], dice] += rolls.chance[
                kind
            ]
    return jumps, transitions


def _grid(target: int) -> Ints:
    """Return the `to_go` of each node, in increasing order.

    A score of 0 has its own smallest bank. So it gets a node, as does the score one step above it,
    and no other score is interpolated from it.
    """
    # Single dice decide close games under any scoring, so no gap may far exceed a poor turn.
    grid, widest_gap = [0], max(4, target // 50)
    while grid[-1] < target - 2:
        grid.append(min(grid[-1] + min(1 + grid[-1] // 6, widest_gap), target - 2))
    return np.array([*grid, target - 1])


def _interpolation(grid: Ints) -> Floats:
    """Return the weights for linear interpolation from the nodes, with shape (target, nodes)."""
    nodes = np.arange(len(grid))
    places = np.interp(np.arange(grid[-1] + 1), grid, nodes)
    weights: Floats = np.maximum(1 - abs(places[:, None] - nodes), 0)
    return weights


def _solve_on_grid(
    banks: Floats, grid: Ints, least_at: Ints, reaches: Floats, beats: Floats
) -> Floats:
    """Return the mover's chance, with shape (mover's node, rival's node).

    `banks` has a row for each strategy. For each node, `least_at` is the smallest bank allowed, and
    `reaches` is the best chance of banking the target in one turn.
    """
    size, longest, weights = len(grid), banks.shape[1], _interpolation(grid)
    holds = 1 - beats.take(np.arange(grid[-1] + longest + 1), mode="clip")
    by_overshoot = sliding_window_view(holds, longest)[grid + 1]
    by_overshoot = np.maximum(by_overshoot, holds[least_at - 1, None])

    # Both are by the mover's node and strategy. `moves` is the chance of reaching each next node.
    # `finishes` is the chance of opening the final round and winning it, by the rival's node.
    moves, finishes = np.zeros((2, size, len(banks), size))
    for node, to_go in enumerate(grid.tolist()):
        short, past = banks[:, : to_go + 1], banks[:, to_go + 1 :]
        moves[node] = short @ np.ascontiguousarray(weights[to_go::-1][: short.shape[1]])
        finishes[node] = past @ by_overshoot[:, : past.shape[1]].T
        forbidden = banks[:, 1 : least_at[node]].any(axis=1)
        moves[node, forbidden] = finishes[node, forbidden] = 0
    nodes = np.arange(size)
    # One more strategy rolls until it has the target.
    moves = np.hstack([moves, np.diag(1 - reaches)[:, None]])
    finishes = np.hstack([finishes, np.outer(reaches, by_overshoot[:, 0])[:, None]])
    stays = moves[nodes, :, nodes]

    # Scores never fall, so pairs of nodes are solved in order of their sum. A turn that stays on
    # its node leads to the same pair reversed, so those two are solved together, by policy
    # iteration.
    loses = np.zeros((size, size))
    for total in range(2 * size - 1):
        span = slice(max(0, total - size + 1), total + 1)
        mover = nodes[span]
        other, each = mover[::-1], nodes[: len(mover)]
        gains = (moves[span] @ loses[other, :, None])[..., 0] + finishes[mover, :, other]
        stay, wins = stays[span], 1 - loses[np.maximum(mover - 1, 0), other]
        for _ in range(_ITERATIONS):
            strategy = (gains + stay * (1 - wins[::-1, None])).argmax(axis=1)
            gain, kept = gains[each, strategy], stay[each, strategy]
            wins = (gain + kept * (1 - gain[::-1] - kept[::-1])) / (1 - kept * kept[::-1])
        loses[mover, other] = 1 - wins
    return 1 - loses
