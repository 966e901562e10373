"""The AI under scoring tables that nobody has solved: what its estimate gives up, and its cost.

Each table is solved exactly. The estimate's policy is then evaluated exactly, with no dice thrown:
its chance against a perfect player, from every pair of scores. It takes a few minutes.

    OPENBLAS_NUM_THREADS=1 python -m benchmarks.ai_scoring [TABLE...]
"""

import sys
import time
from dataclasses import replace
from itertools import count

from greed import Position
from greed.ai.advice import advise, warm_up
from greed.rules.house_rules import HouseRules
from tests.ai.exact_loss import given_up
from tests.support.scoring_tables import TABLES

_UNSEEN_POINTS = count(1550, 50)  # Each value makes a scoring table that no cache has.


def first_advice(rules: HouseRules, seats: int) -> float:
    """Return the median CPU milliseconds of advice under five tables never seen before."""
    times = []
    for _ in range(5):
        unseen = replace(rules.scoring, one_of_each=next(_UNSEEN_POINTS))
        position = Position((0,) * seats, 0, dice_left=6, rules=replace(rules, scoring=unseen))
        started = time.process_time()
        advise(position)
        times.append(1000 * (time.process_time() - started))
    return sorted(times)[2]


def main(names: list[str]) -> None:
    warm_up()
    for name in names or TABLES:
        two, eight = (first_advice(TABLES[name], seats) for seats in (2, 8))
        print(f"{name:12} first advice: {two:.0f} ms for 2 seats, {eight:.0f} ms for 8", flush=True)
    for name in names or TABLES:
        lost, error = given_up(TABLES[name])
        print(f"{name:12} gives up {100 * lost:.3f} points a game; ", end="")
        print(f"its chances are off by {100 * error:.1f} at most", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
