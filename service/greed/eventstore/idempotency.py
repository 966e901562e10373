"""Requests that may come again. Only hashes of a key and of its request are stored."""

import base64
import hmac
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

RECORD_MS = 24 * 3_600_000


class RequestRecord(msgspec.Struct, frozen=True, array_like=True):
    """Enough to give a request's first reply again: the rest is in the log."""

    fingerprint: str
    first: int
    last: int
    salt: str = ""


class IdempotentRequest(NamedTuple):
    """An idempotency key, and what it asks for. The same key in another `scope` is another key."""

    key: str
    action: str
    body: Mapping[str, object]
    scope: str = ""

    def name(self) -> str:
        return self.derive(f"request:{self.scope}", 12)

    def fingerprint(self) -> str:
        return self.derive(
            msgspec.json.encode([self.action, self.body], order="sorted").decode(), 9
        )

    def derive(self, purpose: str, size: int) -> str:
        """`size` bytes as text, which only a holder of the key can work out."""
        return base64.urlsafe_b64encode(self.digest(purpose)[:size]).decode()

    def digest(self, purpose: str) -> bytes:
        return hmac.digest(self.key.encode(), purpose.encode(), "sha256")


def scoped(request: IdempotentRequest | None, scope: str) -> IdempotentRequest | None:
    return request and request._replace(scope=scope)


def by_caller(request: IdempotentRequest | None, caller: str | None) -> IdempotentRequest | None:
    """Anyone else's repeat of it is then another request."""
    if request is None or caller is None:
        return request
    return request._replace(action=f"{request.action} by {caller}")


decode_record = msgspec.json.Decoder(RequestRecord).decode
