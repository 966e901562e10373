"""Reading an account's standings, and adding games to them.

Standings must outlive the logs that retention removes, so they are stored and never rebuilt.

- `rows` is a hash of tallies, and `ranks` is a sorted set of their places (see boards.py).
- `names` is a hash that says which row has each name, so that no two rows of a board look alike.
- `changes` is a sorted set of the counted games and the rows, in the order of their last writes.
  It stops a game from being counted twice, and lets an export read the standings in pages while
  they change. A game leaves it when retention removes the game.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count

import msgspec

from greed.accounts import boards
from greed.accounts.keys import AccountKeys, account_keys, digest
from greed.accounts.tallies import Tally
from greed.redis_link.link import RedisLink, Script
from greed.rules.names import name_key
from greed.rules.refusals import InvalidRequest
from greed.rules.state import Game

_COUNT = Script(__package__, "if_open", "count")
_INDEX_NAMES = Script(__package__, "if_open", "index_names")
_FORGET = Script(__package__, "if_open", "forget_game")
_MARK_IF_EXPIRED = Script(__package__, "if_open", "mark_if_expired")
_ROWS_PER_READ = 1000

decode_tally = msgspec.json.Decoder(Tally).decode


class Standings:
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def page(
        self, account: str, board: str, order: boards.Order, limit: int, cursor: str | None
    ) -> tuple[list[Tally], str | None]:
        keys, (first, last) = account_keys(account), boards.PLACES[order]
        if cursor and not first < cursor < last:
            raise InvalidRequest("Must come from a page with the same `order`.", field="cursor")
        with self._link as redis:
            between = f"({board}{cursor or first}", f"({board}{last}"
            ranks = [it.decode() for it in redis.zrangebylex(keys.ranks, *between, 0, limit + 1)]
            rows = list(map(boards.row_of, ranks[:limit]))
            found = redis.hmget(keys.rows, rows) if rows else []
        tallies = [decode_tally(row) for row in found if row]
        return tallies, ranks[limit - 1].removeprefix(board) if len(ranks) > limit else None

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
        used = keys.rows, keys.ranks, keys.names, keys.counted, keys.changes, keys.change_count
        self._index_names_if_missing(keys)
        while True:
            with self._link as redis:
                change_count = redis.get(keys.change_count) or ""
            updates = [
                argument
                for board in boards.boards_counting(game, account)
                for argument in _BoardUpdate(self._link, account, board).arguments(tallies)
            ]
            if not is_stored():
                return
            # The script refuses if another game was added meanwhile. Then the rows are read again.
            if self._link.run(_COUNT, keys.for_script(*used), game.id, change_count, *updates):
                return

    def forget(self, game: Game) -> None:
        """Forget that a game was counted, after retention has removed it. The rows stay."""
        for keys in map(account_keys, game.accounts()):
            used = keys.counted, keys.changes, keys.change_count, keys.expired_until
            self._link.run(_FORGET, keys.for_script(*used), game.id, game.updated_at)

    def mark_if_expired(self, account: str, game: Game) -> None:
        """Before an import, stop a game that retention may have removed from counting again."""
        keys = account_keys(account)
        used = keys.changes, keys.change_count, keys.expired_until
        self._link.run(_MARK_IF_EXPIRED, keys.for_script(*used), game.id, game.updated_at)

    def _index_names_if_missing(self, keys: AccountKeys) -> None:
        """Make `names` from the rows, since neither an import nor release 1.1 writes it."""
        if not self._link.gather([("EXISTS", keys.names)])[0]:
            for page in rows_in_pages(self._link, keys):
                named = [(_name_field(row, it), row) for row, it in page.items() if it.name]
                self._link.run(_INDEX_NAMES, keys.for_script(keys.names), *chain(*named))


def rows_in_pages(link: RedisLink, keys: AccountKeys) -> Iterator[dict[str, Tally]]:
    """Yield all of an account's rows. One that changes meanwhile may be missed."""
    after = b"-"
    while True:
        with link as redis:
            if not (ranks := redis.zrangebylex(keys.ranks, after, "+", 0, _ROWS_PER_READ)):
                return
            rows = [boards.row_of(rank.decode()) for rank in ranks]
            found = redis.hmget(keys.rows, rows)
        yield {row: decode_tally(it) for row, it in zip(rows, found, strict=True) if it}
        after = b"(" + ranks[-1]


