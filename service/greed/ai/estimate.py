"""An estimate of the two-seat race, for a scoring table that nobody has solved.

It is the answer to a much smaller game. There a player picks, before each turn, one of a few dozen
ways to play it, from timid to desperate, and scores are kept on a grid that is fine only near the
target. Points are in steps.
"""

from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from greed.ai.chase import chase_for
from greed.ai.tables import Solution
from greed.ai.throws import Floats, Ints, Throws, greed_throws
from greed.ai.turn_grid import NO_BANK, work_back
from greed.rules.faces import DICE
from greed.rules.scoring import Scorer

_LONGEST_TURN, _LARGEST_DEBT = 400, 125  # These bound the work under the richest tables.
_SMALLEST_CHANCE = 1e-12
_LAPS = 2


def estimate(scorer: Scorer, target: int, least_first: int, least: int) -> Solution:
    """`least_first` is the least bank on 0, and `least` on any other score."""
    grid, beats = _grid(target), chase_for(scorer).beats
    least_at = np.where(grid == target - 1, least_first, least)
    chances = _race(_ways_to_play(scorer, least_first, least), grid, least_at, beats)
    chances = chances.clip(_SMALLEST_CHANCE, 1 - _SMALLEST_CHANCE)
    shares = _shares(grid)
    odds = shares @ np.log((1 - chances) / chances) @ shares.T
    return Solution(odds[..., None].astype(np.float32), beats[:, None])


def _ways_to_play(scorer: Scorer, least_first: int, least: int) -> Floats:
    """For each way, the chance of banking each number of points. Nothing banked is a bust.

    Each plays for the highest average from a head start. With points to lose it is timid, and with
    a debt to make up it is bold, so one pass backwards finds them all.
    """
    throws = greed_throws(scorer)
    far = min(max(chase_for(scorer).lead_beaten(0.01), 2 * least_first), _LONGEST_TURN)
    debt = min(2 * far, _LARGEST_DEBT)
    sizes = np.geomspace(1, debt, 20).round().astype(np.intp)
    starts = debt + np.unique([*-sizes, 0, least - least_first, *sizes[sizes < far // 2]])

    points = np.arange(debt + far + throws.most_points) - debt
    payoff = np.where(points >= least, points, NO_BANK)
    rolled = work_back(scorer, payoff, 0.0, debt + far)
    rolls = np.zeros((len(payoff), DICE), np.bool_)
    rolls[: len(rolled)] = rolled > payoff[: len(rolled), None]
    value = payoff.repeat(DICE)
    value[: rolled.size] = np.maximum(value[: rolled.size], rolled.ravel())

    jumps, flows = _flows(throws, value, len(rolled))
    flows *= rolls[: len(rolled), None]
    reached = np.zeros((len(value), len(starts)))
    reached[starts * DICE + DICE - 1, np.arange(len(starts))] = 1
    for row, flow in enumerate(flows):
        ahead = reached[row * DICE :]
        ahead[jumps] += flow @ ahead[:DICE]
    banked = (reached.reshape(*rolls.shape, -1) * ~rolls[..., None]).sum(axis=1).T

    banks: Floats = np.zeros_like(banked)
    for way, start in enumerate(starts):
        banks[way, : len(payoff) - start] = banked[way, start:]
    banks[:, 0] = 1 - banks[:, 1:].sum(axis=1)
    return banks


def _flows(throws: Throws, value: Floats, rows: int) -> tuple[Ints, Floats]:
    """Each distinct jump, and the chance that it is taken, by row, jump and dice thrown."""
    jumps, jump_of_choice = np.unique(throws.jump, return_inverse=True)
    every_row = np.arange(rows)
    worth = value[every_row[:, None] * DICE + jumps]
    flows = np.zeros((rows, len(jumps), DICE))
    for dice, classes in enumerate(pairwise(throws.first_class)):
        for kind in range(*classes):
            offered = jump_of_choice[throws.first_choice[kind] : throws.first_choice[kind + 1]]
            flows[every_row, offered[worth[:, offered].argmax(axis=1)], dice] += throws.chance[kind]
    return jumps, flows


def _grid(target: int) -> Ints:
    """Points to go, less one. A score of 0 has a least bank of its own, so it is never mixed in."""
    # Singles decide close games under any table, so a gap must stay near a poor turn's points.
    grid, widest_gap = [0], max(4, target // 50)
    while grid[-1] < target - 2:
        grid.append(min(grid[-1] + min(1 + grid[-1] // 6, widest_gap), target - 2))
    return np.array([*grid, target - 1])


def _shares(grid: Ints) -> Floats:
    """Each number of points to go, shared out between its two neighbours in the grid."""
    nodes = np.arange(len(grid))
    places = np.interp(np.arange(grid[-1] + 1), grid, nodes)
    shares: Floats = np.maximum(1 - abs(places[:, None] - nodes), 0)
    return shares


def _race(banks: Floats, grid: Ints, least_at: Ints, beats: Floats) -> Floats:
    """The mover's chance, by the mover's place in the grid and then the other's."""
    size, longest, shares = len(grid), banks.shape[1], _shares(grid)
    holds = 1 - beats.take(np.arange(grid[-1] + longest + 1), mode="clip")
    by_overshoot = sliding_window_view(holds, longest)[grid + 1]
    by_overshoot = np.maximum(by_overshoot, holds[least_at - 1, None])

    # By place and way: the chance of each next place, and of opening the final round and winning.
    moves, finishes = np.zeros((2, size, len(banks), size))
    for place, to_go in enumerate(grid.tolist()):
        short, past = banks[:, : to_go + 1], banks[:, to_go + 1 :]
        moves[place] = short @ np.ascontiguousarray(shares[to_go::-1][: short.shape[1]])
        finishes[place] = past @ by_overshoot[:, : past.shape[1]].T
        forbidden = banks[:, 1 : least_at[place]].any(axis=1)
        moves[place, forbidden] = finishes[place, forbidden] = 0
    places = np.arange(size)
    stays = moves[places, :, places]

    # Scores never fall, so the places with one total depend only on lower totals and each other.
    loses = np.zeros((size, size))
    for total in range(2 * size - 1):
        span = slice(max(0, total - size + 1), total + 1)
        mover = places[span]
        other, each = mover[::-1], places[: len(mover)]
        gains = (moves[span] @ loses[other, :, None])[..., 0] + finishes[mover, :, other]
        stay, wins = stays[span], 1 - loses[np.maximum(mover - 1, 0), other]
        for _ in range(_LAPS):
            way = (gains + stay * (1 - wins[::-1, None])).argmax(axis=1)
            gain, kept = gains[each, way], stay[each, way]
            wins = (gain + kept * (1 - gain[::-1] - kept[::-1])) / (1 - kept * kept[::-1])
        loses[mover, other] = 1 - wins
    return 1 - loses
