"""The record of when moves could be made, from the signs that API nodes leave in the store.

It is a sorted set with a member for each span without a gap: the span's first sign, scored by its
latest. A Cluster has one in each partition, since its primaries fail separately.
"""

from functools import cached_property
from typing import NamedTuple

from redis import RedisCluster

from greed.eventstore.handler import Clock
from greed.eventstore.keys import PARTITIONS, in_every_partition, partition_of
from greed.redis_link.link import RedisCommand, RedisLink
from greed.rules.limits import GAP_MS

SPANS_KEPT = 100
_FRESH_MS = 500


class Span(NamedTuple):
    first: int
    last: int


class Uptime:
    def __init__(self, link: RedisLink, clock: Clock) -> None:
        self.takes_moves = False  # Whether this process is an API node's.
        self.resumed: set[int] = set()  # Partitions in which a sign of its own has ended a gap.
        self._link = link
        self._clock = clock

    def spans(self, game_id: str) -> list[Span]:
        """For the game's partition, in order and apart."""
        (found,) = self._link.gather([_reading(self._key_of(game_id), "-inf")])
        spans: list[Span] = []
        for span in sorted(self._parsed(found)):
            if spans and span.first - spans[-1].last <= GAP_MS:  # Two nodes began one at once.
                spans[-1] = Span(spans[-1].first, max(spans[-1].last, span.last))
            else:
                spans.append(span)
        return spans

    def sign_for(self, game_id: str) -> None:
        self._sign([self._key_of(game_id)], fresh_ms=0)

    def sign(self) -> None:
        """In every partition that takes writes, unless another process has only just done so."""
        self._sign(list(set(self._keys)), _FRESH_MS)

    def carry_over(self, game_id: str, last_sign: int) -> None:
        """Starts the record where that of the game's former store ended."""
        self._link.gather([("ZADD", self._key_of(game_id), "GT", last_sign, 0)])

    def _sign(self, keys: list[str], fresh_ms: int) -> None:
        now = self._clock()
        read = self._link.gather([_reading(key, now - GAP_MS) for key in keys], partial=True)
        writes: list[RedisCommand] = []
        for key, found in zip(keys, read, strict=True):
            if isinstance(found, list):
                span = max(self._parsed(found), key=lambda span: span.last, default=None)
                if span is None or now - span.last > fresh_ms:
                    writes.append(("ZADD", key, "GT", now, span.first if span else now))
        added = self._link.gather(writes, partial=True) if writes else []
        if begun := {write[1] for write, count in zip(writes, added, strict=True) if count == 1}:
            self.resumed.update(each for each in PARTITIONS if self._keys[each] in begun)
            trims = [("ZREMRANGEBYRANK", key, 0, -SPANS_KEPT - 1) for key in begun]
            self._link.gather(trims, partial=True)

    def _parsed(self, found: list[bytes]) -> list[Span]:
        """Without signs from the future, which are left when the store's clock is put back."""
        latest = self._clock() + GAP_MS
        spans = map(Span, map(int, found[::2]), (int(float(score)) for score in found[1::2]))
        return [span for span in spans if span.last <= latest]

    def _key_of(self, game_id: str) -> str:
        return self._keys[partition_of(game_id)]

    @cached_property
    def _keys(self) -> list[str]:
        with self._link as redis:
            shared = not isinstance(redis, RedisCluster)
        return ["greed:uptime"] * len(PARTITIONS) if shared else in_every_partition("uptime")


def _reading(key: str, since: int | str) -> RedisCommand:
    return "ZRANGEBYSCORE", key, since, "+inf", "WITHSCORES"
