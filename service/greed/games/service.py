"""From a request to a command for the handler, and from its outcome to what the caller is given."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from greed.eventstore.handler import Outcome
from greed.eventstore.idempotency import IdempotentRequest, by_caller, scoped
from greed.games import commands
from greed.games.aggregate import GameHandler
from greed.games.codec import decode_entry
from greed.games.credentials import Caller, CredentialIssuer
from greed.games.rematches import fix_link, new_link
from greed.rules.commands import Command, Create, Join
from greed.rules.dice import SECRET_BYTES, SecretDice
from greed.rules.refusals import at_version
from greed.rules.rematch import check_rematchable, next_seat
from greed.rules.state import Game


class Seated(NamedTuple):
    game: Game
    tokens: dict[int, str]
    invite: str | None = None


class GameCommands:
    def __init__(self, handler: GameHandler) -> None:
        self._handler = handler

    def create(
        self,
        setup: Create,
        seed: str | None = None,
        request: IdempotentRequest | None = None,
        admit: Callable[[Create], None] = lambda _: None,
    ) -> Seated:
        """`admit` may refuse a sound new game. A repeat gets its first reply without it."""
        if seed is None:
            dice = SecretDice(secrets.token_bytes(SECRET_BYTES))
        else:
            dice, setup = SecretDice.from_seed(seed), replace(setup, seeded=True)
        issuer = CredentialIssuer(request)
        command = commands.CreateGame(setup, dice, issuer, admit)
        once = scoped(by_caller(request, setup.host), "create")
        outcome = self._handler.handle(issuer.stream_id("game"), command, once)
        issuer = issuer.as_first_time(outcome.salt)
        return Seated(outcome.state, *commands.first_credentials(outcome.state, issuer))

    def join(
        self,
        game_id: str,
        join: Join,
        invite: str | None = None,
        request: IdempotentRequest | None = None,
    ) -> Seated:
        issuer = CredentialIssuer(request)
        command = commands.JoinGame(join, invite, issuer)
        once = scoped(by_caller(request, join.account), "join")
        outcome = self._handler.handle(game_id, command, once)
        seat = commands.seat_taken(decode_entry(outcome.lines[0]))
        return Seated(outcome.state, {seat: issuer.as_first_time(outcome.salt).token(seat)})

    def move(
        self,
        game_id: str,
        caller: Caller,
        command_for: Callable[[int], Command],
        expected_version: int | None = None,
        request: IdempotentRequest | None = None,
    ) -> Outcome[Game]:
        command = commands.MakeMove(caller, command_for, expected_version)
        return self._handler.handle(game_id, command, scoped(request, caller.scope))

    def cancel(
        self,
        game_id: str,
        caller: Caller,
        expected_version: int | None = None,
        request: IdempotentRequest | None = None,
    ) -> Outcome[Game]:
        command = commands.CancelGame(caller, expected_version)
        return self._handler.handle(game_id, command, scoped(request, caller.scope))

    def rematch(
        self, game_id: str, caller: Caller, request: IdempotentRequest | None = None
    ) -> Seated:
        """Two steps, each safe to repeat: fix the next game's id, then create or join that game."""
        last = self._handler.store.load(game_id)
        with at_version(last.version):
            seat = caller.seat_in(last.state, last.secrets)
            check_rematchable(last.state)
        link = fix_link(self._handler.store, game_id, new_link(caller.account))
        issuer = CredentialIssuer(request)
        command = commands.JoinRematch(last, seat, caller.account, link, issuer)
        once = scoped(by_caller(request, caller.scope), "rematch")
        outcome = self._handler.handle(link.game_id, command, once)
        taken = [next_seat(last.state, seat)] if outcome.lines else []
        issuer = issuer.as_first_time(outcome.salt)
        return Seated(outcome.state, {each: issuer.token(each) for each in taken})

    def act(self, game_id: str, turn: int | None) -> None:
        """Runs the game's clocks, and plays AI turn number `turn` if it is still to be played."""
        self._handler.handle(game_id, commands.PlayAiTurn(turn))
