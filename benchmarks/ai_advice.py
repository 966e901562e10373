"""Whether estimated advice can be trusted, under house rules and with two to eight seats.

    python -m benchmarks.ai_advice [--games N] [--play-outs N] [--seats N]... [--mixes N | RULES...]

RULES are a preset or names from `CHANGES`, joined by +. The AI plays itself, and there are two
measures, both in percentage points of win chance:

- The gap between the chance that advice states for a bank and the chance that it states one step
  later, for the position that the bank leads to. An exact solution has no gap.
- With --play-outs, the error against games that are played to the end from the banks with the
  widest gaps, and from others at random. Agreeing with itself does not make advice true.
"""

import random
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import click
import numpy as np

from greed.ai.arena import Entrant, play
from greed.ai.bots import make_move
from greed.ai.margin import Z_95
from greed.ai.optimal import chances, chances_after, optimal
from greed.ai.plans import set_plan_cache_size
from greed.ai.position import position_of
from greed.rules.dice import SecretDice
from greed.rules.house_rules import PRESETS, HouseRules
from greed.rules.scoring import GREED
from greed.rules.state import Game

CHANGES: dict[str, dict[str, Any]] = {
    "carry_over": {"carry_over": True},
    "first_to_target": {"first_to_target": True},
    "roll_hot_dice": {"roll_hot_dice": True},
    "penalty": {"greed_out_penalty": 1000},
    "minimum_bank": {"minimum_bank": 500},
    "opening_score": {"opening_score": 1000},
    "short": {"target": 2000},
    "straights": {"scoring": replace(GREED, low_straight=500, high_straight=750)},
}
_USUAL_RULES = (
    *CHANGES,
    "farkle",
    "farkle+carry_over",
    "farkle_flat+first_to_target",
    "farkle_doubling+carry_over+roll_hot_dice",
    "carry_over+first_to_target",
    "carry_over+short+straights",
    "penalty+minimum_bank",
    "carry_over+penalty+minimum_bank+opening_score+roll_hot_dice",
)
_POSITIONS_PLAYED_OUT = 4


class Bank(NamedTuple):
    seat: int
    stated: float
    gap: float
    game: Game  # As it is after the bank.


def rules_named(name: str) -> HouseRules:
    rules = HouseRules()
    for part in name.split("+"):
        rules = PRESETS.get(part) or replace(rules, **CHANGES[part])
    return rules


def random_mix() -> str:
    changes = random.sample(list(CHANGES), random.randint(1, 4))
    return "+".join([random.choice(["greed", "greed", *PRESETS]), *changes])


def banks(rules: HouseRules, seats: int, games: int, seed: str = "advice") -> Iterator[Bank]:
    for number in range(games):
        for game, _, position, move in play(
            [Entrant("optimal", optimal)] * seats, rules, f"{seed}:{number}"
        ):
            if position and move and move.then == "bank" and game.turn:
                seat = position.seat
                stated = chances_after(position, move)[seat]
                yield Bank(seat, stated, abs(stated - chances(position_of(game))[seat]), game)


def share_won(bank: Bank, play_outs: int) -> float:
    wins = 0
    for number in range(play_outs):
        game, dice = bank.game, SecretDice.from_seed(f"play-out:{number}")
        while game.turn:
            game = make_move(game, optimal(position_of(game)), dice).game
        wins += game.winner == bank.seat
    return wins / play_outs


def against_play_outs(made: list[Bank], play_outs: int) -> Iterator[str]:
    """Play out late positions, which is where estimates go wrong, and where games are short."""
    late = [b for b in made if max(p.score for p in b.game.players) >= 0.7 * b.game.rules.target]
    half = _POSITIONS_PLAYED_OUT // 2
    at_random = [late[at] for at in np.random.default_rng(0).choice(len(late), half)]
    for bank in sorted(late, key=lambda bank: bank.gap)[-half:] + at_random:
        won = share_won(bank, play_outs)
        margin = Z_95 * np.sqrt(won * (1 - won) / play_outs)
        yield f"    stated {100 * bank.stated:5.1f}, won {100 * won:5.1f} ± {100 * margin:.1f}"


@click.command()
@click.argument("names", nargs=-1)
@click.option(
    "--seats", "tables", type=click.IntRange(2, 8), multiple=True, default=(2, 3, 4, 6, 8)
)
@click.option("--games", type=click.IntRange(1), default=12, show_default=True)
@click.option("--play-outs", type=click.IntRange(0), default=0, help="Games from each position.")
@click.option("--mixes", type=click.IntRange(0), default=0, help="Try this many random rules.")
def main(
    names: tuple[str, ...], tables: tuple[int, ...], games: int, play_outs: int, mixes: int
) -> None:
    """Exit with status 1 if any gap reaches 1 point at the 95th percentile, or 4 at worst."""
    set_plan_cache_size(16_384)
    missed = False
    cases = [(random_mix(), random.choice(tables)) for _ in range(mixes)]
    for name, seats in cases or product(names or _USUAL_RULES, tables):
        started = time.process_time()
        made = list(banks(rules_named(name), seats, games))
        usual, worst = 100 * np.percentile([bank.gap for bank in made], (95, 100))
        missed |= usual >= 1 or worst >= 4
        print(
            f"{name:42} {seats} seats: 95th percentile {usual:.2f}, worst {worst:.1f}, "
            f"in {len(made)} banks and {time.process_time() - started:.0f} s",
            flush=True,
        )
        for line in against_play_outs(made, play_outs) if play_outs else ():
            print(line, flush=True)
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
