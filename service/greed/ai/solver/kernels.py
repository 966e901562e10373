"""The compiled loops. They know dice only as `Throws`, and a game's end only as a table."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba
import numpy as np

from greed.ai.throws import Floats, Ints, Throws
from greed.ai.turn_grid import NO_BANK

F = TypeVar("F", bound=Callable[..., object])

_PLAIN_ROUNDS = 12
_MIXED_ROUNDS = 100


def _compiled(function: F) -> F:
    return cast(F, numba.njit(nogil=True, error_model="numpy")(function))


@_compiled
def best_turn(throws: Throws, payoff: Floats, if_bust: float) -> tuple[Floats, float]:
    """The chance of banking each number of points, and of a bust, when maximising the payoff."""
    dice = len(throws.bust)
    # From `end` on, banking beats even a roll that wins whenever it scores.
    sure = 1 - throws.bust.min() * (1 - if_bust)
    end = len(payoff) - throws.most_points
    while end > 1 and payoff[end - 1] >= sure:
        end -= 1
    rows = end + throws.most_points

    value = np.empty(rows * dice)
    for points in range(rows):
        for left in range(dice):
            value[points * dice + left] = payoff[points]
    rolls = np.zeros(rows * dice, np.bool_)
    chosen = np.empty((end, len(throws.chance)), np.uint32)
    for points in range(end - 1, -1, -1):
        ahead = value[points * dice :]
        for left in range(dice):
            if payoff[points] >= 1 - throws.bust[left] * (1 - if_bust):
                continue
            rolled = throws.bust[left] * if_bust
            # Unsigned indices spare the loop Numba's test for negative ones.
            for kind in range(
                np.uint64(throws.first_class[left]), np.uint64(throws.first_class[left + 1])
            ):
                best, best_jump = NO_BANK, np.uint64(0)
                for choice in range(
                    np.uint64(throws.first_choice[kind]), np.uint64(throws.first_choice[kind + 1])
                ):
                    jump = np.uint64(throws.jump[choice])
                    if ahead[jump] > best:
                        best, best_jump = ahead[jump], jump
                chosen[points, kind] = best_jump
                rolled += throws.chance[kind] * best
            if rolled > payoff[points]:
                ahead[left] = rolled
                rolls[points * dice + left] = True

    reached = np.zeros(rows * dice)
    reached[dice - 1] = 1
    banked, bust = np.zeros(rows), 0.0
    for points in range(rows):
        ahead = reached[points * dice :]
        for left in range(dice):
            here = ahead[left]
            if not rolls[points * dice + left]:
                banked[points] += here
            elif here:
                bust += here * throws.bust[left]
                for kind in range(throws.first_class[left], throws.first_class[left + 1]):
                    ahead[chosen[points, kind]] += here * throws.chance[kind]
    return banked, bust


@_compiled
def settle_cycles(
    throws: Throws,
    cycles: Ints,
    least_bank: Ints,
    overshoot: int,
    ending: Floats,
    longest_lead: int,
    chances: Floats,
    leftover: Floats,
) -> None:
    """Fill in `chances` for each cycle: the positions that greed-outs pass round the table.

    A row of `cycles` holds each player's points to go, less one. Every position with fewer
    points to go must be solved already. `leftover` gets what `_settle` returns.
    """
    size, seats = len(least_bank), cycles.shape[1]
    for row in range(len(cycles)):
        to_go = cycles[row]
        banks = np.empty((seats, seats, to_go.max() + overshoot + throws.most_points))
        cycle = np.full((seats, seats), 1 / seats)
        for mover in range(seats):
            _bank_outcomes(to_go, mover, least_bank, ending, longest_lead, chances, banks[mover])
            for points in range(least_bank[to_go[mover]]):
                banks[mover, mover, points] = NO_BANK
        # A first guess, which saves a round: the last player had banked one step.
        if to_go[seats - 1] and least_bank[to_go[seats - 1]] == 1:
            for player in range(seats):
                cycle[0, player] = banks[seats - 1, player, 1]
        leftover[row, 0], leftover[row, 1] = _settle(throws, banks, cycle)
        for mover in range(seats):
            at = 0
            for after in range(seats):
                at = at * size + to_go[(mover + after) % seats]
            for after in range(seats):
                chances[at, after] = cycle[mover, (mover + after) % seats]


@_compiled
def _bank_outcomes(
    to_go: Ints,
    mover: int,
    least_bank: Ints,
    ending: Floats,
    longest_lead: int,
    chances: Floats,
    outcomes: Floats,
) -> None:
    """Each player's chance, by the points that the mover banks."""
    size, seats = len(least_bank), len(to_go)
    others = 0
    for after in range(1, seats):
        others = others * size + to_go[(mover + after) % seats]
    for player in range(seats):
        outcomes[player, 0] = 0
    for points in range(1, outcomes.shape[1]):
        left = to_go[mover] - points
        if left >= 0:
            for after in range(seats):
                outcomes[(mover + 1 + after) % seats, points] = chances[others * size + left, after]
        else:
            at = 0
            for after in range(1, seats):
                chaser = to_go[(mover + after) % seats]
                # A chaser who may not bank so little has, in effect, more to beat.
                lead = max(chaser - left, least_bank[chaser] - 1)
                at = at * (longest_lead + 1) + min(lead, longest_lead)
            for after in range(seats):
                outcomes[(mover + after) % seats, points] = ending[at, after]


@_compiled
def _settle(throws: Throws, banks: Floats, cycle: Floats) -> tuple[float, float]:
    """Let each mover in turn reply to the others, until no reply changes `cycle[mover, player]`.

    With three players the replies can go round for ever, so late ones are averaged into a mixed
    strategy. Returns zeros if the cycle settled. Otherwise, over the last round: the most that a
    reply gained its own player, and the most that it moved anyone's chance.
    """
    seats = len(cycle)
    by_banking, bust = np.zeros((seats, seats)), np.zeros(seats)
    quiet, regret, swing = 0, 0.0, 0.0
    for lap in range(_PLAIN_ROUNDS + _MIXED_ROUNDS):
        weight = 1 / max(1, lap - _PLAIN_ROUNDS + 2)
        regret, swing = 0.0, 0.0
        for mover in range(seats - 1, -1, -1):
            if_bust = cycle[(mover + 1) % seats]
            banked, busts = best_turn(throws, banks[mover, mover], if_bust[mover])
            bust[mover] += weight * (busts - bust[mover])
            quiet += 1
            for player in range(seats):
                share = 0.0
                for points in range(len(banked)):
                    share += banked[points] * banks[mover, player, points]
                by_banking[mover, player] += weight * (share - by_banking[mover, player])
                reply = share + busts * if_bust[player]
                change = reply - cycle[mover, player]
                if lap == 0 or abs(change) > 1e-7 * reply + 1e-13:
                    quiet = 0
                swing = max(swing, abs(change))
                if player == mover:
                    regret = max(regret, change)
                cycle[mover, player] = reply
            if lap or mover == 0:
                _close_cycle(by_banking, bust, cycle)
            if quiet == seats:
                return 0.0, 0.0
    return regret, swing


@_compiled
def _close_cycle(by_banking: Floats, bust: Floats, cycle: Floats) -> None:
    """Sum the endless rounds of greed-outs, which form a geometric series."""
    seats = len(bust)
    for first in range(seats):
        for player in range(seats):
            total, all_bust = 0.0, 1.0
            for after in range(seats):
                mover = (first + after) % seats
                total += all_bust * by_banking[mover, player]
                all_bust *= bust[mover]
            cycle[first, player] = total / (1 - all_bust)
