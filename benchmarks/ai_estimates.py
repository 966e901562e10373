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
from greed.ai import optimal, plans
from greed.ai.arena import Entrant, play
from greed.ai.between_turns import final_round, lookup, main_phase
from greed.ai.levels import LEVELS
from greed.ai.plans import Plan
from greed.ai.position import Scoreboard
from greed.ai.solver.games import solve_greed
from greed.ai.tables import Table, Variant
from greed.rules.house_rules import STEP, HouseRules

Method = Callable[[], AbstractContextManager[object]]


def method(*swaps: tuple[object, str, object]) -> Method:
    """Return a context manager that swaps some parts of the AI, and gives it a cache of its own."""
    swaps += (
        (optimal, "plan_for", lru_cache(maxsize=4096)(Plan)),
        (plans, "_outcomes", plans._outcomes.__wrapped__),
    )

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


def as_for_more_seats(from_fewer: object) -> Method:
    """Return the method that plays four seats without their own tables, as it would five."""
    chasers = partial(final_round.any_chasers, leader=None, rules=HouseRules())
    return method((main_phase, "for_four", from_fewer), (final_round, "three_chasers", chasers))


def solved_for(rules: HouseRules) -> Method:
    solved = solve_greed(Variant.of(rules), rules.target)
    table = Table.of(solved.main_phase.chances, solved.final_round)
    return method((lookup, "_before_final_round", partial(_look_up, table)))


def _look_up(table: Table, board: Scoreboard, totals: np.ndarray) -> np.ndarray:
    return table.chances((board.target - 1 - board.scores[1], board.target - 1 - totals))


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


def show_error_of_figures(label: str, estimate: Method) -> None:
    """How far the estimate's chances are from the table's, after a bank, at random scores."""
    rules = HouseRules()
    size, errors = rules.target // STEP, []
    for scores in np.random.default_rng(0).integers(0, size, (2000, 4)).tolist():
        board, points = Scoreboard(tuple(scores), rules), np.arange(size - scores[0] + 20)
        with estimate():
            guessed = lookup.after_turn(board, points)
        errors.append(100 * abs(guessed - lookup.after_turn(board, points)))
    error = np.concatenate(errors)
    print(f"{label}, error of a chance: mean {error.mean():.2f}, most {error.max():.2f}")


def main(games: int) -> None:
    shipped, rules = method(), HouseRules()
    for from_fewer in main_phase.from_triples, main_phase.from_pairs:
        label, estimate = f"4 seats, {from_fewer.__name__}", as_for_more_seats(from_fewer)
        show_error_of_figures(label, estimate)
        show(label, losses(4, rules, shipped, estimate, "optimal", games))
    show("4 seats, `normal`, for scale", losses(4, rules, shipped, shipped, "normal", games))
    for opening_score, minimum_bank in HOUSE_RULES:
        rules = HouseRules(opening_score=opening_score, minimum_bank=minimum_bank)
        lost = losses(2, rules, solved_for(rules), shipped, "optimal", games)
        show(f"2 seats, opening_score {opening_score}, minimum_bank {minimum_bank}", lost)


HOUSE_RULES = [(1000, 0), (0, 400), (0, 600), (0, 900), (1000, 500)]

if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 600)
