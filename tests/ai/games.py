"""Games for the AI's tests, played through the real rules."""

import random
from functools import cache

from greed import legal_moves
from greed.ai.levels import next_action
from greed.ai.position import position_of
from greed.rules.actions import (
    Action,
    Bank,
    Create,
    Expire,
    NewPlayer,
    Play,
    Resign,
    Roll,
    SetAside,
)
from greed.rules.decide import create, decide
from greed.rules.dice import SecretDice
from greed.rules.events import Entry
from greed.rules.house_rules import HouseRules
from greed.rules.state import Game


class Match:
    def __init__(self, action: Create, seed: str = "greed") -> None:
        self.dice = SecretDice.from_seed(seed)
        self.game, self.log = create("game", action, self.dice, 0)

    def do(self, action: Action) -> None:
        now = self.game.expires_at() + 1 if isinstance(action, Expire) else self.game.updated_at
        self.game, entries = decide(self.game, action, self.dice, now)
        self.log += entries


def humans(seats: int) -> tuple[NewPlayer, ...]:
    return tuple(NewPlayer("human", f"Player {seat}") for seat in range(seats))


def ai_game(levels: list[str], rules: HouseRules, seed: str = "greed") -> Match:
    match = Match(Create(tuple(NewPlayer("ai", level=level) for level in levels), rules), seed)
    while match.game.turn:
        match.do(next_action(match.game))
    return match


@cache
def random_game(seed: int) -> tuple[list[Game], list[Entry]]:
    """Play random moves, resignations and timeouts under random house rules.

    Return each state and the log. Several tests share the result, so none may change it.
    """
    rng = random.Random(seed)
    rules = HouseRules(
        rng.choice([500, 500, 1000, 2000]),
        rng.choice([0, 0, 0, 600]),
        rng.choice([0, 0, 0, 300, 500]),
        rng.random() < 0.7,
    )
    seats = rng.choice([2, 2, 3, 3, 3, 4, 4, 5, 8])
    match = Match(Create(humans(seats), rules, turn_seconds=10), str(seed))
    states = []
    while match.game.turn:
        states.append(match.game)
        match.do(_random_action(match.game, rng))
    return states, match.log


def _random_action(game: Game, rng: random.Random) -> Action:
    final = game.final_round
    if final and not game.players[final.opened_by].resigned and rng.random() < 0.1:
        return Play(final.opened_by, Resign())
    if rng.random() < 0.015:
        return Play(rng.choice(game.contenders()).seat, Resign())
    if rng.random() < 0.04:
        return Expire()
    move, seat = rng.choice(legal_moves(position_of(game))), game.turn.seat
    if move.set_aside and rng.random() < 0.5:
        return Play(seat, SetAside(move.set_aside))
    return Play(seat, (Bank if move.then == "bank" else Roll)(move.set_aside))
