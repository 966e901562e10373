"""Copying an account's notices and results for a backup, since they cannot be rebuilt.

Both are read and written in pages, so that a large account does not block Redis.
"""

from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

import msgspec

from greed.accounts.keys import AccountKeys, account_keys
from greed.accounts.notices import KEEP_MS, NUMBER_DIGITS, CursorExpired, Notice, read_notices
from greed.accounts.results.events import Event
from greed.accounts.results.service import Results
from greed.redis_link.link import RedisCommand, RedisLink

PAGE = 1000

_TYPES = {"notices": b"zset", "notice_count": b"string"}


class History(NamedTuple):
    """An account's notices and results. The last of `notices` has the number `last_notice`."""

    last_notice: int
    notices: list[Notice]
    results: list[Event]


def read_history(results: Results, account_id: str) -> History:
    """Read the history while play goes on. Raise ValueError if the notices are damaged."""
    link, keys = results.store.link, account_keys(account_id)
    types = link.gather([("TYPE", getattr(keys, name)) for name in _TYPES])
    if any(it not in (wanted, b"none") for it, wanted in zip(types, _TYPES.values(), strict=True)):
        raise ValueError("its notices are damaged")
    return History(*_read_notices(link, account_id), results.history(account_id))


def write_history(results: Results, account_id: str, history: History) -> None:
    """Write the history of an account that has no log yet, in place of any that it has."""
    commands = _commands_to_write(account_keys(account_id), history)
    while page := list(islice(commands, PAGE)):
        results.store.link.gather(page)
    results.restore(account_id, history.results)


def _read_notices(link: RedisLink, account_id: str) -> tuple[int, list[Notice]]:
    notices: list[Notice] = []
    after = None
    while True:
        try:
            page = read_notices(link, account_id, after, PAGE)
        except CursorExpired:  # Every notice that was read so far has expired meanwhile.
            notices, after = [], None
            continue
        notices += page.notices
        after = page.after + len(page.notices)
        if len(page.notices) < PAGE:
            return after, notices


def _commands_to_write(keys: AccountKeys, history: History) -> Iterator[RedisCommand]:
    last, notices = history.last_notice, history.notices
    yield from (("UNLINK", key) for key in keys if key not in (keys.log, keys.tombstone))
    if last:
        yield "SET", keys.notice_count, last
    scores = accumulate((notice.at for notice in notices), max)
    first = last - len(notices) + 1
    for number, (notice, score) in enumerate(zip(notices, scores, strict=True), first):
        member = b"%0*d%b" % (NUMBER_DIGITS, number, msgspec.json.encode(notice))
        yield "ZADD", keys.notices, score, member
        yield "ZADD", keys.notice_marks, score, notice.mark()
    yield "PEXPIRE", keys.notices, KEEP_MS
    yield "PEXPIRE", keys.notice_marks, KEEP_MS
