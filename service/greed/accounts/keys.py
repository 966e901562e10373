"""The names of an account's Redis keys, and the hashes that stand for users' text inside them."""

import base64
import hashlib
from typing import NamedTuple

import msgspec

from greed.eventstore.keys import stream_key

WEBHOOKS_DUE = "webhooks_due"  # One sorted set in each partition, for all its accounts.
# The keys in which releases 1.1 and 1.2 kept standings, with their types in Redis.
# results/opening_balance.py migrates them.
OLD_STANDINGS = {
    "rows": b"hash",
    "ranks": b"zset",
    "names": b"hash",
    "counted": b"set",
    "changes": b"zset",
    "change_count": b"string",
    "expired_until": b"string",
}


class AccountKeys(NamedTuple):
    """An account's keys in Redis. Each ends in its field's name, so renaming one loses its data.

    Attributes:
        tombstone: This exists once the account has been deleted.
        games: The sorted set that lists the account's games.
        game_marks: For each listed game, which of its states was listed, and under which members.
        notice_marks: The hash of each notice, by which one that is added twice is recognised.
        notice_count: The number of the latest notice.
        standings: The hash that holds the rows of the standings.
        places: The sorted set that holds those rows' ranks.
    """

    log: str
    tombstone: str
    games: str
    game_marks: str
    notices: str
    notice_marks: str
    notice_count: str
    standings: str
    places: str
    webhook: str

    def for_script(self, *keys: str) -> tuple[str, ...]:
        """Return these keys after the two that stop_if_account_is_gone.lua reads."""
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
    """Return the part of an index's entries that stands for one `ref`, or "" for everyone."""
    return "" if ref is None else digest(ref)
