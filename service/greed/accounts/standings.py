"""An account's standings: one board for each kind of scoring, and one for each member's games.

Standings must outlive the logs that retention removes, so they are stored and never rebuilt. A hash
holds the rows, and a sorted set holds their order.

Another sorted set, `changes`, numbers each counted game and each row by when it was last written.
It stops a game from being counted twice, and lets an export read the standings in pages while
they change. A game leaves it when retention removes the game.
"""

import re
from collections.abc import Callable, Sequence
from itertools import chain

import msgspec

from greed.accounts.keys import account_keys, digest, member_key
from greed.accounts.tallies import Tally
from greed.redis_link.link import RedisLink, Script
from greed.rules.house_rules import scoring_family
from greed.rules.state import Game

CURSOR = re.compile(r"[01][0-9]{12}\.[-\w]{16}", re.ASCII)
ROW = re.compile(r"[a-z]+:([-\w]{16})?:[-\w]{16}", re.ASCII)

_COUNT = Script(__package__, "if_open", "count")
_FORGET = Script(__package__, "if_open", "forget_game")
_MARK_IF_EXPIRED = Script(__package__, "if_open", "mark_if_expired")
_UNGRADED = 10**12 - 1

decode_tally = msgspec.json.Decoder(Tally).decode


def rank_of(row: str, tally: Tally) -> str:
    """Return a member that sorts the row by board, with provisional rows last, then by mistakes."""
    board, _, player = row.rpartition(":")
    order = _UNGRADED if tally.mean is None else min(round(tally.mean * 1e9), _UNGRADED - 1)
    return f"{board}:{tally.provisional:d}{order:012d}.{player}"


def row_of(rank: str) -> str:
    board, _, place = rank.rpartition(":")
    return f"{board}:{place.partition('.')[2]}"


class Standings:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def page(
        self, account: str, scoring: str, ref: str | None, limit: int, cursor: str | None
    ) -> tuple[list[Tally], str | None]:
        keys, board = account_keys(account), _board(scoring, ref)
        with self._link as redis:
            ranks = redis.zrangebylex(
                keys.ranks, f"({board}{cursor or ''}", f"({board}~", 0, limit + 1
            )
            places = [rank.decode().removeprefix(board) for rank in ranks]
            rows = [row_of(rank.decode()) for rank in ranks[:limit]]
            found = redis.hmget(keys.rows, rows) if rows else []
        tallies = [decode_tally(row) for row in found if row]
        return tallies, places[limit - 1] if len(places) > limit else None

    def lacks(self, account: str, game_id: str) -> bool:
        """Return whether the account exists and has not counted the game yet."""
        keys = account_keys(account)
        asked = [
            ("EXISTS", keys.log),
            ("EXISTS", keys.tombstone),
            ("SISMEMBER", keys.counted, game_id),
            ("ZSCORE", keys.changes, game_id),
        ]
        exists, *reasons_not_to_count = self._link.gather(asked)
        return bool(exists and not any(reasons_not_to_count))

    def add(
        self, account: str, game: Game, tallies: Sequence[Tally], is_stored: Callable[[], bool]
    ) -> None:
        """Add a game's tallies to the account's rows, unless it has been counted before.

        A game that is not stored any more may have been counted and forgotten, so it is left out.
        """
        keys = account_keys(account)
        added: dict[str, Tally] = {}
        for ref in {None, *(seat.ref for seat in game.seats_of(account))}:
            for tally in tallies:
                row = _board(scoring_family(game.rules), ref) + digest(*tally.identity(account))
                added[row] = added[row].plus(tally) if row in added else tally
        names = (*keys[:2], keys.rows, keys.ranks, keys.counted, keys.changes, keys.change_count)
        while True:
            with self._link as redis:
                count = redis.get(keys.change_count) or ""
                stored = redis.hmget(keys.rows, list(added)) if added else []
            changes = [_change(*pair, old) for pair, old in zip(added.items(), stored, strict=True)]
            if not is_stored() or self._link.run(_COUNT, names, game.id, count, *chain(*changes)):
                return

    def forget(self, game: Game) -> None:
        """Forget that a game was counted, after retention has removed it. The rows stay."""
        for keys in map(account_keys, game.accounts()):
            names = (*keys[:2], keys.counted, keys.changes, keys.change_count, keys.expired_until)
            self._link.run(_FORGET, names, game.id, game.updated_at)

    def mark_if_expired(self, account: str, game: Game) -> None:
        """Before an import, stop a game that retention may have removed from counting again."""
        keys = account_keys(account)
        names = (*keys[:2], keys.changes, keys.change_count, keys.expired_until)
        self._link.run(_MARK_IF_EXPIRED, names, game.id, game.updated_at)


def _change(row: str, added: Tally, stored: bytes | None) -> tuple[str | bytes, ...]:
    old = decode_tally(stored) if stored else None
    new = old.plus(added) if old else added
    old_rank = rank_of(row, old) if old else ""
    return row, stored or "", msgspec.json.encode(new), old_rank, rank_of(row, new)


def _board(scoring: str, ref: str | None) -> str:
    return f"{scoring}:{member_key(ref)}:"
