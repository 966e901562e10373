"""What the AI's estimates give up under each house rule, against a perfect player in two seats.

For the rules that `greed solve` takes, the loss is computed exactly. For `carry_over` and the
penalty, the AI plays games against `ai_exact`, and the true cost of each of its moves is added up.
A point is 1% of a win. All the cases together take a few minutes.

    OPENBLAS_NUM_THREADS=1 python -m benchmarks.ai_house_rules [CASE...]
"""

import sys
from dataclasses import replace

import numpy as np

from benchmarks.ai_exact import ExactGame
from benchmarks.ai_scoring import first_advice
from greed import HouseRules, Move, Position, after_set_aside, legal_moves
from greed.ai.advice import warm_up
from greed.ai.arena import Entrant, play
from greed.ai.margin import margin
from greed.ai.optimal import ranked_moves
from greed.rules.faces import DICE
from greed.rules.house_rules import PRESETS, STEP
from tests.ai.exact_loss import given_up

_GAMES = 400


def _with_straights(rules: HouseRules) -> HouseRules:
    return replace(rules, scoring=replace(rules.scoring, low_straight=500, high_straight=750))


CASES = {
    "roll_hot_dice": HouseRules(roll_hot_dice=True),
    "first_to_target": HouseRules(first_to_target=True),
    "straights": _with_straights(HouseRules()),
    "farkle_roll_hot_dice": replace(PRESETS["farkle"], roll_hot_dice=True),
    "farkle_first_to_target": replace(PRESETS["farkle"], first_to_target=True),
    "farkle_straights": _with_straights(PRESETS["farkle"]),
    "carry_over": HouseRules(carry_over=True),
    "penalty_500": HouseRules(greed_out_penalty=500),
    "penalty_1000": HouseRules(greed_out_penalty=1000),
}


def true_chances(exact: ExactGame, position: Position) -> dict[Move, float]:
    banked, rolled = exact.turn(position)
    chances = {}
    for move in legal_moves(position):
        kept = after_set_aside(position, move)
        grid = banked if move.then == "bank" else rolled
        chances[move] = grid[kept.turn_points // STEP, (kept.dice_left or DICE) - 1]
    return chances


def losses(exact: ExactGame, rules: HouseRules) -> tuple[list[float], list[float]]:
    """Return the chance that the AI gave up in each game, and the error of each chance it stated.

    It takes each seat in turn.
    """
    lost: list[float] = []
    errors: list[float] = []

    def perfect(position: Position) -> Move:
        chances = true_chances(exact, position)
        return max(chances, key=chances.__getitem__)

    def estimating(position: Position) -> Move:
        chances, best = true_chances(exact, position), ranked_moves(position)[0]
        lost[-1] += max(chances.values()) - chances[best.move()]
        errors.append(abs(best.win_probability - chances[best.move()]))
        return best.move()

    players = [Entrant(each.__name__, each) for each in (perfect, estimating)]
    for game in range(_GAMES):
        lost.append(0.0)
        list(play(players, rules, str(game)))
        players.reverse()
    return lost, errors


def measure(rules: HouseRules) -> str:
    if not (rules.carry_over or rules.greed_out_penalty):
        loss, error = given_up(rules)
        return f"gives up {100 * loss:.3f} points a game; the worst error is {100 * error:.1f}"
    exact = ExactGame(rules)
    starts = [Position(scores, 0, rules=rules) for scores in ((0, 0), (1000, 2500), (4000, 3000))]
    solved = ", ".join(f"{exact.turn(start)[1][0, -1]:.6f} at {start.scores}" for start in starts)
    lost, errors = losses(exact, rules)
    points, (usual, worst) = 100 * np.array(lost), 100 * np.percentile(errors, (95, 100))
    spread = margin(len(points), points.sum(), (points**2).sum())
    return (
        f"gives up {points.mean():.3f} ± {spread:.3f} points a game; the error is {usual:.1f} "
        f"at the 95th percentile and {worst:.1f} at worst; the mover wins {solved}"
    )


def main(names: list[str]) -> None:
    warm_up()
    for name in names or CASES:
        two, eight = (first_advice(CASES[name], seats) for seats in (2, 8))
        print(
            f"{name:22} first advice with unseen scoring: {two:.0f} ms, or {eight:.0f} for 8 seats"
        )
        print(f"{name:22} {measure(CASES[name])}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
