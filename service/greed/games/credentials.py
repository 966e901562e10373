"""Tokens, invites and idempotency keys. Only their hashes are stored."""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from greed.games.refusals import InviteInvalid, KeyReused, TokenInvalid
from greed.storage.records import RequestRecord, Secrets


class IdempotentRequest(NamedTuple):
    """A request that may come again: its Idempotency-Key and what it asks for."""

    key: str
    action: str
    body: Mapping[str, object]

    def name(self, scope: str) -> str:
        return _text(_mac(self.key, f"request:{scope}")[:12])

    def fingerprint(self) -> str:
        asked = msgspec.json.encode([self.action, self.body], order="sorted")
        return _text(_mac(self.key, asked.decode())[:9])

    def check_same(self, record: RequestRecord) -> None:
        if record.fingerprint != self.fingerprint():
            raise KeyReused(
                "This Idempotency-Key was used for another request. Send a fresh key with each "
                "new request."
            )


class CredentialIssuer:
    """Derives credentials from a request's key, so that a repeat can be given them again.

    The salt expires with the request's record, and after that the key yields nothing.
    """

    def __init__(self, keyed: IdempotentRequest | None, salt: str | None = None) -> None:
        self._key = keyed.key if keyed else secrets.token_hex()
        self.salt = salt or secrets.token_urlsafe(12)

    def game_id(self) -> str:
        """The same for the same key, which is how a repeated create finds its game."""
        return _mac(self._key, "game")[:16].hex()

    def token(self, seat: int) -> str:
        return "seat_" + _text(_mac(self._key, f"token:{seat}:{self.salt}")[:24])

    def invite(self) -> str:
        return "invite_" + _text(_mac(self._key, f"invite:{self.salt}")[:18])


def hashed(credential: str) -> str:
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()


def seat_of(token_hash: str, kept: Secrets) -> int:
    for seat, known in kept.tokens.items():
        if hmac.compare_digest(known, token_hash):
            return seat
    raise TokenInvalid(
        "This token belongs to no seat in this game. Send the one that you were given on creating "
        "or joining it."
    )


def check_invite(invite: str | None, kept: Secrets) -> None:
    if not (invite and kept.invite and hmac.compare_digest(hashed(invite), kept.invite)):
        raise InviteInvalid("This game is private. Send the `invite` that its creator was given.")


def _mac(key: str, message: str) -> bytes:
    return hmac.digest(key.encode(), message.encode(), "sha256")


def _text(digest: bytes) -> str:
    return base64.urlsafe_b64encode(digest).decode()
