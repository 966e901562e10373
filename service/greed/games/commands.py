"""A game's commands. Each checks the caller's credentials, and leaves the rest to the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from greed.ai.levels import next_action
from greed.auth import CredentialIssuer, IdempotencyKeyReused, hashed, matches
from greed.eventstore import IdempotentRequest
from greed.games.aggregate import GAME, GameCommand, GameStream
from greed.games.credentials import Caller, GameSecrets, first_credentials, seat_token
from greed.games.refusals import InviteInvalid, PreconditionFailed, StaleVersion
from greed.games.rematches import RematchLink
from greed.games.views import etag_of, game_view
from greed.rules.actions import (
    Action,
    Cancel,
    Correct,
    Create,
    Join,
    Move,
    Play,
    Undo,
)
from greed.rules.corrections import TurnHistory
from greed.rules.decide import create, decide
from greed.rules.dice import SecretDice
from greed.rules.events import Entry, PlayerJoined, PlayerLeft
from greed.rules.log_size import check_room_for
from greed.rules.names import check_recognisable
from greed.rules.refusals import at_version
from greed.rules.rematch import next_seat, rematch
from greed.rules.seating import occupant, reserved_seat
from greed.rules.state import Game


class ClockRanOut(Exception):
    """The game's clock must be run before this command can be decided."""


class MoveRequest(NamedTuple):
    """What comes with every move: who sent it, the state that they saw, and its idempotency key.

    `etags` come from the If-Match header, and are `None` if any state will do.
    """

    game_id: str
    caller: Caller
    expected_version: int | None = None
    etags: frozenset[str] | None = None
    idempotent: IdempotentRequest | None = None

    def check_unchanged(self, game: Game) -> None:
        """Refuse unless the game has the version, and one of the ETags, that the caller expects."""
        if self.etags is not None and etag_of(game_view(game)) not in self.etags:
            raise PreconditionFailed(
                "If-Match is not the game's current ETag. Fetch the game again before you retry."
            )
        if self.expected_version is not None and not game.unchanged_since(self.expected_version):
            raise StaleVersion(self.expected_version, game.version)


@dataclass(frozen=True)
class MakeMove(GameCommand):
    """Plays a person's move."""

    request: MoveRequest
    move: Move

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        with at_version(stream.version):
            seat = self.request.caller.seat_in(stream.state, stream.secrets)
            self.request.check_unchanged(stream.state)
            return _apply_rules(stream, Play(seat, self.move), now)

    def new_secrets(self, stream: GameStream | None, events: Sequence[Entry]) -> GameSecrets | None:
        """Cancel the token of a player who leaves before the start."""
        if stream and isinstance(left := events[0].event, PlayerLeft):
            return stream.secrets.without_token(left.seat)
        return None


@dataclass(frozen=True)
class UndoStep(GameCommand):
    """Takes back the latest step. `game_at` reads a game as it was at a version."""

    request: MoveRequest
    game_at: Callable[[str, int], Game]

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        with at_version(stream.version):
            seat = self.request.caller.any_seat_in(stream.state, stream.secrets)
            self.request.check_unchanged(stream.state)
            back_to = stream.state.undo_version()
            earlier = self.game_at(stream.id, back_to) if back_to else None
            return _apply_rules(stream, Play(seat, Undo(earlier)), now)


@dataclass(frozen=True)
class CorrectTurn(GameCommand):
    """Gives new points to turn `number`. `log_up_to` reads a game's log up to a version."""

    request: MoveRequest
    number: int
    points: int
    log_up_to: Callable[[str, int], list[Entry]]

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        with at_version(stream.version):
            seat = self.request.caller.any_seat_in(stream.state, stream.secrets)
            self.request.check_unchanged(stream.state)
            played = TurnHistory(self.log_up_to(stream.id, stream.version)).turn(self.number)
            return _apply_rules(stream, Play(seat, Correct(self.number, self.points, played)), now)


@dataclass(frozen=True)
class PlayAiTurn(GameCommand):
    """Plays turn `number` whole, if it is still to be played, so that it takes only one append."""

    number: int

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        game, dice = stream.state, stream.secrets.secret_dice()
        entries: list[Entry] = []
        while game.ai_on_turn() and game.turn and game.turn.number == self.number:
            game, step = decide(game, next_action(game), dice, now)
            entries += step
        return entries


@dataclass(frozen=True)
class CreateGame(GameCommand):
    setup: Create
    dice: SecretDice
    issuer: CredentialIssuer

    def create(self, now: int) -> list[Entry]:
        entries = create(self.issuer.stream_id("game"), self.setup, self.dice, now).entries
        names = [occupant(player).name for player in self.setup.players]
        for seat, name in enumerate(names):
            if name:
                check_recognisable(name, names[:seat], f"players.{seat}.name")
        return entries

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        raise IdempotencyKeyReused(
            "This Idempotency-Key created a game over a day ago. Send a fresh one."
        )

    def new_secrets(self, stream: GameStream | None, events: Sequence[Entry]) -> GameSecrets:
        tokens, invite = first_credentials(GAME.fold(events), self.issuer)
        hashes = {seat: hashed(token) for seat, token in tokens.items()}
        return GameSecrets(self.dice.reveal(), invite and hashed(invite), hashes)


