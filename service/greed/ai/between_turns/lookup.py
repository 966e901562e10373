"""Chooses the table or the estimate that gives the chances once the mover's turn ends."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from greed.ai.between_turns import final_round, main_phase, value_network
from greed.ai.between_turns.value_network import FRESH, Layers, Starts
from greed.ai.position import Scoreboard, least_bank_steps
from greed.ai.rolls import Floats, Ints
from greed.ai.tables import LARGEST_TARGET, is_plain_greed, own_table, unknown_rules
from greed.ai.turn import beats_by_dice
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY, STEP


def is_exact(board: Scoreboard) -> bool:
    """Return whether the chances come from tables that were solved for exactly these rules."""
    if unknown_rules(board.rules):
        return False
    seats = len(board.scores)
    plain = is_plain_greed(board.rules) and not board.rules.roll_hot_dice
    if seats == 2:
        return plain or own_table(board.rules) is not None
    # No table has four players all still to play in the final round. That happens only if a fifth
    # seat opened the round and then resigned.
    return (
        plain
        and seats <= 4
        and board.chasers != 3
        and board.rules.spare_dice
        and _fits_larger_tables(board)
    )


def after_bank(board: Scoreboard, points: Ints) -> Floats:
    """Return each player's chance after the mover banks, with shape (points, columns, players).

    `points` is as for `after_turn`. Under `carry_over` there is a column for each number of dice
    left, and otherwise there is one.
    """
    return refined(board, points, after_turn(board, points))


def after_turn(board: Scoreboard, points: Ints) -> Floats:
    """Return each player's chance after the mover banks, with shape (len(points), players).

    `points` lists the banks to consider, in steps and in increasing order. A bank of 0 passes the
    turn. This is the plain estimate, which knows nothing of carry-overs.
    """
    if len(board.scores) == 1:  # Everyone else has resigned.
        return np.ones((len(points), 1))
    totals = board.scores[0] + points
    if board.chasers is not None:
        return _in_final_round(board, totals, board.chasers)
    short = int(np.searchsorted(totals, board.target))  # How many fall short of the target.
    chances = np.empty((len(totals), len(board.scores)))
    if short:
        next_up = _before_final_round(board, totals[:short])
        chances[:short, 0], chances[:short, 1:] = next_up[:, -1], next_up[:, :-1]
    if board.rules.first_to_target:
        chances[short:] = np.eye(len(board.scores))[0]
    elif short < len(totals):
        chances[short:] = final_round.chances(totals[short:], board.scores[1:], None, board.rules)
    return chances


def after_bust(board: Scoreboard) -> Floats:
    """Return each player's chance after the mover busts."""
    chances: Floats = after_bank(with_bust_counted(board), np.arange(1))[0, 0]
    return chances


