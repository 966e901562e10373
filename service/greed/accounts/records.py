"""What is recorded with an account and cannot be rebuilt, whole: its notices and standings."""

from itertools import accumulate
from typing import NamedTuple

import msgspec

from greed.accounts.keys import account_keys
from greed.accounts.notices import KEEP_MS, NUMBER_DIGITS, Notice, decode_notice
from greed.accounts.standings import decode_tally, rank_of
from greed.accounts.tallies import Tally
from greed.redis_link.link import RedisLink, Script

_READ = Script(__package__, "records")


class Records(NamedTuple):
    """The notices are the latest, up to number `last_notice`."""

    last_notice: int
    notices: list[Notice]
    rows: dict[str, Tally]
    counted: list[str]


def read_records(link: RedisLink, account_id: str) -> Records:
    """Raises ValueError if they are damaged."""
    keys = account_keys(account_id)
    found = link.run(_READ, (keys.notice_count, keys.notices, keys.rows, keys.counted))
    if not found:
        raise ValueError("its notices or its standings are damaged")
    last, notices, rows, counted = found
    return Records(
        int(last),
        [decode_notice(member[NUMBER_DIGITS:]) for member in notices],
        {
            row.decode(): decode_tally(it)
            for row, it in sorted(zip(rows[::2], rows[1::2], strict=True))
        },
        sorted(game_id.decode() for game_id in counted),
    )


def write_records(link: RedisLink, account_id: str, records: Records) -> None:
    """For an account whose log is yet to be written. One that has a log is left alone."""
    keys, (last, notices, rows, counted) = account_keys(account_id), records
    scores = accumulate((notice.at for notice in notices), max)
    with link as redis:
        if redis.exists(keys.log):
            return
        batch = redis.pipeline(transaction=False)
        for key in keys[1:]:
            batch.unlink(key)
        if last:
            batch.set(keys.notice_count, last)
        for number, (notice, score) in enumerate(
            zip(notices, scores, strict=True), last - len(notices) + 1
        ):
            member = b"%0*d%b" % (NUMBER_DIGITS, number, msgspec.json.encode(notice))
            batch.zadd(keys.notices, {member: score}).zadd(
                keys.notice_marks, {notice.mark(): score}
            )
        batch.pexpire(keys.notices, KEEP_MS).pexpire(keys.notice_marks, KEEP_MS)
        for row, tally in rows.items():
            batch.hset(keys.rows, row, msgspec.json.encode(tally))
            batch.zadd(keys.ranks, {rank_of(row, tally): 0})
        for game_id in counted:
            batch.sadd(keys.counted, game_id)
        batch.execute()
