"""What people do: create a game, join one, make a move."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from greed.games.credentials import (
    CredentialIssuer,
    IdempotentRequest,
    check_invite,
    hashed,
    seat_of,
)
from greed.games.referee import Change, Outcome, Referee, dice_of
from greed.games.refusals import KeyReused, StaleVersion
from greed.rules.commands import Command, Create, Join
from greed.rules.decide import create, decide
from greed.rules.dice import SECRET_BYTES, SecretDice
from greed.rules.events import PlayerJoined, PlayerLeft
from greed.rules.names import check_recognisable
from greed.rules.state import Game
from greed.storage.codec import decode_entry
from greed.storage.records import Secrets
from greed.storage.store import Stored


class Seated(NamedTuple):
    game: Game
    tokens: dict[int, str]
    invite: str | None = None


class GameCommands:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    def create(
        self, setup: Create, seed: str | None = None, keyed: IdempotentRequest | None = None
    ) -> Seated:
        if seed is None:
            dice = SecretDice(secrets.token_bytes(SECRET_BYTES))
        else:
            dice, setup = SecretDice.from_seed(seed), replace(setup, seeded=True)
        mint = CredentialIssuer(keyed)
        decision = create(mint.game_id(), setup, dice, self._referee.clock())
        names = [player.name for player in setup.players]
        for seat, name in enumerate(names):
            if name:
                check_recognisable(name, names[:seat], f"players.{seat}.name")
        seated = _first_seats(decision.game, mint)
        hidden = Secrets(
            dice.reveal(),
            seated.invite and hashed(seated.invite),
            {seat: hashed(token) for seat, token in seated.tokens.items()},
        )
        request = keyed.name("create") if keyed else ""
        if self._referee.commit(None, Change(decision, hidden, mint.salt), keyed, request):
            return seated

        stored = self._referee.store.load(decision.game.id, request)
        if not (keyed and stored.record):
            raise KeyReused("This Idempotency-Key created a game over a day ago. Send a fresh one.")
        first = self._referee.repeat(stored, keyed, stored.record)
        return _first_seats(first.game, CredentialIssuer(keyed, first.salt))

    def join(
        self,
        game_id: str,
        join: Join,
        invite: str | None = None,
        keyed: IdempotentRequest | None = None,
    ) -> Seated:
        mint = CredentialIssuer(keyed)

        def plan(stored: Stored, now: int) -> Change:
            # A game without an invite never had an open seat, and the rules will say so.
            if stored.secrets.invite and not stored.game.public:
                check_invite(invite, stored.secrets)
            decision = decide(stored.game, join, dice_of(stored), now)
            check_recognisable(join.name, (player.name for player in stored.game.players), "name")
            seat = _seat_taken(decision.entries[0].event)
            tokens = {**stored.secrets.tokens, seat: hashed(mint.token(seat))}
            return Change(decision, replace(stored.secrets, tokens=tokens), mint.salt)

        game, lines, salt = self._referee.carry_out(game_id, keyed, "join", plan)
        seat = _seat_taken(decode_entry(lines[0]).event)
        return Seated(game, {seat: (CredentialIssuer(keyed, salt) if keyed else mint).token(seat)})

    def move(
        self,
        game_id: str,
        token: str,
        command_for: Callable[[int], Command],
        expected_version: int | None = None,
        keyed: IdempotentRequest | None = None,
    ) -> Outcome:
        token_hash = hashed(token)

        def plan(stored: Stored, now: int) -> Change:
            seat = seat_of(token_hash, stored.secrets)
            if expected_version is not None and expected_version != stored.game.version:
                raise StaleVersion(expected_version, stored.game.version)
            decision = decide(stored.game, command_for(seat), dice_of(stored), now)
            if not isinstance(decision.entries[0].event, PlayerLeft):
                return Change(decision)
            tokens = {other: kept for other, kept in stored.secrets.tokens.items() if other != seat}
            return Change(decision, replace(stored.secrets, tokens=tokens))

        # Scoped by token, so that a seat's next holder starts afresh, and whoever has left it can
        # still repeat the request that voided their token.
        return self._referee.carry_out(game_id, keyed, token_hash, plan)


def _first_seats(game: Game, mint: CredentialIssuer) -> Seated:
    tokens = {p.seat: mint.token(p.seat) for p in game.players if p.kind == "human"}
    return Seated(game, tokens, mint.invite() if game.status == "waiting" else None)


def _seat_taken(event: object) -> int:
    assert isinstance(event, PlayerJoined)
    return event.seat