def with_bust_counted(board: Scoreboard) -> Scoreboard:
    """Return the board once the mover has counted a bust, and paid any penalty that is due."""
    if not board.greed_outs:
        return board
    count = (board.greed_outs[0] + 1) % GREED_OUTS_TO_PENALTY
    board = replace(board, greed_outs=(count, *board.greed_outs[1:]))
    if count or not board.scores[0]:
        return board
    scores = (max(board.scores[0] - board.rules.greed_out_penalty // STEP, 0), *board.scores[1:])
    # A leader who pays the penalty has the newest total, and so loses any tie.
    leader = board.leader or max(reversed(range(len(scores))), key=scores.__getitem__)
    return replace(board, scores=scores, leader=leader)


def refined(board: Scoreboard, points: Ints, plain: Floats, layers: Layers | None = None) -> Floats:
    """Return `after_bank`'s result, given `after_turn`'s. Training passes `layers` of its own."""
    rules, nobody_next = board.rules, len(board.scores) == 1 or board.chasers == 0
    if nobody_next or not value_network.covers(rules) or is_exact(board):
        return plain[:, None]
    chances = np.roll(plain, -1, axis=1)[:, None].repeat(FRESH + 1, axis=1)
    starts = next_starts(board, points, plain)
    if (unknown := needs_network(starts)).any():
        chances[unknown] = value_network.chances(starts.only(unknown), layers)
    if rules.carry_over and (is_last := (starts.chasers == 1) & (not rules.first_to_target)).any():
        chances[is_last, :FRESH] = _last_chaser_takes_offer(starts.only(is_last))
    fresh, taken = chances[:, FRESH:], chances[:, :FRESH]
    if not rules.carry_over:
        return np.roll(fresh, 1, axis=2)
    takes = (taken[..., :1] > fresh[..., :1]) & (points > 0)[:, None, None]
    return np.roll(np.where(takes, taken, fresh), 1, axis=2)


def needs_network(starts: Starts) -> NDArray[np.bool_]:
    """Return which positions the plain estimate is not good enough for.

    In the final round only a carry-over is left to account for, and the last chaser's is exact.
    """
    offers_go_on = starts.rules.carry_over and not starts.rules.first_to_target
    needed: NDArray[np.bool_] = (starts.chasers == 0) | ((starts.chasers > 1) & offers_go_on)
    return needed


def next_starts(board: Scoreboard, points: Ints, plain: Floats) -> Starts:
    """Return the position of the next player after each bank, given `after_turn`'s chances."""
    scores = np.tile((*board.scores[1:], board.scores[0]), (len(points), 1))
    scores[:, -1] += points
    chasers = np.where(scores[:, -1] < board.target, 0, len(board.scores) - 1)
    if board.chasers is not None:
        chasers[:] = board.chasers
    counts = np.zeros_like(scores)
    counts[:] = np.roll(board.greed_outs or 0, -1)
    counts[points > 0, -1] = 0
    offers = points * board.rules.carry_over
    return Starts(board.rules, scores, counts, offers, chasers, np.roll(plain, -1, axis=1))


def _last_chaser_takes_offer(starts: Starts) -> Floats:
    """Return the exact chances, with shape (positions, 6, players), by the dice on offer."""
    rules, scores, _, offers, _, plain = starts
    least = least_bank_steps(rules, scores[0, 0]) - 1
    to_beat = np.maximum(scores.max(axis=1) - scores[:, 0], least) - offers
    wins = beats_by_dice(rules.scorer).take(to_beat, axis=0, mode="clip")[..., None]
    wins[to_beat >= len(beats_by_dice(rules.scorer))] = 0
    # If the chaser fails, the winner is the one other player who has any chance.
    chaser, leader = (
        np.eye(scores.shape[1])[0],
        np.eye(scores.shape[1])[1 + plain[:, 1:].argmax(axis=1)],
    )
    chances: Floats = wins * chaser + (1 - wins) * leader[:, None]
    return chances


def _fits_larger_tables(board: Scoreboard) -> bool:
    """Return whether the scoring, banks and scores fit the tables for three and four seats.

    Under house rules that change the chances little, those tables still serve as an estimate.
    """
    to_go = board.target - min(board.scores)
    return to_go <= LARGEST_TARGET[3] // STEP and is_plain_greed(board.rules)


def _before_final_round(board: Scoreboard, totals: Ints) -> Floats:
    """Return the chances for each new total of the mover, whose column comes last."""
    scores = np.empty((len(totals), len(board.scores)), np.intp)
    scores[:, :-1], scores[:, -1] = board.scores[1:], totals
    if len(board.scores) == 2:
        return main_phase.for_two(scores, board.rules)
    if board.rules.carry_over or not _fits_larger_tables(board):  # The network starts from pairs.
        return main_phase.from_pairs(scores, board.rules)
    if len(board.scores) > 4:
        return main_phase.from_triples(scores, board.rules)
    if len(board.scores) == 3:
        return main_phase.for_three(scores, board.rules)
    return main_phase.for_four(scores, board.rules)


def _in_final_round(board: Scoreboard, totals: Ints, chasers: int) -> Floats:
    """Return the chances for each new total of a mover who is taking their last turn."""
    leader, top = board.leader, max(board.scores)
    rest = final_round.chances(
        np.maximum(totals, top),
        board.scores[1 : 1 + chasers],
        leader - 1 if 1 <= leader <= chasers else None,
        board.rules,
    )
    chances = np.zeros((len(totals), len(board.scores)))
    chances[:, 1 : 1 + chasers] = rest[:, 1:]
    # If no later chaser overtakes, the winner is whoever leads after this turn.
    chances[np.arange(len(totals)), np.where(totals > top, 0, leader)] += rest[:, 0]
    return chances
