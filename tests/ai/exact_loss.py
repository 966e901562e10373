"""Computes how much win chance the estimate loses against a solved table, with no dice rolled."""

import numpy as np

from greed.ai.between_turns.lookup import after_bank
from greed.ai.position import Scoreboard, least_bank_steps
from greed.ai.rolls import roll_table
from greed.ai.solver.games import solve_greed
from greed.ai.solver.turns import solve_turns
from greed.ai.tables import Variant
from greed.ai.turn import NO_BANK, turn_reach
from greed.rules.house_rules import STEP


def given_up(rules):
    """Return what the estimate loses to a perfect player, and the largest error in its chances.

    The loss is averaged over both seats. The perfect player keeps to the solved policy, and both
    play the final round alike.
    """
    size, rolls, reach = rules.target // STEP, roll_table(rules.scorer), turn_reach(rules.scorer)
    truth = solve_greed(Variant.of(rules), rules.target).main_phase.chances[::-1, ::-1, 0]
    # Each is by the mover's score and then the other's: the mover's chance.
    estimating, perfect = np.zeros((2, size, size))
    error = 0.0

    def turns(mine, theirs):
        """For each player as the mover: the chance of winning by a bank, and of a bust."""
        nonlocal error
        points = np.arange(size - mine + reach.overshoot + rolls.most_points)
        guessed = after_bank(Scoreboard((mine, theirs), rules), points)[:, 0, 0]
        short, least = size - mine, least_bank_steps(rules, mine)
        true = np.append(1 - truth[theirs, mine:], guessed[short:])
        if all(score == 0 or score >= least_bank_steps(rules, 0) for score in (mine, theirs)):
            error = max(error, abs(true[0] - guessed[0]))
        # What each does is followed as two more players: their real chance, and the bust.
        banks, if_bust = np.zeros((2, len(points), 3)), np.array([[0.0, 0, 1]] * 2)
        for turn, (believed, rival) in enumerate([(guessed, perfect), (true, estimating)]):
            banks[turn, :, 0] = np.where(points < least, NO_BANK, believed)
            banks[turn, :, 1] = np.append(1 - rival[theirs, mine:], guessed[short:])
            if_bust[turn, 0] = believed[0]
        return solve_turns(rolls, banks, if_bust)[:, 0, 1:]

    for high in reversed(range(size)):
        for low in reversed(range(high + 1)):
            ahead, behind = list(turns(high, low)), list(turns(low, high))
            for (a, b), (mine, _), (_, theirs) in (
                ((high, low), ahead, behind),
                ((low, high), behind, ahead),
            ):
                (bank, bust), (their_bank, their_bust) = mine, theirs
                estimating[a, b] = (bank + bust * (1 - their_bank - their_bust)) / (
                    1 - bust * their_bust
                )
                perfect[b, a] = their_bank + their_bust * (1 - estimating[a, b])
    return (perfect[0, 0] - estimating[0, 0]) / 2, error
