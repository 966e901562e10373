"""The background projection that brings each game's news to its accounts' lists and notices."""

from collections import defaultdict

import msgspec

from greed.accounts.aggregate import account_keys
from greed.accounts.game_lists import GameLists, listings
from greed.accounts.notices import KEEP_MS, Notice, notice_feed, notices_of
from greed.eventstore.handler import Clock
from greed.eventstore.live.feed import channel_of
from greed.eventstore.projections.outbox import OutboxEntry, Projection
from greed.games.aggregate import HAS_ACCOUNTS, GameStore
from greed.redis_link.link import RedisLink, Script
from greed.rules.events import Entry, PlayerLeft
from greed.rules.state import Game

_DELIVER = Script(__package__, "open", "deliver")
_NEWS = frozenset(["game_created", "player_joined", "player_left", "turn_started", "game_finished"])


class Delivery:
    """An account's list and its notices change in one step, so a notice never runs ahead."""

    def __init__(self, link: RedisLink, games: GameStore, lists: GameLists, clock: Clock) -> None:
        self.projection = Projection("account_games", _wants, self._apply, lists.drop)
        self._link = link
        self._games = games
        self._clock = clock

    def _apply(self, appended: OutboxEntry) -> None:
        game = self._games.load(appended.stream_id).state
        entries = self._games.log.events(game.id, appended.last, after=appended.first - 1)
        notices, now = defaultdict(list), self._clock()
        for account, notice in notices_of(game, entries):
            if notice.at > now - KEEP_MS:
                notices[account].append(notice)
        for account in game.accounts() | notices.keys() | self._leavers(game, entries):
            self._deliver(account, game, notices[account], now)

    def _leavers(self, game: Game, entries: list[Entry]) -> set[str]:
        """Accounts that may have been listed, though the game is no longer theirs."""
        if entries and isinstance(entries[0].event, PlayerLeft):
            return self._games.log.state_at(game.id, entries[0].version - 1).accounts()
        # A rematch's seat can be taken by token, and then has no account.
        kept = (player.reserved_for for player in game.players if player.reserved_for)
        return {whom.account for whom in kept if whom.account}

    def _deliver(self, account: str, game: Game, notices: list[Notice], now: int) -> None:
        self._link.run(
            _DELIVER,
            account_keys(account)[:7],
            game.id,
            f"{game.updated_at:015d}{game.version:05d}",
            " ".join(listings(game, account)),
            int(game.status == "finished"),
            now,
            KEEP_MS,
            channel_of(self._link, notice_feed(account)),
            *(part for notice in notices for part in (notice.mark(), msgspec.json.encode(notice))),
        )


def _wants(entry: OutboxEntry) -> bool:
    return HAS_ACCOUNTS in entry.labels and not entry.types.isdisjoint(_NEWS)
