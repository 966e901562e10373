"""An account's own log of where to look: what a game's events give, and reading it."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import NamedTuple

import msgspec

from greed.accounts.aggregate import account_keys
from greed.accounts.digests import digest
from greed.eventstore.handler import Clock
from greed.eventstore.live.feed import Feed
from greed.redis_link.link import RedisLink, Script
from greed.rules import events as ev
from greed.rules.refusals import Refusal
from greed.rules.state import Game

KEEP_MS = 7 * 86_400_000
NUMBER_DIGITS = 15

_READ = Script(__package__, "notices")


class Notice(msgspec.Struct, frozen=True, array_like=True):
    type: str
    at: int
    game_id: str
    version: int
    seat: int | None
    ref: str | None
    host: str | None

    def mark(self) -> str:
        """By which a second delivery is known.

        Its time stands in for the append's tag: it also tells a failover's events from the lost
        ones with their versions, and unlike the tag it outlasts an export.
        """
        return digest(self.type, self.at, self.game_id, self.version, self.seat)


decode_notice = msgspec.json.Decoder(Notice).decode


class NoticePage(NamedTuple):
    """`notices` are numbered from `after + 1`, and the account's latest has the number `last`."""

    after: int
    notices: list[Notice]
    last: int


class CursorExpired(Refusal):
    code = "cursor_expired"

    def __init__(self, next_after: int) -> None:
        super().__init__(
            "This cursor is older than the notices kept, or past their end. List your games "
            "afresh, and go on from `next_after`."
        )
        self.next_after = next_after


def notice_feed(account: str) -> str:
    """Not the account's id alone, under which its own events are announced."""
    return f"{account}:notices"


def notices_of(game: Game, entries: Iterable[ev.Entry]) -> Iterator[tuple[str, Notice]]:
    """By account. `game` may be later than the entries: a started game keeps its seats."""
    for version, at, event in entries:
        for kind, account, seat, ref in _addressed(game, event):
            if account:
                yield account, Notice(kind, at, game.id, version, seat, ref, game.host)


def _addressed(
    game: Game, event: ev.Event
) -> Iterator[tuple[str, str | None, int | None, str | None]]:
    match event:
        case ev.GameCreated():
            for seat in event.players:
                if seat.reserved and (kept := seat.reserved_for):
                    yield "challenged", kept.account, seat.seat, kept.ref
        case ev.TurnStarted():
            player = game.players[event.seat]
            yield "your_turn", player.account, player.seat, player.ref
        case ev.GameStarted() | ev.GameFinished():
            kind = event.TYPE
            yield from ((kind, p.account, p.seat, p.ref) for p in game.players)
            if game.host and not game.seats_of(game.host):
                yield kind, game.host, None, None
        case _:
            pass


class Notices:
    def __init__(self, link: RedisLink, feed: Feed, clock: Clock) -> None:
        self._link = link
        self._feed = feed
        self._clock = clock

    def page(self, account: str, after: int | None, limit: int) -> NoticePage:
        """Without `after`, from the oldest that is kept."""
        keys = account_keys(account)
        cutoff, start = self._clock() - KEEP_MS, "" if after is None else after
        last, gone, kept = self._link.run(
            _READ, (keys.notices, keys.notice_count), cutoff, start, limit
        )
        if after is not None and not gone <= after <= last:
            raise CursorExpired(last)
        notices = [decode_notice(member[NUMBER_DIGITS:]) for member in kept]
        return NoticePage(gone if after is None else after, notices, last)

    def wait(self, account: str, after: int, limit: int, seconds: float) -> NoticePage:
        """Waits up to `seconds` for a first notice after number `after`."""
        until = monotonic() + seconds
        with self._feed.watch(notice_feed(account)) as watch:
            while not (page := self.page(account, after, limit)).notices:
                if self._feed.closed or monotonic() >= until:
                    break
                watch.wait(after, until - monotonic())
        return page
