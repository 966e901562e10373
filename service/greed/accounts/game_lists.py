"""An account's games: one sorted set, on which each game stands once for each way to find it."""

from typing import Literal, NamedTuple

from greed.accounts.aggregate import AccountStore, account_keys
from greed.accounts.digests import member_key
from greed.games.aggregate import GameStore
from greed.games.projections.lobby import newest_first, place_of
from greed.games.queries import readable_games
from greed.redis_link.link import RedisLink
from greed.rules.state import Game, Player, Status

Shelf = Literal["waiting", "on_turn", "playing", "finished", "asked"]

_SHELVES: dict[Status, tuple[Shelf, ...]] = {
    "waiting": ("waiting",),
    "playing": ("on_turn", "playing"),
    "finished": ("finished",),
}


class GameFilter(NamedTuple):
    status: Status | None = None
    ref: str | None = None
    on_turn: bool | None = None
    asked: bool = False

    def prefixes(self) -> list[str]:
        return [
            _prefix("asked" if self.asked else shelf, self.ref)
            for status, shelves in _SHELVES.items()
            for shelf in shelves
            if self.status in (None, status)
            and self.on_turn in (None, shelf == "on_turn")
            and (status == "waiting" or not self.asked)
        ]


def listings(game: Game, account: str) -> set[str]:
    """The game's members in the account's sorted set."""
    seats, prefixes = game.seats_of(account), set()
    if seats or game.host == account:
        prefixes.add(_prefix(_shelf(game, seats), None))
    for ref in {seat.ref for seat in seats} - {None}:
        prefixes.add(_prefix(_shelf(game, [seat for seat in seats if seat.ref == ref]), ref))
    for kept in (player.reservation for player in game.players):
        if kept and kept.account == account and game.status == "waiting":
            prefixes |= {_prefix("asked", None), _prefix("asked", kept.ref)}
    return {prefix + place_of(game) for prefix in prefixes}


class GameLists:
    def __init__(self, link: RedisLink, accounts: AccountStore, games: GameStore) -> None:
        self._link = link
        self._accounts = accounts
        self._games = games

    def page(
        self, account: str, wanted: GameFilter, limit: int, cursor: str | None
    ) -> tuple[list[Game], str | None]:
        """A game that has moved on since it was listed, and no longer fits, is left out."""
        key, prefixes = account_keys(account).games, wanted.prefixes()
        ids, next_cursor = newest_first(self._link, [(key, p) for p in prefixes], limit, cursor)
        return [
            game
            for game in readable_games(self._games, ids)
            if any(listing.startswith(tuple(prefixes)) for listing in listings(game, account))
        ], next_cursor

    def forget(self, game: Game) -> None:
        for account in game.accounts():
            keys = account_keys(account)
            with self._link as redis:
                batch = redis.pipeline(transaction=False)
                for listing in listings(game, account):
                    batch.zrem(keys.games, listing)
                batch.hdel(keys.game_marks, game.id).execute()

    def drop(self) -> None:
        for keys in map(account_keys, self._accounts.log.stream_ids()):
            with self._link as redis:
                redis.unlink(keys.games, keys.game_marks)


def _shelf(game: Game, seats: list[Player]) -> Shelf:
    on_turn = game.turn and any(seat.seat == game.turn.seat for seat in seats)
    return "on_turn" if on_turn else game.status


def _prefix(shelf: Shelf, ref: str | None) -> str:
    return f"{shelf}:{member_key(ref)}:"
