"""Cycles: the positions that greed-outs pass round the table, with no score changing.

A cycle is each player's points to go, less one. Its chances are by mover, then by player.
"""

from typing import NamedTuple

import numpy as np

from greed.ai.solver.cells import BUST, OWN
from greed.ai.solver.turns import (
    GRID,
    IF_BUST,
    Numbers,
    compiled,
    new_cells,
    sure_bank,
    work_back_abreast,
)
from greed.ai.throws import Floats, Ints, Throws
from greed.ai.turn_grid import NO_BANK

_PLAIN_LAPS = 12
_MIXED_LAPS = 100


class Course(NamedTuple):
    """A race as the compiled loops see it. Tables have a row for each position or set of leads."""

    throws: Throws
    least_bank: Ints  # By points to go, less one.
    overshoot: int
    ending: Numbers
    longest_lead: int
    chances: Numbers
    # A mover replies again once a bust's worth has moved by this share of itself, and this much.
    relative_tolerance: float
    absolute_tolerance: float


@compiled
def settle(course: Course, cycles: Ints) -> tuple[Floats, Floats]:
    """Let each mover in turn reply to the others, until no reply would change.

    Every position with fewer points to go must be solved already. With three players or more the
    replies can go round for ever, so late ones are averaged into a mixed strategy. Returns the
    chances, and for each mover's last such reply, what it gained them and how far it moved anyone.
    """
    count, seats = cycles.shape
    chances, leftover = _guess(course, cycles), np.zeros((count, seats, 2))
    turns = np.zeros((count, seats, seats + 1))  # By mover, as `_replies` gives them.
    assumed = np.full((count, seats), np.inf)  # What each mover took a bust to be worth.
    for lap in range(_PLAIN_LAPS + _MIXED_LAPS):
        weight, quiet = 1 / max(1, lap - _PLAIN_LAPS + 2), True
        for mover in range(seats - 1, -1, -1):
            if_bust = chances[:, (mover + 1) % seats]
            stale = _stale(course, if_bust[:, mover], assumed[:, mover])
            replies = _replies(course, cycles, stale, mover, if_bust[:, mover])
            for reply, at in enumerate(stale):
                quiet, assumed[at, mover], swing = False, if_bust[at, mover], 0.0
                for part in range(seats + 1):
                    turns[at, mover, part] += weight * (
                        replies[reply, part] - turns[at, mover, part]
                    )
                for player in range(seats):
                    chance = replies[reply, player] + replies[reply, seats] * if_bust[at, player]
                    change = chance - chances[at, mover, player]
                    chances[at, mover, player], swing = chance, max(swing, abs(change))
                    if weight < 1 and player == mover:
                        leftover[at, mover, 0] = change
                if weight < 1:
                    # An average moves slowly enough to look settled, so it goes on to the last lap.
                    leftover[at, mover, 1], assumed[at, mover - 1] = swing, np.inf
                if lap or mover == 0:
                    _close(turns[at], chances[at])
        if quiet:
            break
    return chances, leftover


@compiled
def _stale(course: Course, if_bust: Floats, assumed: Floats) -> Ints:
    stale, count = np.empty(len(if_bust), np.intp), 0
    for at, chance in enumerate(if_bust):
        slack = course.relative_tolerance * min(chance, 1 - chance) + course.absolute_tolerance
        if abs(chance - assumed[at]) > slack:
            stale[count] = at
            count += 1
    return stale[:count]


@compiled
def _guess(course: Course, cycles: Ints) -> Floats:
    """Carried on from solved neighbours, which mostly leaves each mover one reply to make.

    The chances' mixed difference along the three players who have most to go is taken to be 0.
    """
    count, seats = cycles.shape
    size, chances = len(course.least_bank), np.zeros((count, seats, seats))
    for at in range(count):
        to_go, least = cycles[at], 0
        for player in range(seats):
            least = player if to_go[player] < to_go[least] else least
        along = 0
        for player in range(seats):
            along |= (to_go[player] > 0 and (seats <= 3 or player != least)) << player
        nearer = along  # Each subset of those in turn, a bit to a player, is one step nearer.
        while nearer:
            for mover in range(seats):
                position, sign = 0, -1
                for player in range(mover - seats, mover):
                    step = nearer >> player % seats & 1
                    position, sign = position * size + to_go[player] - step, sign * (1 - 2 * step)
                for after in range(seats):
                    guess = sign * course.chances[position, after]
                    chances[at, mover, mover + after - seats] += guess
            nearer = nearer - 1 & along
    return chances.clip(0, 1)


