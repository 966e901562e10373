"""Chooses the table or the estimate that gives the chances once the mover's turn ends."""

from dataclasses import replace

import numpy as np

from greed.ai.between_turns import final_round, main_phase
from greed.ai.position import Scoreboard
from greed.ai.rolls import Floats, Ints
from greed.ai.tables import LARGEST_TARGET, is_plain_greed, own_table, unknown_rules
from greed.rules.house_rules import STEP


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


def after_turn(board: Scoreboard, points: Ints) -> Floats:
    """Return each player's chance after the mover banks, with shape (len(points), players).

    `points` lists the banks to consider, in steps and in increasing order. A bank of 0 passes the
    turn. The result leaves out any carry-over that a bank offers: `carry_over` adds that.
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
    """Return each player's chance after the mover busts, and pays any penalty that is due.

    A bust that only counts toward a later penalty is treated as costing nothing more.
    """
    if board.penalty:
        scores = (board.scores[0] - board.penalty, *board.scores[1:])
        # A leader who pays the penalty has the newest total, and so loses any tie.
        leader = board.leader or max(reversed(range(len(scores))), key=scores.__getitem__)
        board = replace(board, scores=scores, leader=leader)
    chances: Floats = after_turn(board, np.arange(1))[0]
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
    if not _fits_larger_tables(board):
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
