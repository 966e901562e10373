"""What the AI costs, on positions from real games: python benchmarks/ai_speed.py"""

import time
from collections.abc import Callable
from itertools import groupby

import numpy as np

from greed import Position
from greed.ai.advice import advise, warm_up
from greed.ai.arena import Entrant, play
from greed.ai.optimal import optimal
from greed.ai.plans import clear_turn_caches
from greed.ai.position import position_of
from greed.ai.review import review
from greed.rules.house_rules import HouseRules

TABLES = [(2, 5000, 40), (3, 5000, 20), (4, 5000, 30), (8, 5000, 6), (8, 20_000, 2)]


def uncached(work: Callable[..., object], *arguments: object) -> tuple[float, float]:
    """Milliseconds on the wall and of CPU."""
    clear_turn_caches()
    wall, cpu = time.perf_counter(), time.process_time()
    work(*arguments)
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def play_turn(positions: list[Position]) -> None:
    for position in positions:
        optimal(position)


def show(label: str, timings: list[tuple[float, float]]) -> None:
    (wall, cpu), (wall_99, cpu_99) = np.percentile(timings, [50, 99], axis=0)
    print(
        f"  {label:8} median {wall:.2f} ms ({cpu:.2f} CPU), "
        f"p99 {wall_99:.2f} ms ({cpu_99:.2f} CPU), of {len(timings)}"
    )


def main() -> None:
    warm_up()
    for seats, target, games in TABLES:
        turns, logs = [], []
        for game in range(games):
            steps = list(play([Entrant("optimal", optimal)] * seats, HouseRules(target), str(game)))
            logs.append([entry for step in steps for entry in step.entries])
            by_turn = groupby((step.game for step in steps[:-1]), lambda g: g.turn.number)
            turns += [[position_of(state) for state in states] for _, states in by_turn]
        print(f"{seats} seats to {target}")
        show("turn", [uncached(play_turn, turn) for turn in turns])
        show("advice", [uncached(advise, turn[-1]) for turn in turns])
        show("review", [uncached(review, log) for log in logs])


if __name__ == "__main__":
    main()