class _BoardUpdate:
    """Works out what one game changes on one board. It only reads: count.lua does the writing."""

    def __init__(self, link: RedisLink, account: str, board: str) -> None:
        self._link = link
        self._account = account
        self._keys = account_keys(account)
        self._board = board
        self._names_taken: set[str] = set()

    def arguments(self, tallies: Sequence[Tally]) -> Iterator[str | bytes]:
        """Yield seven arguments for each row, which count.lua describes."""
        for tally in tallies:
            row = self._row_for(tally, tallies)
            stored = self._read(self._keys.rows, row)
            old = decode_tally(stored) if stored else None
            new = self._with_free_name(row, old.plus(tally) if old else tally, old)
            yield from (row, stored, msgspec.json.encode(new))
            for each in (old, new):
                yield " ".join(boards.ranks_of(row, each)) if each else ""
                yield _name_field(row, each) if each and each.name else ""

    def _row_for(self, tally: Tally, table: Sequence[Tally]) -> str:
        """Return the row of the person who sat in a seat.

        An account has one row whatever name it plays under, and so has each `ref`. But people who
        share a device have one account and no `ref`, so they are told apart by name. That is done
        for the viewer's own seats, and for another account's names once they have sat together.
        """
        by_account = self._board + digest(tally.account, tally.ref, None, tally.level)
        by_name = self._board + digest(tally.account, tally.ref, tally.name, tally.level)
        if tally.account is None or tally.ref is not None:
            return by_account
        if tally.account == self._account or self._read(self._keys.rows, by_name):
            return by_name
        if sum((each.account, each.ref) == (tally.account, None) for each in table) == 1:
            return by_account
        stored = self._read(self._keys.rows, by_account)
        return by_account if stored and decode_tally(stored).name == tally.name else by_name

    def _with_free_name(self, row: str, new: Tally, old: Tally | None) -> Tally:
        """Show the second Ada on a board as "Ada (2)". She keeps that while she keeps her name."""
        if new.name is None:
            return new

        def is_free(named: Tally) -> bool:
            field = _name_field(row, named)
            holder = self._read(self._keys.names, field).decode()
            return holder in ("", row) and field not in self._names_taken

        named = msgspec.structs.replace(new, shown_as=old.shown_as if old else None)
        if not (old and old.name == new.name and is_free(named)):
            number = _find_free_number(lambda tried: is_free(_with_number(new, tried)))
            named = _with_number(new, number)
        self._names_taken.add(_name_field(row, named))
        return named

    def _read(self, key: str, field: str) -> bytes:
        with self._link as redis:
            return redis.hget(key, field) or b""


def _with_number(tally: Tally, number: int) -> Tally:
    """Return the tally with a number after its name, as in "Ada (2)". Number 1 is not shown."""
    shown_as = f"{tally.name} ({number})" if number > 1 else None
    return msgspec.structs.replace(tally, shown_as=shown_as)


def _find_free_number(is_free: Callable[[int], bool]) -> int:
    """Return a free number from 1 up, though not always the lowest.

    It doubles and then bisects, because each try reads from Redis and thousands may share a name.
    """
    free = next(filter(is_free, (2**power for power in count())))
    return bisect_left(range(free), True, lo=free // 2 + 1, key=is_free)


def _name_field(row: str, tally: Tally) -> str:
    """Return the field of `names` for the row's name. Names that look alike have the same one."""
    return boards.board_in(row) + digest(name_key(tally.display_name or ""))
