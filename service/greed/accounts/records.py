"""Copying an account's notices and standings for a backup, since they cannot be rebuilt.

Both are read and written in pages, so that a large account does not block Redis.
"""

from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

import msgspec

from greed.accounts.boards import ranks_of
from greed.accounts.keys import AccountKeys, account_keys
from greed.accounts.notices import KEEP_MS, NUMBER_DIGITS, CursorExpired, Notice, read_notices
from greed.accounts.standings import decode_tally, rows_in_pages
from greed.accounts.tallies import Tally
from greed.redis_link.link import RedisCommand, RedisLink, Script

PAGE = 1000

_READ_CHANGES = Script(__package__, "read_changes")
_TYPES = {
    "notices": b"zset",
    "notice_count": b"string",
    "rows": b"hash",
    "ranks": b"zset",
    "counted": b"set",
    "changes": b"zset",
    "expired_until": b"string",
}


class Records(NamedTuple):
    """An account's notices and standings.

    The last of `notices` has the number `last_notice`. The `rows` are the sum of the `counted`
    games, and of games that retention has removed, which all finished by `expired_until`.
    """

    last_notice: int
    notices: list[Notice]
    rows: dict[str, Tally]
    counted: list[str]
    expired_until: int


def read_records(link: RedisLink, account_id: str) -> Records:
    """Read the records while play goes on. Raise ValueError if they are damaged."""
    keys = account_keys(account_id)
    types = link.gather([("TYPE", getattr(keys, name)) for name in _TYPES])
    if any(it not in (wanted, b"none") for it, wanted in zip(types, _TYPES.values(), strict=True)):
        raise ValueError("its notices or its standings are damaged")
    last_notice, notices = _read_notices(link, account_id)
    rows, counted = _read_standings(link, keys)
    with link as redis:
        return Records(last_notice, notices, rows, counted, int(redis.get(keys.expired_until) or 0))


def write_records(link: RedisLink, account_id: str, records: Records) -> None:
    """Write the records of an account that has no log yet, in place of any that it has."""
    commands = _commands_to_write(account_keys(account_id), records)
    while page := list(islice(commands, PAGE)):
        link.gather(page)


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


def _read_standings(link: RedisLink, keys: AccountKeys) -> tuple[dict[str, Tally], list[str]]:
    """Return the rows and the counted games as they were at the moment of the last read.

    Whatever is written while this runs moves to the end of `changes`, and so is read again.
    """
    rows = {row: tally for page in rows_in_pages(link, keys) for row, tally in page.items()}
    after = 0
    with link as redis:
        counted = {game_id.decode() for game_id in redis.smembers(keys.counted)}
    while True:
        page = link.run(_READ_CHANGES, (keys.changes, keys.rows), after, PAGE)
        rows.update({row.decode(): decode_tally(tally) for _, row, tally in page if tally})
        counted.update(game_id.decode() for _, game_id, tally in page if not tally)
        if len(page) < PAGE:
            return dict(sorted(rows.items())), sorted(counted)
        after = page[-1][0]


def _commands_to_write(keys: AccountKeys, records: Records) -> Iterator[RedisCommand]:
    last, notices, rows, counted, expired_until = records
    yield from (("UNLINK", key) for key in keys if key not in (keys.log, keys.tombstone))
    numbers = {
        keys.notice_count: last,
        keys.change_count: len(counted),
        keys.expired_until: expired_until,
    }
    yield from (("SET", key, number) for key, number in numbers.items() if number)
    scores = accumulate((notice.at for notice in notices), max)
    first = last - len(notices) + 1
    for number, (notice, score) in enumerate(zip(notices, scores, strict=True), first):
        member = b"%0*d%b" % (NUMBER_DIGITS, number, msgspec.json.encode(notice))
        yield "ZADD", keys.notices, score, member
        yield "ZADD", keys.notice_marks, score, notice.mark()
    yield "PEXPIRE", keys.notices, KEEP_MS
    yield "PEXPIRE", keys.notice_marks, KEEP_MS
    for row, tally in rows.items():
        yield "HSET", keys.rows, row, msgspec.json.encode(tally)
        yield from (("ZADD", keys.ranks, 0, rank) for rank in ranks_of(row, tally))
    for number, game_id in enumerate(counted, 1):
        yield "ZADD", keys.changes, number, game_id
