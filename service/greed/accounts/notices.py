"""An account's notices: a numbered feed that tells it which of its games need attention."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import NamedTuple

import msgspec

from greed.accounts.game_lists import GameLists
from greed.accounts.keys import account_keys, digest
from greed.eventstore import Clock, OutboxEntry, Reactor
from greed.eventstore.live.feed import Feed, channel_of
from greed.games.aggregate import HAS_ACCOUNTS, GameStore
from greed.redis_link.link import RedisLink, Script
from greed.rules import events as ev
from greed.rules.refusals import Refusal
from greed.rules.state import Game

KEEP_MS = 7 * 86_400_000
NUMBER_DIGITS = 15

_GIVES_NOTICES = {"game_created", "game_started", "turn_started", "move_undone", "game_finished"}
_READ = Script(__package__, "read_notices")
_ADD = Script(__package__, "stop_if_account_is_gone", "add_notices")


class Notice(msgspec.Struct, frozen=True, array_like=True):
    type: str
    at: int
    game_id: str
    version: int
    seat: int | None
    ref: str | None
    host: str | None

    def mark(self) -> str:
        """Return a hash by which the same notice is recognised if it is added again.

        It includes the time, because a failover can give the same version to another event.
        """
        return digest(self.type, self.at, self.game_id, self.version, self.seat)


decode_notice = msgspec.json.Decoder(Notice).decode


class NoticePage(NamedTuple):
    """A page whose first notice has the number `after + 1`. `last` numbers the account's latest."""

    after: int
    notices: list[Notice]
    last: int


class CursorExpired(Refusal):
    code = "cursor_expired"

    def __init__(self, next_after: int) -> None:
        super().__init__(
            "`after` is before the oldest notice that is kept, or past the last one. List your "
            "games again, and continue from `next_after`."
        )
        self.next_after = next_after


def notice_feed(account: str) -> str:
    """Return the name of the live feed for notices. The plain id names the account's own log."""
    return f"{account}:notices"


def read_notices(
    link: RedisLink, account: str, after: int | None, limit: int, expired_at: int = 0
) -> NoticePage:
    """Read a page of notices, skipping those that were added at or before the time `expired_at`.

    Raise CursorExpired if a notice after number `after` has expired, or if `after` is too high.
    """
    keys, start = account_keys(account), "" if after is None else after
    last, gone, kept = link.run(_READ, (keys.notices, keys.notice_count), expired_at, start, limit)
    if after is not None and not gone <= after <= last:
        raise CursorExpired(last)
    notices = [decode_notice(member[NUMBER_DIGITS:]) for member in kept]
    return NoticePage(gone if after is None else after, notices, last)


def notices_of(game: Game, entries: Iterable[ev.Entry]) -> Iterator[tuple[str, Notice]]:
    """Yield each notice that the entries give, with the account that it is for.

    `game` may be newer than the entries, because seats do not change once a game has started.
    """
    for version, at, event in entries:
        for kind, account, seat, ref in _recipients(game, event):
            if account:
                yield account, Notice(kind, at, game.id, version, seat, ref, game.host)


def _recipients(
    game: Game, event: ev.Event
) -> Iterator[tuple[str, str | None, int | None, str | None]]:
    """Yield the type of each notice that the event gives, with its account, seat and ref."""
    match event:
        case ev.GameCreated():
            for seat in event.players:
                if seat.reserved and (reserved := seat.reserved_for):
                    yield "challenged", reserved.account, seat.seat, reserved.ref
        case ev.TurnStarted() | ev.MoveUndone():
            turn = event.restored if isinstance(event, ev.MoveUndone) else event
            player = game.players[turn.seat]
            yield "your_turn", player.account, player.seat, player.ref
        case ev.GameStarted() | ev.GameFinished():
            kind = event.TYPE
            yield from ((kind, p.account, p.seat, p.ref) for p in game.players)
            if game.host and not game.seats_of(game.host):
                yield kind, game.host, None, None
        case _:
            pass


class Notices:
    """Adds notices as games go on, and reads them.

    `on_added` is called, at least once, with the id of each account that gets new notices.
    """

    def __init__(
        self,
        games: GameStore,
        lists: GameLists,
        feed: Feed,
        clock: Clock,
        on_added: Callable[[str], None],
    ) -> None:
        self.reactor = Reactor("notices", _wants, self._react)
        self._link = games.link
        self._games = games
        self._lists = lists
        self._feed = feed
        self._clock = clock
        self._on_added = on_added

    def page(self, account: str, after: int | None, limit: int) -> NoticePage:
        """Return the notices after number `after` or, without it, from the oldest that is kept."""
        return read_notices(self._link, account, after, limit, self._clock() - KEEP_MS)

    def wait(self, account: str, after: int, limit: int, seconds: float) -> NoticePage:
        """Wait up to `seconds` for a first notice after number `after`."""
        until = monotonic() + seconds
        with self._feed.watch(notice_feed(account)) as watch:
            while not (page := self.page(account, after, limit)).notices:
                if self._feed.closed or monotonic() >= until:
                    break
                watch.wait(after, until - monotonic())
        return page

    def _react(self, entry: OutboxEntry) -> None:
        game, now = self._games.load(entry.stream_id).state, self._clock()
        events = self._games.log.events(game.id, entry.last, after=entry.first - 1)
        by_account = defaultdict[str, list[str | bytes]](list)
        for account, notice in notices_of(game, events):
            if notice.at > now - KEEP_MS:
                by_account[account] += notice.mark(), msgspec.json.encode(notice)
        for account, notices in by_account.items():
            # Update the list of games first, since a client may read it on getting the notice.
            self._lists.list_game(account, game)
            keys, channel = account_keys(account), channel_of(self._link, notice_feed(account))
            used = keys.for_script(keys.notices, keys.notice_marks, keys.notice_count)
            self._link.run(_ADD, used, now, KEEP_MS, channel, *notices)
            self._on_added(account)


def _wants(entry: OutboxEntry) -> bool:
    return HAS_ACCOUNTS in entry.labels and not entry.types.isdisjoint(_GIVES_NOTICES)
