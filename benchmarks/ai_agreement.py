"""Whether the AI's chances are true: python benchmarks/ai_agreement.py

Compares them with optimal players' wins through the real rules, and the stored start of a turn
with the same turn worked out afresh.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from greed import Position
from greed.ai.advice import advise
from greed.ai.bots.arena import Entrant, play
from greed.ai.margin import interval
from greed.ai.optimal import optimal
from greed.ai.outlook import after_turn
from greed.ai.standing import Standing
from greed.ai.tables import Recipe
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP, HouseRules

GAMES = {2: 10_000, 3: 4000, 4: 10_000}
POSITIONS = 5000


def winner(seats: int, game: int) -> int | None:
    *_, last = play([Entrant("optimal", optimal)] * seats, HouseRules(), f"agreement:{game}")
    return last.game.winner


def residual(recipe: Recipe, seed: int) -> float:
    rules = HouseRules(recipe.largest_target, spare_dice=recipe.spare_dice)
    scores = np.random.default_rng(seed).integers(0, rules.target // STEP, recipe.seats)
    advice = advise(Position(tuple((scores * STEP).tolist()), 0, dice_left=DICE, rules=rules))
    after_a_bust = after_turn(Standing(tuple(np.roll(scores, 1).tolist()), rules), np.arange(1))
    return abs(np.roll(after_a_bust[0], -1) - advice.win_probabilities).max()


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for recipe in Recipe(2), Recipe(2, spare_dice=False), Recipe(3), Recipe(4):
            gaps = np.array(
                list(pool.map(partial(residual, recipe), range(POSITIONS), chunksize=200))
            )
            print(
                f"{recipe.name}: of {POSITIONS} turns, the largest gap is {gaps.max():.1e}, "
                f"and {(gaps > 1e-3).sum()} are over 1e-3",
                flush=True,
            )
        for seats, games in GAMES.items():
            wins = Counter(pool.map(partial(winner, seats), range(games), chunksize=100))
            advice = advise(Position((0,) * seats, 0, dice_left=DICE))
            for seat, chance in enumerate(advice.win_probabilities):
                low, high = interval(wins[seat], games)
                print(
                    f"{seats} seats, {games} games, seat {seat}: given {chance:.2%}, "
                    f"won {wins[seat] / games:.2%} ({low:.2%} to {high:.2%})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
