"""Short, plain stand-ins for users' text in the members of an index."""

import base64
import hashlib

import msgspec


def digest(*parts: object) -> str:
    raw = hashlib.blake2b(msgspec.json.encode(parts), digest_size=12).digest()
    return base64.urlsafe_b64encode(raw).decode()


def member_key(ref: str | None) -> str:
    """Names one member's part of an account's index; with no `ref`, the part that has everyone."""
    return "" if ref is None else digest(ref)
