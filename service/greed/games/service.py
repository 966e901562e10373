"""Everything that changes a game. The routes and the workers' jobs call this."""

from dataclasses import replace
from typing import NamedTuple

from greed.auth import CredentialIssuer
from greed.eventstore import IdempotentRequest, Outcome
from greed.eventstore.idempotency import scoped
from greed.games import commands
from greed.games.aggregate import GameCommand, GameHandler
from greed.games.clocks.turn_clocks import RunClock
from greed.games.clocks.uptime import Uptime
from greed.games.codec import decode_entry
from greed.games.commands import MoveRequest
from greed.games.credentials import Caller, first_credentials, seat_token
from greed.games.jobs import Jobs
from greed.games.rematches import (
    FindAccount,
    check_token_is_current,
    link_to_join,
    with_current_names,
)
from greed.rules.actions import Create, Join, Move
from greed.rules.dice import SecretDice
from greed.rules.refusals import at_version
from greed.rules.rematch import check_rematchable
from greed.rules.state import Game


class Seated(NamedTuple):
    """A game, and the credentials that the request was given for it."""

    game: Game
    tokens: dict[int, str]
    invite: str | None = None


class GameService:
    def __init__(
        self, handler: GameHandler, uptime: Uptime, jobs: Jobs, find_account: FindAccount
    ) -> None:
        self._handler = handler
        self._uptime = uptime
        self._jobs = jobs
        self._find_account = find_account

    def move(self, request: MoveRequest, move: Move) -> Outcome[Game]:
        return self._handle_move(request, commands.MakeMove(request, move))

    def undo(self, request: MoveRequest) -> Outcome[Game]:
        game_at = self._handler.store.log.state_at
        return self._handle_move(request, commands.UndoStep(request, game_at))

    def correct(self, request: MoveRequest, number: int, points: int) -> Outcome[Game]:
        log_up_to = self._handler.store.log.events
        return self._handle_move(request, commands.CorrectTurn(request, number, points, log_up_to))

    def cancel(self, request: MoveRequest) -> Outcome[Game]:
        return self._handle_move(request, commands.CancelGame(request))

    def create(
        self, setup: Create, seed: str | None = None, request: IdempotentRequest | None = None
    ) -> Seated:
        issuer = CredentialIssuer(request)
        outcome = self._handle(*_creation(setup, seed, issuer, request))
        return Seated(
            outcome.state, *first_credentials(outcome.state, issuer.with_salt(outcome.salt))
        )

    def would_create(
        self, setup: Create, seed: str | None, request: IdempotentRequest | None
    ) -> bool:
        """Return whether `create` would make a new game, or raise its refusal. Change nothing."""
        return bool(
            self._handler.dry_run(*_creation(setup, seed, CredentialIssuer(request), request))
        )

    def join(
        self,
        game_id: str,
        join: Join,
        invite: str | None = None,
        request: IdempotentRequest | None = None,
    ) -> Seated:
        issuer = CredentialIssuer(request)
        command = commands.JoinGame(join, invite, issuer)
        outcome = self._handle(game_id, command, scoped(request, "join", join.account, issuer.salt))
        seat = commands.seat_taken(decode_entry(outcome.lines[0]))
        return Seated(outcome.state, {seat: seat_token(issuer.with_salt(outcome.salt), seat)})

    def would_join(
        self, game_id: str, join: Join, invite: str | None, request: IdempotentRequest | None
    ) -> bool:
        """Return whether `join` would take a seat, or raise its refusal. Change nothing."""
        command = commands.JoinGame(join, invite, CredentialIssuer(request))
        try:
            return bool(self._handler.dry_run(game_id, command, scoped(request, "join")))
        except commands.ClockRanOut:
            return False

    def rematch(
        self, game_id: str, caller: Caller, request: IdempotentRequest | None = None
    ) -> Seated:
        """Choose the next game's id, then create or join that game. Each step is safe to repeat."""
        store = self._handler.store
        previous = store.load(game_id)
        with at_version(previous.version):
            seat = caller.seat_in(previous.state, previous.secrets)
            check_rematchable(previous.state)
            if not caller.account:
                check_token_is_current(store, previous.state, seat, self._find_account)
        previous = replace(previous, state=with_current_names(previous.state, self._find_account))
        issuer, dice = CredentialIssuer(request), SecretDice.random()
        request = scoped(request, "rematch", caller.scope, issuer.salt)
        link = link_to_join(store, game_id, previous.state.players[seat].account, request)
        command = commands.JoinRematch(previous, seat, link, dice, issuer)
        outcome = self._handle(link.game_id, command, request)
        if not caller.account:  # The new token would outlast a key that was replaced meanwhile.
            check_token_is_current(store, previous.state, seat, self._find_account)
        token = seat_token(issuer.with_salt(outcome.salt), command.seat)
        return Seated(outcome.state, {command.seat: token} if outcome.lines else {})

    def act(self, game_id: str, turn: int | None) -> None:
        """Do a worker's job: play AI turn number `turn`, or with `None` run the game's clock."""
        clock = RunClock(self._uptime, for_request=False)
        self._handle(game_id, clock if turn is None else commands.PlayAiTurn(turn))

    def _handle_move(self, request: MoveRequest, command: GameCommand) -> Outcome[Game]:
        idempotent = scoped(request.idempotent, request.caller.scope)
        return self._handle(request.game_id, command, idempotent)

    def _handle(
        self, game_id: str, command: GameCommand, request: IdempotentRequest | None = None
    ) -> Outcome[Game]:
        """Run a command, and hand the game to a worker if that leaves an AI on turn.

        If the game's time is up, run its clock first. A late move is then refused in the same way
        whether or not a worker has noticed yet.
        """
        while True:
            try:
                outcome = self._handler.handle(game_id, command, request)
            except commands.ClockRanOut:
                self._handle(game_id, RunClock(self._uptime, for_request=True))
                continue
            if outcome.appended:
                game = outcome.state
                self._jobs.queue_ai_turn(game)
                if game.last_step:  # An undo is possible, and it will read a past state.
                    self._handler.store.log.save_snapshot_if_due(
                        game_id, game, game.version, outcome.lines
                    )
            return outcome


def _creation(
    setup: Create, seed: str | None, issuer: CredentialIssuer, request: IdempotentRequest | None
) -> tuple[str, commands.CreateGame, IdempotentRequest | None]:
    """Return the handler's arguments for a new game."""
    if seed is None:
        dice = SecretDice.random()
    else:
        dice, setup = SecretDice.from_seed(seed), replace(setup, seeded=True)
    command = commands.CreateGame(setup, dice, issuer)
    return issuer.stream_id("game"), command, scoped(request, "create", setup.host, issuer.salt)
