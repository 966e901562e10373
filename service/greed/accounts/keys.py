"""The names of the Redis keys that are kept beside an account, and of their members."""

import base64
import hashlib
from typing import NamedTuple

import msgspec

from greed.eventstore.keys import stream_key

WEBHOOKS_DUE = "webhooks_due"  # One sorted set in each partition, for all its accounts.


class AccountKeys(NamedTuple):
    log: str
    tombstone: str
    games: str
    game_marks: str
    notices: str
    notice_marks: str
    notice_count: str
    rows: str
    ranks: str
    names: str
    counted: str  # A set of counted games that release 1.1 wrote. Nothing is added to it.
    changes: str
    change_count: str
    expired_until: str
    webhook: str

    def for_script(self, *keys: str) -> tuple[str, ...]:
        """Return the keys for a script that starts with if_open.lua, which reads the first two."""
        return self.log, self.tombstone, *keys


def account_keys(account_id: str) -> AccountKeys:
    return AccountKeys._make(
        stream_key("account", account_id, part) for part in AccountKeys._fields
    )


def digest(*parts: object) -> str:
    """Return a short hash of the parts, so that users' text never goes into an index."""
    raw = hashlib.blake2b(msgspec.json.encode(parts), digest_size=12).digest()
    return base64.urlsafe_b64encode(raw).decode()


def member_key(ref: str | None) -> str:
    """Name one member's section of an index or, with no `ref`, the section that has everyone."""
    return "" if ref is None else digest(ref)
