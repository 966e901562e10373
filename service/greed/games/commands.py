"""A game's commands. Each checks credentials, and leaves the rest to the rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from greed.ai.levels import next_command
from greed.eventstore.aggregate import Change
from greed.games.aggregate import GameChange, GameCommand, GameStream
from greed.games.credentials import CredentialIssuer, GameSecrets, check_invite, hashed, seat_of
from greed.games.refusals import IdempotencyKeyReused, StaleVersion
from greed.rules.commands import Command, Create, Join
from greed.rules.decide import create, decide
from greed.rules.dice import SecretDice
from greed.rules.events import Entry, PlayerJoined, PlayerLeft
from greed.rules.names import check_recognisable
from greed.rules.refusals import at_version
from greed.rules.state import Game


@dataclass(frozen=True)
class CreateGame(GameCommand):
    setup: Create
    dice: SecretDice
    issuer: CredentialIssuer

    def create(self, now: int) -> GameChange:
        game, entries = create(self.issuer.game_id(), self.setup, self.dice, now)
        names = [player.name for player in self.setup.players]
        for seat, name in enumerate(names):
            if name:
                check_recognisable(name, names[:seat], f"players.{seat}.name")
        tokens, invite = first_credentials(game, self.issuer)
        hashes = {seat: hashed(token) for seat, token in tokens.items()}
        secrets = GameSecrets(self.dice.reveal(), invite and hashed(invite), hashes)
        return Change(game, entries, secrets, self.issuer.salt)

    def decide(self, stream: GameStream, now: int) -> GameChange:
        raise IdempotencyKeyReused(
            "This Idempotency-Key created a game over a day ago. Send a fresh one."
        )


@dataclass(frozen=True)
class JoinGame(GameCommand):
    join: Join
    invite: str | None
    issuer: CredentialIssuer

    def decide(self, stream: GameStream, now: int) -> GameChange:
        before, secrets = stream.state, stream.secrets
        with at_version(stream.version):
            # A game without an invite never had an open seat, and the rules will say so.
            if secrets.invite and not before.public:
                check_invite(self.invite, secrets)
            game, entries = decide(before, self.join, secrets.secret_dice(), now)
            check_recognisable(self.join.name, (player.name for player in before.players), "name")
        seat = seat_taken(entries[0])
        tokens = {**secrets.tokens, seat: hashed(self.issuer.token(seat))}
        return Change(game, entries, replace(secrets, tokens=tokens), self.issuer.salt)


@dataclass(frozen=True)
class MakeMove(GameCommand):
    token_hash: str
    command_for: Callable[[int], Command]
    expected_version: int | None

    def decide(self, stream: GameStream, now: int) -> GameChange:
        secrets = stream.secrets
        with at_version(stream.version):
            seat = seat_of(self.token_hash, secrets)
            expected = self.expected_version
            if expected is not None and not stream.state.stands_as_at(expected):
                raise StaleVersion(expected, stream.version)
            game, entries = decide(stream.state, self.command_for(seat), secrets.secret_dice(), now)
        if not isinstance(entries[0].event, PlayerLeft):
            return Change(game, entries)
        tokens = {other: kept for other, kept in secrets.tokens.items() if other != seat}
        return Change(game, entries, replace(secrets, tokens=tokens))


@dataclass(frozen=True)
class PlayAiTurn(GameCommand):
    """Decided step by step, but appended once: one wait for the disk, and never half a turn."""

    number: int | None

    def decide(self, stream: GameStream, now: int) -> GameChange | None:
        game, dice = stream.state, stream.secrets.secret_dice()
        entries: list[Entry] = []
        while game.ai_on_turn() and game.turn and game.turn.number == self.number:
            game, step = decide(game, next_command(game), dice, now)
            entries += step
        return Change(game, entries) if entries else None


def first_credentials(game: Game, issuer: CredentialIssuer) -> tuple[dict[int, str], str | None]:
    """A new game's seat tokens, and its invite."""
    tokens = {p.seat: issuer.token(p.seat) for p in game.players if p.kind == "human"}
    return tokens, issuer.invite() if game.status == "waiting" else None


def seat_taken(entry: Entry) -> int:
    assert isinstance(entry.event, PlayerJoined)
    return entry.event.seat