@dataclass(frozen=True)
class JoinGame(GameCommand):
    join: Join
    invite: str | None
    issuer: CredentialIssuer

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        game, invite_hash = stream.state, stream.secrets.invite
        with at_version(stream.version):
            # A game with no invite has no seat that is open to strangers, as the rules will say.
            needs_invite = invite_hash and not (game.public or _was_challenged(game, self.join))
            if needs_invite and not matches(self.invite, invite_hash):
                raise InviteInvalid(
                    "This game is private. Send the `invite` that its creator was given."
                )
            return _take_seat(stream, _under_challenged_name(game, self.join), now)

    def new_secrets(self, stream: GameStream | None, events: Sequence[Entry]) -> GameSecrets:
        assert stream
        seat = seat_taken(events[0])
        return stream.secrets.with_token(seat, seat_token(self.issuer, seat))


@dataclass(frozen=True)
class JoinRematch(GameCommand):
    """Seats one player of the `previous` game in its rematch, which the first to ask creates."""

    previous: GameStream
    previous_seat: int
    link: RematchLink
    dice: SecretDice
    issuer: CredentialIssuer

    @property
    def seat(self) -> int:
        return next_seat(self.previous.state, self.previous_seat)

    def create(self, now: int) -> list[Entry]:
        setup = rematch(self.previous.state, self.previous_seat, self.link.host)
        return create(self.link.game_id, setup, self.dice, now).entries

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        if stream.state.players[self.seat].kind != "open":
            return []
        was = self.previous.state.players[self.previous_seat]
        with at_version(stream.version):
            return _take_seat(stream, Join(was.name or "", was.ref, was.account, self.seat), now)

    def new_secrets(self, stream: GameStream | None, events: Sequence[Entry]) -> GameSecrets:
        game, tokens = self.previous.state, self.previous.secrets.tokens
        earlier = {next_seat(game, seat): token for seat, token in tokens.items()}
        secrets = stream.secrets if stream else GameSecrets(self.dice.reveal(), None, {}, earlier)
        return secrets.with_token(self.seat, seat_token(self.issuer, self.seat))


@dataclass(frozen=True)
class CancelGame(GameCommand):
    request: MoveRequest

    def decide(self, stream: GameStream, now: int) -> list[Entry]:
        with at_version(stream.version):
            self.request.caller.check_may_cancel(stream.state, stream.secrets)
            self.request.check_unchanged(stream.state)
            return _apply_rules(stream, Cancel(self._declining_seat(stream.state)), now)

    def _declining_seat(self, game: Game) -> int | None:
        """Return the caller's reserved seat if they are declining, or `None` if cancelling.

        A host can challenge its own `ref`, but it is always taken to be cancelling.
        """
        for seat, challenged in game.named_challenges().items():
            if challenged.account == self.request.caller.account != game.host:
                return seat
        return None


def seat_taken(entry: Entry) -> int:
    assert isinstance(entry.event, PlayerJoined)
    return entry.event.seat


def _apply_rules(stream: GameStream, action: Action, now: int) -> list[Entry]:
    if stream.state.is_overdue(now):
        raise ClockRanOut
    entries = decide(stream.state, action, stream.secrets.secret_dice(), now).entries
    if isinstance(action, Play):
        check_room_for(stream.state, action.move)
    return entries


def _take_seat(stream: GameStream, join: Join, now: int) -> list[Entry]:
    entries = _apply_rules(stream, join, now)
    seat, players = seat_taken(entries[0]), stream.state.players
    # The name that a rematch reserves was accepted once, perhaps under an older Unicode version.
    if join.name != occupant(players[seat]).name:
        others = (occupant(player).name for player in players if player.seat != seat)
        check_recognisable(join.name, others, "name")
    return entries


def _under_challenged_name(game: Game, join: Join) -> Join:
    """Replace the player's name with the one that their challenger gave them, if there is one."""
    for seat, challenged in game.named_challenges().items():
        if challenged.name and seat == reserved_seat(game, join):
            return replace(join, name=challenged.name)
    return join


def _was_challenged(game: Game, join: Join) -> bool:
    """Return whether a seat is reserved for the player, who then needs no invite.

    Once the game has started or ended, a past challenge counts too, so that the player is told
    that they are too late, and is not asked for an invite.
    """
    reservations = (player.reserved_for for player in game.players if player.reserved_for)
    asked = any(
        each.account and (each.account, each.ref) == (join.account, join.ref)
        for each in reservations
    )
    return reserved_seat(game, join) is not None or (asked and game.status != "waiting")
