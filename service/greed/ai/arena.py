"""Plays one game between policies, through the real rules."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, NoReturn

from greed.ai.bots import NotAMove, choose_move, make_move
from greed.ai.levels import LEVELS
from greed.ai.position import Move, Policy, Position, legal_moves, position_of
from greed.rules.actions import Create, NewPlayer, Play, Resign, Roll
from greed.rules.decide import create, decide
from greed.rules.dice import SecretDice
from greed.rules.events import Entry
from greed.rules.house_rules import HouseRules
from greed.rules.state import Game
from greed.support.text import excerpt


class Entrant(NamedTuple):
    name: str
    policy: Policy
    name_in_log: str | None = None  # It must be unique at the table. The default is "Seat N".


class Update(NamedTuple):
    """The game after one action, and the log entries that the action added.

    If a policy was asked, `position` is what it saw and `move` is its answer. A position with no
    move means that the policy forfeited.
    """

    game: Game
    entries: list[Entry]
    position: Position | None = None
    move: Move | None = None


class BotError(Exception):
    """A policy gave no legal move. `reason` completes a sentence that starts with its name."""

    def __init__(self, reason: str, trace: str = "") -> None:
        super().__init__(reason, trace)
        self.reason, self.trace = reason, trace


class PolicyFailed(Exception):
    """A BotError that ends the whole run."""


def stop(entrant: Entrant, position: Position, error: BotError) -> NoReturn:
    """Raise PolicyFailed, showing the position and either a traceback or the legal moves."""
    legal = "Legal moves:" + "".join(f"\n  {move}" for move in legal_moves(position))
    raise PolicyFailed(
        f"{entrant.name} {error.reason}\nThe position: {position}\n{error.trace or legal}"
    ) from error


def play(
    seated: Sequence[Entrant],
    rules: HouseRules,
    seed: str,
    on_error: Callable[[Entrant, Position, BotError], None] = stop,
) -> Iterator[Update]:
    """Play a game, and yield an update after each action.

    A policy is asked whenever its seat has a scoring roll on the table, or is offered a carry-over.
    If it gives no legal move, `on_error` is called. If that returns, the entrant forfeits by
    resigning.
    """
    dice = SecretDice.from_seed(seed)
    players = tuple(_player(entrant, seat) for seat, entrant in enumerate(seated))
    update = Update(*create("arena", Create(players, rules, seeded=True), dice, now=0))
    yield update
    while turn := (game := update.game).turn:
        entrant = seated[turn.seat]
        if turn.roll is None and turn.carry is None:
            update = Update(*decide(game, Play(turn.seat, Roll()), dice, now=0))
        else:
            position = position_of(game)
            try:
                update = _move(entrant.policy, position, game, dice)
            except BotError as error:
                on_error(entrant, position, error)
                update = Update(*decide(game, Play(turn.seat, Resign()), dice, now=0), position)
        yield update


def _player(entrant: Entrant, seat: int) -> NewPlayer:
    """Seat a bot as a human, as a server does, because an AI seat cannot resign."""
    name = entrant.name_in_log or f"Seat {seat}"
    if entrant.name in LEVELS:
        return NewPlayer("ai", name, level=entrant.name)
    return NewPlayer("human", name)


def _move(policy: Policy, position: Position, game: Game, dice: SecretDice) -> Update:
    try:
        move = choose_move(position, policy)
    except BotError:
        raise
    except NotAMove as error:
        raise BotError(str(error)) from None
    except (Exception, SystemExit) as error:
        frames = error.__traceback__
        for _ in range(2):  # Leave out this function and `choose_move`.
            frames = frames and frames.tb_next
        trace = "".join(traceback.format_exception(type(error), error, frames))
        raise BotError(f"raised {type(error).__name__}.", trace.rstrip()) from error
    try:
        return Update(*make_move(game, move, dice), position, move)
    except ValueError as error:
        raise BotError(f"returned {excerpt(repr(move), 200)}. {error}") from None
