"""Measures how many games it takes to rank the three AI levels in the right order.

Run it with `python -m benchmarks.standings`.
"""

import random
from collections.abc import Callable, Sequence
from functools import reduce

import click

from greed.accounts.results.boards import ranks_of
from greed.accounts.results.counting import game_counted
from greed.accounts.results.projection import rows_of_game
from greed.accounts.results.rows import PlayerId, Row, Tally
from greed.ai.arena import Entrant, play
from greed.ai.levels import LEVELS
from greed.ai.review import review
from greed.rules.house_rules import HouseRules

_ORDER = ("optimal", "normal", "easy")
_SIZES = (1, 2, 3, 5, 8, 10, 15, 20, 30, 50, 100, 200, 300, 500, 750, 1000, 1500, 2000, 3000)
_TRIALS = 2000

Result = Sequence[Tally]  # The tallies of one game, in the order of `_ORDER`.


@click.command()
@click.option("--reviewed", default=300, show_default=True, help="Games to review for standings.")
@click.option("--played", default=6000, show_default=True, help="Games to play for win rates.")
def main(reviewed: int, played: int) -> None:
    """Play the three levels at one table with rotating seats, then sample from the results."""
    rng = random.Random(1)
    results = [_reviewed(number) for number in range(reviewed)]
    winners = [_winner(number) for number in range(played)]
    for level, tally in zip(_ORDER, _totals(results), strict=True):
        wins = winners.count(level) / played
        click.echo(f"{level}: wins {wins:.1%}; mistakes {tally.mean:.4f} ± {tally.margin:.4f}")

    def by_standings(games: int) -> bool:
        totals = _totals(rng.choices(results, k=games))
        ranks = [ranks_of(":", Row(PlayerId(None), tally)) for tally in totals]
        return ranks[0] < ranks[1] < ranks[2]

    def by_wins(games: int) -> bool:
        wins = list(map(rng.choices(winners, k=games).count, _ORDER))
        return wins[0] > wins[1] > wins[2]

    for name, in_order in (("standings", by_standings), ("wins", by_wins)):
        click.echo(
            f"how often {name} give the right order, by number of games: {_success_rates(in_order)}"
        )


def _game(number: int) -> tuple[list[str], list]:
    levels = [*_ORDER[number % 3 :], *_ORDER[: number % 3]][:: 1 if number % 2 else -1]
    seated = [Entrant(level, LEVELS[level]) for level in levels]
    return levels, list(play(seated, HouseRules(), f"standings:{number}"))


def _winner(number: int) -> str:
    levels, steps = _game(number)
    return levels[steps[-1].game.winner]


def _reviewed(number: int) -> Result:
    levels, steps = _game(number)
    log = [entry for step in steps for entry in step.entries]
    counted = game_counted(steps[-1].game, review(log), "", lambda _: None, lambda _: [])
    rows = rows_of_game(counted, counted.winner, "")
    tallies = {level: row.tally for level, row in zip(levels, rows, strict=True)}
    return [tallies[level] for level in _ORDER]


def _totals(results: Sequence[Result]) -> Result:
    return [reduce(Tally.plus, column) for column in zip(*results, strict=True)]


def _success_rates(in_order: Callable[[int], bool]) -> str:
    """List how often each number of games gives the right order, stopping at 99%."""
    rates = {}
    for games in _SIZES:
        rates[games] = sum(in_order(games) for _ in range(_TRIALS)) / _TRIALS
        if rates[games] >= 0.99:
            break
    return ", ".join(f"{games}: {rate:.0%}" for games, rate in rates.items())


if __name__ == "__main__":
    main()
