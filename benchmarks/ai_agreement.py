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
from greed.ai.arena import Entrant, play
from greed.ai.between_turns.lookup import after_turn
from greed.ai.margin import wilson_interval
from greed.ai.optimal import optimal
from greed.ai.position import Scoreboard
from greed.ai.tables import Variant
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP, HouseRules

GAMES = {2: 10_000, 3: 4000, 4: 10_000}
POSITIONS = 5000


def winner(seats: int, game: int) -> int | None:
    *_, last = play([Entrant("optimal", optimal)] * seats, HouseRules(), f"agreement:{game}")
    return last.game.winner


def residual(variant: Variant, seed: int) -> float:
    rules = HouseRules(variant.largest_target, spare_dice=variant.spare_dice)
    scores = np.random.default_rng(seed).integers(0, rules.target // STEP, variant.seats)
    advice = advise(Position(tuple((scores * STEP).tolist()), 0, dice_left=DICE, rules=rules))
    after_a_bust = after_turn(Scoreboard(tuple(np.roll(scores, 1).tolist()), rules), np.arange(1))
    return abs(np.roll(after_a_bust[0], -1) - advice.win_probabilities).max()


def main() -> None:
    with ProcessPoolExecutor() as pool:
        for variant in Variant(2), Variant(2, spare_dice=False), Variant(3), Variant(4):
            gaps = np.array(
                list(pool.map(partial(residual, variant), range(POSITIONS), chunksize=200))
            )
            print(
                f"{variant.name}: of {POSITIONS} turns, the largest gap is {gaps.max():.1e}, "
                f"and {(gaps > 1e-3).sum()} are over 1e-3",
                flush=True,
            )
        for seats, games in GAMES.items():
            wins = Counter(pool.map(partial(winner, seats), range(games), chunksize=100))
            advice = advise(Position((0,) * seats, 0, dice_left=DICE))
            for seat, chance in enumerate(advice.win_probabilities):
                low, high = wilson_interval(wins[seat], games)
                print(
                    f"{seats} seats, {games} games, seat {seat}: given {chance:.2%}, "
                    f"won {wins[seat] / games:.2%} ({low:.2%} to {high:.2%})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
