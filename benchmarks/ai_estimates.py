"""How much win chance the AI's estimates give up, measured where the truth can be solved.

One seat plays on the estimate and the others play perfectly. Its loss in a game is the sum, over
its decisions, of the exact chance of the best move less that of the move played. The mean of that
sum equals the fall in its share of wins, with far less noise than counting wins.

    python benchmarks/ai_estimates.py [GAMES]
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache, partial

import numpy as np

from greed import Move, Position
from greed.ai import optimal, outlook, race
from greed.ai.arena import Entrant, play
from greed.ai.levels import LEVELS
from greed.ai.solver.games import solve_greed
from greed.ai.tables import Recipe, Solution
from greed.ai.turn import Plan
from greed.rules.house_rules import STEP, HouseRules

Method = Callable[[], AbstractContextManager[object]]


def method(*swaps: tuple[object, str, object]) -> Method:
    """The AI with some of its parts swapped, and plans of its own."""
    swaps += ((optimal, "plan_for", lru_cache(maxsize=4096)(Plan)),)

    @contextmanager
    def swapped() -> Iterator[None]:
        originals = [(owner, name, getattr(owner, name)) for owner, name, _ in swaps]
        for swap in swaps:
            setattr(*swap)
        try:
            yield
        finally:
            for original in originals:
                setattr(*original)

    return swapped


def without_three_seat_table() -> Method:
    return method((outlook, "_fits_three_seats", lambda standing: False))


def solved_for(rules: HouseRules) -> Method:
    table, _ = solve_greed(Recipe.of(rules), rules.target)
    return method((outlook, "_race_on", partial(_look_up, table)))


def _look_up(table: Solution, standing: outlook.Standing, totals: np.ndarray) -> np.ndarray:
    return table.chances((standing.target - 1 - standing.scores[1], standing.target - 1 - totals))


def losses(
    seats: int, rules: HouseRules, truth: Method, estimate: Method, level: str, games: int
) -> np.ndarray:
    lost = np.zeros(games)

    def perfect(position: Position) -> Move:
        with truth():
            return optimal.optimal(position)

    def measured(game: int, position: Position) -> Move:
        with estimate():
            move = LEVELS[level](position)
        with truth():
            chances = {m.move(): m.win_probability for m in optimal.ranked_moves(position)}
        lost[game] += max(chances.values()) - chances[move]
        return move

    for game in range(games):
        seated = [Entrant("perfect", perfect)] * seats
        seated[game % seats] = Entrant("measured", partial(measured, game))
        for _ in play(seated, rules, f"estimates:{game}"):
            pass
    return lost


def show(label: str, lost: np.ndarray) -> None:
    reach = 1.96 * lost.std() / np.sqrt(len(lost))
    print(f"{label:58} {100 * lost.mean():.3f} ± {100 * reach:.3f} points a game", flush=True)


def show_error_of_figures() -> None:
    """Over every three-seat position, how far the estimated chances are from the table's."""
    rules = HouseRules()
    scores = np.indices((rules.target // STEP,) * 3).reshape(3, -1).T
    error = abs(race.from_pairs(scores, rules) - race.of_three(scores, rules))
    print(
        f"3 seats, error of a chance: mean {100 * error.mean():.2f}, most {100 * error.max():.2f}"
    )


def main(games: int) -> None:
    show_error_of_figures()
    shipped, rules = method(), HouseRules()
    estimate = without_three_seat_table()
    show(
        "3 seats, by the method for 4 or more",
        losses(3, rules, shipped, estimate, "optimal", games),
    )
    show("3 seats, `normal`, for scale", losses(3, rules, shipped, shipped, "normal", games))
    for opening_score, minimum_bank in HOUSE_RULES:
        rules = HouseRules(opening_score=opening_score, minimum_bank=minimum_bank)
        lost = losses(2, rules, solved_for(rules), shipped, "optimal", games)
        show(f"2 seats, opening_score {opening_score}, minimum_bank {minimum_bank}", lost)


HOUSE_RULES = [(1000, 0), (0, 400), (0, 600), (0, 900), (1000, 500)]

if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 600)
