"""Reading a page of the standings. Rows hold who played, so their names are looked up here."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from greed.accounts.aggregate import is_deleted
from greed.accounts.events import Account
from greed.accounts.keys import account_keys
from greed.accounts.results import boards
from greed.accounts.results.projection import StandingsProjection, decode_row
from greed.accounts.results.rows import Row, Tally
from greed.accounts.service import AccountService
from greed.eventstore import UnreadableStream
from greed.rules.names import name_key
from greed.rules.refusals import InvalidRequest

_OTHER_NAMES_SHOWN = 5


class Standing(NamedTuple):
    """A row with its names. A deleted account's row has only its `tally`."""

    tally: Tally
    account: str | None = None
    ref: str | None = None
    level: str | None = None
    name: str | None = None
    display_name: str | None = None
    other_names: tuple[str, ...] = ()


class Standings:
    def __init__(self, projection: StandingsProjection, accounts: AccountService) -> None:
        self._projection = projection
        self._accounts = accounts
        self._link = accounts.store.link

    def page(
        self, account: str, board: str, order: boards.Order, limit: int, cursor: str | None
    ) -> tuple[list[Standing], str | None]:
        first, last = boards.PLACES[order]
        if cursor and not first < cursor < last:
            raise InvalidRequest("Must come from a page with the same `order`.", field="cursor")
        self._projection.read(account)
        keys = account_keys(account)
        with self._link as redis:
            # "/" sorts just after the "." that ends a place, so the cursor's own row is left out.
            between = f"({board}{cursor or first}/", f"({board}{last}"
            ranks = [it.decode() for it in redis.zrangebylex(keys.places, *between, 0, limit + 1)]
            names = list(map(boards.row_of, ranks[:limit]))
            found = redis.hmget(keys.standings, names) if names else []
        rows = [decode_row(row) for row in found if row]
        next_cursor = boards.place_in(ranks[limit - 1]) if len(ranks) > limit else None
        return self._with_names(rows, boards.is_league(board)), next_cursor

    def latest_scoring(self, account: str, league: str) -> str:
        """Return the scoring of the league's latest game, of those whose board has any rows."""
        names = [boards.board_of(scoring, league=league) for scoring in boards.SCORINGS]
        times = self._projection.read(account, [f"latest:{board}" for board in names])
        key = account_keys(account).places
        first_rows = self._link.gather(
            [("ZRANGEBYLEX", key, f"({board}", f"({board}~", "LIMIT", 0, 1) for board in names]
        )
        candidates = zip(boards.SCORINGS, first_rows, times, strict=True)
        return max(candidates, key=lambda it: (bool(it[1]), int(it[2] or 0)))[0]

    def _with_names(self, rows: list[Row], in_league: bool) -> list[Standing]:
        @cache
        def look_up(account_id: str) -> tuple[Account | None, bool]:
            """Return the account, and whether it is deleted. A partial import leaves neither."""
            try:
                account = self._accounts.find(account_id)
            except UnreadableStream:
                return None, False
            return account, account is None and is_deleted(self._link, account_id)

        standings = []
        for row in rows:
            account, deleted = look_up(row.player.account) if row.player.account else (None, False)
            standings.append(Standing(row.tally) if deleted else _named(row, account, in_league))
        return _numbered(standings, sorted(range(len(rows)), key=lambda at: rows[at].number))


def _named(row: Row, account: Account | None, in_league: bool) -> Standing:
    """Choose the name to show for a row, and list the other names that its player has used.

    An account's owner is shown under the account's name, unless a league's host named them. Anyone
    else is shown under their latest name. An account's former names are never listed, so that
    renaming it takes a name out of sight.
    """
    player, names = row.player, [used.name for used in row.names]
    if player.is_owner and account:
        given = [used.name for used in row.names if used.given_by_host and in_league]
        others = (name for name in names if not account.has_had_name(name))
        names = [given[0] if given else account.name, *others]
    distinct = _distinct(names)
    name, other_names = next(iter(distinct), None), distinct[1 : 1 + _OTHER_NAMES_SHOWN]
    return Standing(row.tally, player.account, player.ref, player.level, name, name, other_names)


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Keep the first of any names that look alike."""
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(name_key(name), name)
    return tuple(by_key.values())


def _numbered(standings: list[Standing], oldest_first: Sequence[int]) -> list[Standing]:
    """Show the second Ada on a page as "Ada (2)", so that no two of its rows look alike."""
    taken: set[str] = set()
    numbers: dict[str, count[int]] = {}
    for at in oldest_first:
        if (name := standings[at].name) is None:
            continue
        shown, key = name, name_key(name)
        while key in taken:
            shown = f"{name} ({next(numbers.setdefault(name_key(name), count(2)))})"
            key = name_key(shown)
        taken.add(key)
        standings[at] = standings[at]._replace(display_name=shown)
    return standings
