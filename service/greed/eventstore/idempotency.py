"""Recognising a request that is sent again. Only hashes of its key and its body are stored."""

import base64
import hmac
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

RECORD_MS = 24 * 3_600_000


class RequestRecord(msgspec.Struct, frozen=True, array_like=True):
    """What is stored about a request that was handled: it appended versions `first` to `last`."""

    fingerprint: str
    first: int
    last: int
    salt: str = ""


class IdempotentRequest(NamedTuple):
    """An idempotency key, and the request that came with it.

    Keys in different scopes never collide. `salt` is stored with the request's record and comes
    back with every repeat, so that a repeat can derive the credentials that the first reply had.
    """

    key: str
    action: str
    body: Mapping[str, object]
    scope: str = ""
    salt: str = ""

    def record_name(self) -> str:
        return self.derive(f"request:{self.scope}", 12)

    def fingerprint(self) -> str:
        """Return a hash that tells this request from a different one with the same key."""
        return self.derive(
            msgspec.json.encode([self.action, self.body], order="sorted").decode(), 9
        )

    def derive(self, purpose: str, size: int) -> str:
        """Return `size` bytes, in base64, that only someone who has the key can work out."""
        return base64.urlsafe_b64encode(self.digest(purpose)[:size]).decode()

    def digest(self, purpose: str) -> bytes:
        return hmac.digest(self.key.encode(), purpose.encode(), "sha256")


def scoped(
    request: IdempotentRequest | None, scope: str, caller: str | None = None, salt: str = ""
) -> IdempotentRequest | None:
    """Put a request in a scope. With a `caller`, the same key from anyone else is refused."""
    if request is None:
        return None
    action = request.action if caller is None else f"{request.action} by {caller}"
    return IdempotentRequest(request.key, action, request.body, scope, salt)


decode_record = msgspec.json.Decoder(RequestRecord).decode
