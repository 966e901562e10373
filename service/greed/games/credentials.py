"""Seat tokens, invites and the dice secret. Of a token or an invite, only the hash is stored."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from greed.eventstore.idempotency import IdempotentRequest
from greed.games.refusals import InviteInvalid, TokenInvalid
from greed.rules.dice import SecretDice


@dataclass(frozen=True, slots=True, repr=False)
class GameSecrets:
    """The dice secret in hex, and the SHA-256 of the invite and of each seat's token."""

    dice: str
    invite: str | None
    tokens: dict[int, str]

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

    def game_id(self) -> str:
        """The same for the same key, which is how a repeated create finds its game."""
        return self._request.digest("game")[:16].hex()

    def token(self, seat: int) -> str:
        return "seat_" + self._request.derive(f"token:{seat}:{self.salt}", 24)

    def invite(self) -> str:
        return "invite_" + self._request.derive(f"invite:{self.salt}", 18)


def hashed(credential: str) -> str:
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()


def seat_of(token_hash: str, kept: GameSecrets) -> int:
    for seat, known in kept.tokens.items():
        if hmac.compare_digest(known, token_hash):
            return seat
    raise TokenInvalid(
        "This token belongs to no seat in this game. Send the one that you were given on creating "
        "or joining it."
    )


def check_invite(invite: str | None, kept: GameSecrets) -> None:
    if not (invite and kept.invite and hmac.compare_digest(hashed(invite), kept.invite)):
        raise InviteInvalid("This game is private. Send the `invite` that its creator was given.")
