"""An account's standings: one board for each kind of scoring, and one for each member's games.

Standings must outlive the logs that retention removes, so they are stored and never rebuilt. A hash
holds the rows, and a sorted set holds their order.
"""

import re
from collections.abc import Sequence

import msgspec

from greed.accounts.keys import account_keys, digest, member_key
from greed.accounts.tallies import Tally
from greed.redis_link.link import RedisLink, Script
from greed.rules.house_rules import scoring_family
from greed.rules.state import Game

CURSOR = re.compile(r"[01][0-9]{12}\.[-\w]{16}", re.ASCII)
ROW = re.compile(r"[a-z]+:([-\w]{16})?:[-\w]{16}", re.ASCII)

_COUNT = Script(__package__, "if_open", "count")
_UNGRADED = 10**12 - 1

decode_tally = msgspec.json.Decoder(Tally).decode


def rank_of(row: str, tally: Tally) -> str:
    """Return a member that sorts the row by board, with provisional rows last, then by mistakes."""
    board, _, player = row.rpartition(":")
    order = _UNGRADED if tally.mean is None else min(round(tally.mean * 1e9), _UNGRADED - 1)
    return f"{board}:{tally.provisional:d}{order:012d}.{player}"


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
            rows = [board + place.partition(".")[2] for place in places[:limit]]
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
        ]
        exists, deleted, counted = self._link.gather(asked)
        return bool(exists and not deleted and not counted)

    def add(self, account: str, game: Game, tallies: Sequence[Tally]) -> None:
        """Add a game's tallies to the account's rows. A game is added only once."""
        keys = account_keys(account)
        added: dict[str, Tally] = {}
        for ref in {None, *(seat.ref for seat in game.seats_of(account))}:
            for tally in tallies:
                row = _board(scoring_family(game.rules), ref) + digest(*tally.identity(account))
                added[row] = added[row].plus(tally) if row in added else tally
        names = (keys.log, keys.tombstone, keys.rows, keys.ranks, keys.counted)
        while True:
            with self._link as redis:
                stored = redis.hmget(keys.rows, list(added)) if added else []
            changes = [_change(*pair, old) for pair, old in zip(added.items(), stored, strict=True)]
            if self._link.run(_COUNT, names, game.id, *(part for c in changes for part in c)):
                return


def _change(row: str, added: Tally, stored: bytes | None) -> tuple[str | bytes, ...]:
    old = decode_tally(stored) if stored else None
    new = old.plus(added) if old else added
    old_rank = rank_of(row, old) if old else ""
    return row, stored or "", msgspec.json.encode(new), old_rank, rank_of(row, new)


def _board(scoring: str, ref: str | None) -> str:
    return f"{scoring}:{member_key(ref)}:"
