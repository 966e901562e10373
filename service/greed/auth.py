"""Issuing and checking credentials: seat tokens and invites for games, and keys for accounts.

Only the hash of a credential is stored.
"""

import hashlib
import hmac
import secrets

from greed.eventstore import IdempotentRequest
from greed.rules.refusals import Refusal


class TokenRequired(Refusal):
    code = "token_required"


class TokenInvalid(Refusal):
    code = "token_invalid"


class IdempotencyKeyReused(Refusal):
    code = "idempotency_key_reused"


class CredentialIssuer:
    """Derives credentials from a request's idempotency key and a random salt.

    A client whose reply was lost sends the request again, and must get the same credentials though
    they were never stored. The salt is stored with the request's record, for a day. After that the
    key yields nothing. A request without a key gets a random one.
    """

    def __init__(self, request: IdempotentRequest | None, salt: str | None = None) -> None:
        self._request = request or IdempotentRequest(secrets.token_hex(), "", {})
        self.salt = salt or secrets.token_urlsafe(12)

    def with_salt(self, salt: str) -> "CredentialIssuer":
        """Return the issuer for an outcome's salt, which for a repeat is the first request's."""
        return CredentialIssuer(self._request, salt or self.salt)

    def stream_id(self, aggregate: str) -> str:
        """Derive an id from the key alone, so that a repeated create finds what it made."""
        return self._request.digest(aggregate)[:16].hex()

    def derive(self, purpose: str, size: int) -> str:
        """Return a secret of `size` bytes, as text. Each purpose gives a different one."""
        return self._request.derive(f"{purpose}:{self.salt}", size)


def hashed(credential: str) -> str:
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()


def matches(credential: str | None, stored_hash: str | None) -> bool:
    return bool(credential and stored_hash and hmac.compare_digest(hashed(credential), stored_hash))