@compiled
def _replies(course: Course, cycles: Ints, chosen: Ints, mover: int, if_bust: Floats) -> Floats:
    """For each chosen cycle: what each player gets from the mover's banks, and then the bust."""
    throws, seats = course.throws, cycles.shape[1]
    most_rows = len(course.least_bank) + course.overshoot + throws.most_points
    cells = new_cells(throws, most_rows if len(chosen) else 0, course.chances)
    replies = np.empty((len(chosen), seats + 1))
    for first in range(0, len(chosen), cells.shape[2]):
        abreast, rows = chosen[first : first + cells.shape[2]], 0
        for at in abreast:
            rows = max(rows, _farthest(course, cycles[at], mover, if_bust[at]) + throws.most_points)
        for lane, at in enumerate(abreast):
            cells[IF_BUST, OWN, lane] = if_bust[at]
            _lay_out_banks(course, cycles[at], mover, cells, lane, rows)
        work_back_abreast(throws, cells, rows, len(abreast))
        start = cells[GRID + len(throws.bust) - 1]
        for lane, at in enumerate(abreast):
            for after in range(seats):
                replies[first + lane, (mover + after) % seats] = start[after, lane]
            replies[first + lane, mover] -= min(start[BUST, lane] * if_bust[at], start[OWN, lane])
            replies[first + lane, seats] = start[BUST, lane]
    return replies


@compiled
def _farthest(course: Course, to_go: Ints, mover: int, if_bust: float) -> int:
    """Points from which on the mover always banks. Past the target, more is never worse."""
    own, sure = int(to_go[mover]), sure_bank(course.throws, if_bust)
    least = max(own + 1, course.least_bank[own])
    for points in range(least, own + course.overshoot, 4):
        if course.ending[_leads(course, to_go, mover, points), OWN] >= sure:
            return points
    return own + course.overshoot


@compiled
def _lay_out_banks(
    course: Course, to_go: Ints, mover: int, cells: Numbers, lane: int, rows: int
) -> None:
    size, seats, dice = len(course.least_bank), len(to_go), len(course.throws.bust)
    others, own = 0, to_go[mover]
    for after in range(1, seats):
        others = others * size + to_go[(mover + after) % seats]
    for points in range(1, own + 1):
        at = others * size + own - points
        for after in range(seats):
            cells[GRID + points * dice, after, lane] = course.chances[at, after - 1]
    for points in range(own + 1, rows):
        at = _leads(course, to_go, mover, points)
        for after in range(seats):
            cells[GRID + points * dice, after, lane] = course.ending[at, after]
    for points in range(rows):
        cells[GRID + points * dice, BUST, lane] = 0
    for points in range(course.least_bank[own]):
        cells[GRID + points * dice, OWN, lane] = NO_BANK


@compiled
def _leads(course: Course, to_go: Ints, mover: int, points: int) -> int:
    """The ending's row, once the mover banks these points and so reaches the target."""
    at = 0
    for chaser in range(mover + 1 - len(to_go), mover):
        # A chaser who may not bank so little has, in effect, more to beat.
        lead = max(to_go[chaser] + points - to_go[mover], course.least_bank[to_go[chaser]] - 1)
        at = at * (course.longest_lead + 1) + min(lead, course.longest_lead)
    return at


@compiled
def _close(turns: Floats, chances: Floats) -> None:
    """Sum the endless rounds of greed-outs, which form a geometric series."""
    seats = len(turns)
    for first in range(seats):
        for player in range(seats):
            total, all_bust = 0.0, 1.0
            for mover in range(first - seats, first):
                total += all_bust * turns[mover, player]
                all_bust *= turns[mover, seats]
            chances[first, player] = total / (1 - all_bust)
