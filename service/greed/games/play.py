"""From a request to a command for the handler, and from its outcome to what the caller is given."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from greed.eventstore.handler import Outcome
from greed.eventstore.idempotency import IdempotentRequest, scoped
from greed.games import commands
from greed.games.aggregate import GameHandler
from greed.games.codec import decode_entry
from greed.games.credentials import CredentialIssuer, hashed
from greed.rules.commands import Command, Create, Join
from greed.rules.dice import SECRET_BYTES, SecretDice
from greed.rules.state import Game


class Seated(NamedTuple):
    game: Game
    tokens: dict[int, str]
    invite: str | None = None


class GameCommands:
    def __init__(self, handler: GameHandler) -> None:
        self._handler = handler

    def create(
        self, setup: Create, seed: str | None = None, request: IdempotentRequest | None = None
    ) -> Seated:
        if seed is None:
            dice = SecretDice(secrets.token_bytes(SECRET_BYTES))
        else:
            dice, setup = SecretDice.from_seed(seed), replace(setup, seeded=True)
        issuer = CredentialIssuer(request)
        command = commands.CreateGame(setup, dice, issuer)
        outcome = self._handler.handle(issuer.game_id(), command, scoped(request, "create"))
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
        outcome = self._handler.handle(game_id, command, scoped(request, "join"))
        seat = commands.seat_taken(decode_entry(outcome.lines[0]))
        return Seated(outcome.state, {seat: issuer.as_first_time(outcome.salt).token(seat)})

    def move(
        self,
        game_id: str,
        token: str,
        command_for: Callable[[int], Command],
        expected_version: int | None = None,
        request: IdempotentRequest | None = None,
    ) -> Outcome[Game]:
        # Scoped by token, so that a seat's next holder starts afresh, and whoever has left it can
        # still repeat the request that voided their token.
        command = commands.MakeMove(hashed(token), command_for, expected_version)
        return self._handler.handle(game_id, command, scoped(request, command.token_hash))

    def act(self, game_id: str, turn: int | None) -> None:
        """Runs the game's clocks, and plays AI turn number `turn` if it is still to be played."""
        self._handler.handle(game_id, commands.PlayAiTurn(turn))
