"""The projection that lists each account's games.

An account has one sorted set. A game is in it once for each filter that should find it, as a member
of the form `SECTION:MEMBER:POSITION`, so that any page of any filter is one range of the set.
"""

import re
from typing import Literal, NamedTuple

from greed.accounts.keys import account_keys, member_key
from greed.eventstore import OutboxEntry, Projection
from greed.eventstore.keys import stream_key_pattern
from greed.games.aggregate import HAS_ACCOUNTS, GameStore
from greed.games.projections.lobby import CURSOR as POSITION
from greed.games.projections.lobby import list_position, newest_first
from greed.games.queries import readable_games
from greed.redis_link.link import Script
from greed.rules.state import Game, Player, Status

Section = Literal["waiting", "on_turn", "playing", "finished", "asked"]

_AMONG_FINISHED = "finished-"
_BEFORE_THE_NEWEST = f"{'9' * 15}-{'f' * 32}"
CURSOR = re.compile(rf"({_AMONG_FINISHED})?{POSITION.pattern}")

_SECTIONS: dict[Status, tuple[Section, ...]] = {
    "waiting": ("waiting",),
    "playing": ("on_turn", "playing"),
    "finished": ("finished",),
}
_CHANGES_A_LIST = {
    "game_created",
    "player_joined",
    "player_left",
    "turn_started",
    "move_undone",
    "game_finished",
}
_LIST_GAME = Script(__package__, "stop_if_account_is_gone", "list_game")


class GameFilter(NamedTuple):
    status: Status | None = None
    ref: str | None = None
    on_turn: bool | None = None
    asked: bool = False

    def prefixes(self) -> list[str]:
        return [
            _prefix("asked" if self.asked else section, self.ref)
            for status, sections in _SECTIONS.items()
            for section in sections
            if self.status in (None, status)
            and self.on_turn in (None, section == "on_turn")
            and (status == "waiting" or not self.asked)
        ]


def listings(game: Game, account: str) -> set[str]:
    """Return the members that the game should have in the account's sorted set."""
    seats, prefixes = game.seats_of(account), set()
    if seats or game.host == account:
        prefixes.add(_prefix(_section(game, seats), None))
    for ref in {seat.ref for seat in seats} - {None}:
        prefixes.add(_prefix(_section(game, [seat for seat in seats if seat.ref == ref]), ref))
    for reserved in (player.reservation for player in game.players):
        if reserved and reserved.account == account and game.status == "waiting":
            prefixes |= {_prefix("asked", None), _prefix("asked", reserved.ref)}
    return {prefix + list_position(game) for prefix in prefixes}


class GameLists:
    def __init__(self, games: GameStore) -> None:
        # A mark records how a game is listed. A rebuild must delete the marks before the lists,
        # or an update between the two deletions would leave a listing that no mark knows of.
        keys = [stream_key_pattern("account", name) for name in ("game_marks", "games")]
        self.projection = Projection("account_games", _wants, self._update, keys)
        self._link = games.link
        self._games = games

    def page(
        self,
        account: str,
        wanted: GameFilter,
        limit: int,
        cursor: str | None,
        live_first: bool = False,
    ) -> tuple[list[Game], str | None]:
        """Return a page of games and the next cursor, leaving out any that no longer match."""
        key, prefixes = account_keys(account).games, wanted.prefixes()
        sources = [(key, prefix) for prefix in prefixes]
        if live_first:
            ids, next_cursor = self._live_then_finished(sources, limit, cursor or "")
        else:
            position = cursor and cursor.removeprefix(_AMONG_FINISHED)
            ids, next_cursor = newest_first(self._link, sources, limit, position)
        return [
            game
            for game in readable_games(self._games, ids)
            if any(listing.startswith(tuple(prefixes)) for listing in listings(game, account))
        ], next_cursor

    def list_game(self, account: str, game: Game) -> None:
        """List the game as it stands, unless a later state of it is listed already."""
        keys = account_keys(account)
        self._link.run(
            _LIST_GAME,
            keys.for_script(keys.games, keys.game_marks),
            game.id,
            _stamp(game),
            " ".join(listings(game, account)),
            int(game.status == "finished"),
        )

    def forget(self, game: Game) -> None:
        """Take a game off all its accounts' lists, including any that lag behind its log."""
        for account in game.accounts_ever():
            keys = account_keys(account)
            with self._link as redis:
                mark = (redis.hget(keys.game_marks, game.id) or b"").decode()
                batch = redis.pipeline(transaction=False)
                for listing in listings(game, account).union(mark[len(_stamp(game)) :].split()):
                    batch.zrem(keys.games, listing)
                batch.hdel(keys.game_marks, game.id).execute()

    def _live_then_finished(
        self, sources: list[tuple[str, str]], limit: int, cursor: str
    ) -> tuple[list[str], str | None]:
        finished = [source for source in sources if source[1].startswith("finished:")]
        ids: list[str] = []
        if cursor.startswith(_AMONG_FINISHED):
            position = cursor.removeprefix(_AMONG_FINISHED)
        else:
            live = [source for source in sources if source not in finished]
            ids, more_live = newest_first(self._link, live, limit, cursor)
            if more_live:
                return ids, more_live
            position = _BEFORE_THE_NEWEST
        room = limit - len(ids)
        more_ids, more = newest_first(self._link, finished, max(room, 1), position)
        if not room:
            return ids, _AMONG_FINISHED + position if more_ids else None
        return ids + more_ids, more and _AMONG_FINISHED + more

    def _update(self, game_id: str) -> None:
        game = self._games.load(game_id).state
        for account in game.accounts_ever():
            self.list_game(account, game)


def _wants(entry: OutboxEntry) -> bool:
    return HAS_ACCOUNTS in entry.labels and not entry.types.isdisjoint(_CHANGES_A_LIST)


def _stamp(game: Game) -> str:
    """Return a string of fixed length that sorts the states of a game by age."""
    return f"{game.updated_at:015d}{game.version:05d}"


def _section(game: Game, seats: list[Player]) -> Section:
    on_turn = game.turn and any(seat.seat == game.turn.seat for seat in seats)
    return "on_turn" if on_turn else game.status


def _prefix(section: Section, ref: str | None) -> str:
    return f"{section}:{member_key(ref)}:"
