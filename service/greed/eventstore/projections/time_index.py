"""Reading an index of streams by time, in order over all partitions, a page at a time."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from greed.eventstore.keys import STREAM_ID, in_every_partition
from greed.redis_link.link import RedisLink

PAGE = 50  # From each partition.


class Indexed(NamedTuple):
    at: int
    stream_id: str


def count(link: RedisLink, index: str) -> int:
    return sum(link.gather([("ZCARD", key) for key in in_every_partition(index)]))


def next_page(
    link: RedisLink, index: str, start: float, end: float
) -> tuple[list[Indexed], int | None]:
    """Return the first entries from time `start` towards `end`, and the next page's `start`.

    The entries are newest first if `end` is the earlier time. A page never ends among entries of
    the same time, so a stream that is added or removed meanwhile cannot make it skip another.
    """
    sign, size = 1 if start <= end else -1, PAGE
    order = ("BYSCORE",) if sign > 0 else ("BYSCORE", "REV")
    while True:
        arguments = (_bound(start), _bound(end), *order, "LIMIT", 0, size, "WITHSCORES")
        replies = link.gather([("ZRANGE", key, *arguments) for key in in_every_partition(index)])
        pages = [list(_entries(reply)) for reply in replies]
        # A partition that filled its page may have more entries, from its last time on.
        known_until = min((sign * page[-1].at for page in pages if len(page) == size), default=None)
        if known_until != sign * start:
            break
        size *= 2
    entries = [
        entry
        for page in pages
        for entry in page
        if (known_until is None or sign * entry.at < known_until)
        and STREAM_ID.fullmatch(entry.stream_id)
    ]
    return sorted(entries, reverse=sign < 0), None if known_until is None else sign * known_until


def _bound(time: float) -> str:
    return f"{time:+}" if abs(time) == inf else str(time)


def _entries(reply: list[bytes]) -> Iterator[Indexed]:
    for member, score in zip(reply[::2], reply[1::2], strict=True):
        yield Indexed(int(float(score)), member.decode(errors="replace"))
