"""A game's commands. Each checks credentials, and leaves the rest to the rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from secrets import token_bytes

from greed.ai.levels import next_command
from greed.eventstore.aggregate import Change
from greed.games.aggregate import GameChange, GameCommand, GameStream
from greed.games.credentials import Caller, CredentialIssuer, GameSecrets, check_invite, hashed
from greed.games.refusals import IdempotencyKeyReused, StaleVersion
from greed.games.rematches import RematchLink
from greed.rules.commands import Cancel, Command, Create, Join
from greed.rules.decide import create, decide
from greed.rules.dice import SECRET_BYTES, SecretDice
from greed.rules.events import Entry, PlayerJoined, PlayerLeft
from greed.rules.names import check_recognisable
from greed.rules.refusals import at_version
from greed.rules.rematch import next_seat, rematch
from greed.rules.seating import reserved_seat, sitter
from greed.rules.state import Game


@dataclass(frozen=True)
class CreateGame(GameCommand):
    setup: Create
    dice: SecretDice
    issuer: CredentialIssuer
    admit: Callable[[Create], None]

    def create(self, now: int) -> GameChange:
        game, entries = create(self.issuer.stream_id("game"), self.setup, self.dice, now)
        names = [player.name for player in self.setup.players]
        for seat, name in enumerate(names):
            if name:
                check_recognisable(name, names[:seat], f"players.{seat}.name")
        self.admit(self.setup)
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
        game, secrets = stream.state, stream.secrets
        with at_version(stream.version):
            # A game without an invite has no seat that is open to anyone: the rules will say so.
            if secrets.invite and not (game.public or _is_expected(game, self.join)):
                check_invite(self.invite, secrets)
            return _seat(stream, self.join, self.issuer, now)


@dataclass(frozen=True)
class JoinRematch(GameCommand):
    """Seats one player of the `last` game in the `next`, which the first to come creates."""

    last: GameStream
    seat: int
    account: str | None
    next: RematchLink
    issuer: CredentialIssuer

    def create(self, now: int) -> GameChange:
        last, dice = self.last.state, SecretDice(token_bytes(SECRET_BYTES))
        setup = rematch(last, self.seat, self.account, self.next.host)
        game, entries = create(self.next.game_id, setup, dice, now)
        seat = next_seat(last, self.seat)
        earlier = {next_seat(last, at): old for at, old in self.last.secrets.tokens.items()}
        secrets = GameSecrets(dice.reveal(), None, {seat: hashed(self.issuer.token(seat))}, earlier)
        return Change(game, entries, secrets, self.issuer.salt)

    def decide(self, stream: GameStream, now: int) -> GameChange | None:
        seat, was = next_seat(self.last.state, self.seat), self.last.state.players[self.seat]
        if stream.state.players[seat].kind != "open":
            return None
        with at_version(stream.version):
            return _seat(
                stream, Join(was.name or "", was.ref, self.account, seat), self.issuer, now
            )


@dataclass(frozen=True)
class CancelGame(GameCommand):
    caller: Caller
    expected_version: int | None

    def decide(self, stream: GameStream, now: int) -> GameChange:
        with at_version(stream.version):
            self.caller.check_may_cancel(stream.state, stream.secrets)
            _check_version(stream.state, self.expected_version)
            return Change(*decide(stream.state, Cancel(), stream.secrets.secret_dice(), now))


@dataclass(frozen=True)
class MakeMove(GameCommand):
    caller: Caller
    command_for: Callable[[int], Command]
    expected_version: int | None

    def decide(self, stream: GameStream, now: int) -> GameChange:
        secrets = stream.secrets
        with at_version(stream.version):
            seat = self.caller.seat_in(stream.state, secrets)
            _check_version(stream.state, self.expected_version)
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


def _is_expected(game: Game, join: Join) -> bool:
    """A challenged player needs no invite, even to be told that it is too late."""
    kept = (player.reserved_for for player in game.players if player.reserved_for)
    asked = any(
        whom.account and (whom.account, whom.ref) == (join.account, join.ref) for whom in kept
    )
    return reserved_seat(game, join) is not None or (asked and game.status != "waiting")


def _seat(stream: GameStream, join: Join, issuer: CredentialIssuer, now: int) -> GameChange:
    secrets = stream.secrets
    game, entries = decide(stream.state, join, secrets.secret_dice(), now)
    seat = seat_taken(entries[0])
    # The name that a rematch keeps for a seat was accepted once, perhaps by older tables.
    if join.name != sitter(stream.state.players[seat]).name:
        others = (sitter(player).name for player in game.players if player.seat != seat)
        check_recognisable(join.name, others, "name")
    tokens = {**secrets.tokens, seat: hashed(issuer.token(seat))}
    return Change(game, entries, replace(secrets, tokens=tokens), issuer.salt)


def _check_version(game: Game, expected: int | None) -> None:
    if expected is not None and not game.stands_as_at(expected):
        raise StaleVersion(expected, game.version)
