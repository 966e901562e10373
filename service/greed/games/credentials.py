"""Seat tokens, invites and the dice secret. Of a token or an invite, only the hash is stored."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field

from greed.eventstore.idempotency import IdempotentRequest
from greed.games.refusals import InviteInvalid, NotYourSeat, TokenInvalid
from greed.rules.dice import SecretDice
from greed.rules.refusals import InvalidRequest
from greed.rules.state import Game


@dataclass(frozen=True, slots=True, repr=False)
class GameSecrets:
    """The dice secret in hex, and the SHA-256 of the invite and of each seat's token.

    In a rematch, `earlier_tokens` has the hash of each seat's token in the last game.
    """

    dice: str
    invite: str | None
    tokens: dict[int, str]
    earlier_tokens: dict[int, str] = field(default_factory=dict)

    def secret_dice(self) -> SecretDice:
        return SecretDice(bytes.fromhex(self.dice))


class CredentialIssuer:
    """Derives credentials from a request's key, so that a repeat can be given them again.

    The salt expires with the request's record, and after that the key yields nothing.
    """

    def __init__(self, request: IdempotentRequest | None, salt: str | None = None) -> None:
        self._request = request or IdempotentRequest(secrets.token_hex(), "", {})
        self.salt = salt or secrets.token_urlsafe(12)

    def as_first_time(self, salt: str) -> "CredentialIssuer":
        """The issuer whose credentials were stored: an earlier one, if the request is a repeat."""
        return CredentialIssuer(self._request, salt)

    def stream_id(self, aggregate: str) -> str:
        """The same for the same key, which is how a repeated create finds what it made."""
        return self._request.digest(aggregate)[:16].hex()

    def token(self, seat: int) -> str:
        return "seat_" + self.secret(f"token:{seat}", 24)

    def invite(self) -> str:
        return "invite_" + self.secret("invite", 18)

    def secret(self, purpose: str, size: int) -> str:
        return self._request.derive(f"{purpose}:{self.salt}", size)


@dataclass(frozen=True, slots=True, repr=False)
class Caller:
    """An account whose key has been checked, or else the hash of a token, which only a game can.

    `seat` is the one that they say is theirs.
    """

    account: str | None = None
    token_hash: str = ""
    seat: int | None = None

    @property
    def scope(self) -> str:
        """Whose an idempotency key is.

        By token, a seat's next holder starts afresh, and whoever has left it can still repeat the
        request that voided their token. By account and seat, a retry outlasts a new key.
        """
        return f"{self.account}:{self.seat}" if self.account else self.token_hash

    def seat_in(self, game: Game, kept: GameSecrets) -> int:
        if self.account:
            seats = [player.seat for player in game.seats_of(self.account)]
        else:
            seats = [seat_of(self.token_hash, kept.tokens)]
        if self.seat is None and len(seats) > 1:
            raise InvalidRequest("Required, since this key holds several seats here.", field="seat")
        if not seats:
            raise NotYourSeat("This account holds no seat in this game.")
        if self.seat is not None and self.seat not in seats:
            raise NotYourSeat(
                f"Seat {self.seat} is not yours. You hold: {', '.join(map(str, seats))}."
            )
        return seats[0] if self.seat is None else self.seat

    def check_may_cancel(self, game: Game, kept: GameSecrets) -> None:
        asked = {player.seat: player.reservation for player in game.players if player.reservation}
        if self.account:
            allowed = self.account in (game.host, *(whom.account for whom in asked.values()))
        else:
            earlier = {seat: old for seat, old in kept.earlier_tokens.items() if seat in asked}
            allowed = not game.players[seat_of(self.token_hash, kept.tokens | earlier)].joined
        if not allowed and game.status != "waiting":
            # The rules tell anyone at the table that it is too late.
            allowed = not self.account or bool(game.seats_of(self.account))
        if not allowed:
            raise NotYourSeat(
                "Only whoever created the game, or is asked to it, may cancel it. To leave, resign."
            )


def hashed(credential: str) -> str:
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()


def seat_of(token_hash: str, hashes: dict[int, str]) -> int:
    for seat, known in hashes.items():
        if hmac.compare_digest(known, token_hash):
            return seat
    raise TokenInvalid(
        "This token belongs to no seat in this game. Send the one that you were given on creating "
        "or joining it."
    )


def check_invite(invite: str | None, kept: GameSecrets) -> None:
    if not (invite and kept.invite and hmac.compare_digest(hashed(invite), kept.invite)):
        raise InviteInvalid("This game is private. Send the `invite` that its creator was given.")
