"""What playing on the estimate costs against a solved table, with no dice thrown."""

import numpy as np

from greed.ai.chase import chase_for
from greed.ai.outlook import after_turn
from greed.ai.solver.games import solve_greed
from greed.ai.solver.turns import best_turns
from greed.ai.standing import Standing, least_steps
from greed.ai.tables import Recipe
from greed.ai.throws import greed_throws
from greed.ai.turn_grid import NO_BANK
from greed.rules.house_rules import STEP


def given_up(rules):
    """What the estimate loses to a perfect player, over both seats, and its worst chance's error.

    The perfect player keeps to the solved policy. The final round is played alike by both.
    """
    size, throws, chase = rules.target // STEP, greed_throws(rules.scorer), chase_for(rules.scorer)
    truth = solve_greed(Recipe.of(rules), rules.target).race.chances[::-1, ::-1, 0]
    # Each is by the mover's score and then the other's: the mover's chance.
    estimating, perfect = np.zeros((2, size, size))
    error = 0.0

    def turns(mine, theirs):
        """For each player as the mover: the chance of winning by a bank, and of a bust."""
        nonlocal error
        points = np.arange(size - mine + chase.overshoot + throws.most_points)
        guessed = after_turn(Standing((mine, theirs), rules), points)[:, 0]
        short, least = size - mine, least_steps(rules, mine)
        true = np.append(1 - truth[theirs, mine:], guessed[short:])
        if all(score == 0 or score >= least_steps(rules, 0) for score in (mine, theirs)):
            error = max(error, abs(true[0] - guessed[0]))
        # What each does is followed as two more players: their real chance, and the bust.
        banks, if_bust = np.zeros((2, len(points), 3)), np.array([[0.0, 0, 1]] * 2)
        for turn, (believed, rival) in enumerate([(guessed, perfect), (true, estimating)]):
            banks[turn, :, 0] = np.where(points < least, NO_BANK, believed)
            banks[turn, :, 1] = np.append(1 - rival[theirs, mine:], guessed[short:])
            if_bust[turn, 0] = believed[0]
        return best_turns(throws, banks, if_bust)[:, 0, 1:]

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
