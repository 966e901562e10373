"""Plays one game between policies, through the real rules."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, NoReturn

from greed.ai.bots.public import checked_move, make_move
from greed.ai.levels import LEVELS
from greed.ai.position import Move, Policy, Position, legal_moves, position_of
from greed.rules.actions import Create, NewPlayer, Play, Resign, Roll
from greed.rules.decide import create, decide
from greed.rules.dice import SecretDice
from greed.rules.events import Entry
from greed.rules.house_rules import HouseRules
from greed.rules.limits import MAX_NAME
from greed.rules.state import Game
from greed.support.text import excerpt


class Entrant(NamedTuple):
    name: str
    policy: Policy
    sees_offers: bool = False  # Whether the policy is asked about a carry-over. A level always is.


class Update(NamedTuple):
    """The game after one action, and the log entries that the action added.

    If a policy was asked, `position` is what it saw and `move` is its answer. A position with no
    move means that the policy forfeited.
    """

    game: Game
    entries: list[Entry]
    position: Position | None = None
    move: Move | None = None


class Fault(Exception):
    """A policy gave no legal move. `reason` completes a sentence that starts with its name."""

    def __init__(self, reason: str, trace: str = "") -> None:
        super().__init__(reason, trace)
        self.reason, self.trace = reason, trace


class PolicyFailed(Exception):
    """A fault that ends the whole run."""


def stop(entrant: Entrant, position: Position, fault: Fault) -> NoReturn:
    """Raise PolicyFailed, showing the position and either a traceback or the legal moves."""
    legal = "Legal moves:" + "".join(f"\n  {move}" for move in legal_moves(position))
    raise PolicyFailed(
        f"{entrant.name} {fault.reason}\nThe position: {position}\n{fault.trace or legal}"
    ) from fault


def play(
    seated: Sequence[Entrant],
    rules: HouseRules,
    seed: str,
    on_fault: Callable[[Entrant, Position, Fault], None] = stop,
) -> Iterator[Update]:
    """Play a game, and yield an update after each action.

    A policy is asked whenever its seat has a scoring roll on the table. If it gives no legal move,
    `on_fault` is called. If that returns, the entrant forfeits by resigning.

    A bot need not know the house rules `carry_over` and `roll_hot_dice`. Unless it `sees_offers`,
    it starts each turn afresh. If it tries to bank hot dice that must be rolled, it rolls them.
    """
    dice = SecretDice.from_seed(seed)
    players = tuple(_player(entrant, seat) for seat, entrant in enumerate(seated))
    update = Update(*create("arena", Create(players, rules, seeded=True), dice, now=0))
    yield update
    while turn := (game := update.game).turn:
        entrant = seated[turn.seat]
        if turn.roll is None and not (
            turn.carry and (entrant.sees_offers or entrant.name in LEVELS)
        ):
            update = Update(*decide(game, Play(turn.seat, Roll()), dice, now=0))
        else:
            position = position_of(game)
            try:
                update = _move(entrant.policy, position, game, dice)
            except Fault as fault:
                on_fault(entrant, position, fault)
                update = Update(*decide(game, Play(turn.seat, Resign()), dice, now=0), position)
        yield update


def _player(entrant: Entrant, seat: int) -> NewPlayer:
    """Seat a bot as a human, as a server does, because an AI seat cannot resign."""
    suffix = f" (seat {seat})"
    name = (excerpt(entrant.name)[: MAX_NAME - len(suffix)] + suffix).strip()
    if entrant.name in LEVELS:
        return NewPlayer("ai", name, level=entrant.name)
    return NewPlayer("human", name)


def _move(policy: Policy, position: Position, game: Game, dice: SecretDice) -> Update:
    try:
        move = policy(position)
    except Fault:
        raise
    except (Exception, SystemExit) as error:
        below_here = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, below_here))
        raise Fault(f"raised {type(error).__name__}.", trace.rstrip()) from error
    try:
        move = checked_move(move, at_offer=position.carry is not None)
        if _banks_hot_dice(position, move):
            move = replace(move, then="roll")
        return Update(*make_move(game, move, dice), position, move)
    except (TypeError, ValueError) as error:
        raise Fault(f"returned {excerpt(repr(move), 200)}. {error}") from None


def _banks_hot_dice(position: Position, move: Move) -> bool:
    """Return whether the move banks with every die set aside, where the rules force a roll."""
    keeps_all = position.roll and len(move.set_aside or ()) == len(position.roll)
    return bool(position.rules.roll_hot_dice and move.then == "bank" and keeps_all)
