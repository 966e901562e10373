"""Migrates the totals that releases 1.1 and 1.2 stored, in Redis or in an export.

They kept no record of each game, so their rows become the first events of the account's results.
"""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from greed.accounts.aggregate import ACCOUNT, ACCOUNT_STORAGE
from greed.accounts.events import Account
from greed.accounts.keys import OLD_STANDINGS, digest
from greed.accounts.results import boards
from greed.accounts.results.events import OpeningBalance, ResultStore, append_missing
from greed.accounts.results.rows import Count, Id, NameUsed, PlayerId, Row, Sum, Tally
from greed.eventstore.keys import stream_key
from greed.eventstore.log import LogReader
from greed.redis_link.link import RedisLink

_ROWS_PER_EVENT, _GAMES_PER_EVENT = 20, 100
_PAGE = 1000


class OldRow(msgspec.Struct, frozen=True, array_like=True):
    account: Id | None
    ref: str | None
    name: str | None
    level: str | None
    games: Count
    wins: Count
    luck: Sum
    graded: Count
    mistakes: Sum
    squares: Sum
    shown_as: str | None = None  # Such as "Ada (2)", if another row had the name first.
    other_names: tuple[str, ...] = ()


def opening_balance(
    account: Account, rows: Mapping[str, OldRow], games: Sequence[str], expired_until: int
) -> list[OpeningBalance]:
    """Return the events for an account's old rows, which are given by their names in Redis."""
    own_names = {row.name for row in rows.values() if (row.account, row.ref) == (account.id, None)}
    # Namesakes are numbered in the order of their rows, so "Ada (2)" must come after "Ada".
    in_order = sorted(rows, key=lambda it: (len(shown := rows[it].shown_as or ""), shown, it))
    converted = tuple(
        (boards.board_in(name), _converted(name, rows[name], account, len(own_names) == 1))
        for name in in_order
    )
    at = account.created_at
    return [
        *(
            OpeningBalance(at, converted[start : start + _ROWS_PER_EVENT], (), expired_until)
            for start in range(0, len(converted), _ROWS_PER_EVENT)
        ),
        *(
            OpeningBalance(at, games=tuple(games[start : start + _GAMES_PER_EVENT]))
            for start in range(0, len(games), _GAMES_PER_EVENT)
        ),
    ]


def migrate(store: ResultStore, account_id: str) -> None:
    """Turn the account's old keys in Redis into events, and delete them. Do nothing without them.

    The old keys never change, and nothing else is appended while they exist. So every process works
    out the same events, and one that finds some of them in the log goes on from there.
    """
    link = store.link
    keys = {name: stream_key(ACCOUNT.name, account_id, name) for name in OLD_STANDINGS}
    with link as redis:
        if not redis.exists(*keys.values()):
            return
    accounts = LogReader(link, ACCOUNT, ACCOUNT_STORAGE)
    with accounts.catching_damage(account_id):
        types = dict(zip(keys, link.gather([("TYPE", key) for key in keys.values()]), strict=True))
        if any(found not in (OLD_STANDINGS[name], b"none") for name, found in types.items()):
            raise ValueError("its standings are damaged")
        events = opening_balance(accounts.fold(account_id)[0], *_read_old_keys(link, keys))
    append_missing(store, account_id, events)
    with link as redis:
        redis.unlink(*keys.values())


def _converted(name: str, old: OldRow, account: Account, had_one_name: bool) -> Row:
    """Some old rows were kept by name, so that people who share a device had one each.

    Such a row is a guest's, unless it is the account's own and can only be its owner's.
    """
    player = PlayerId(old.account, old.ref, level=old.level)
    by_name = not name.endswith(digest(old.account, old.ref, None, old.level))
    is_own = old.account == account.id and (had_one_name or account.has_had_name(old.name or ""))
    if player.is_owner and by_name and not is_own:
        player = PlayerId.guest_of(old.account, old.name or "")
    # Who chose a name was not recorded. In a league, it is usually the host.
    given = boards.is_league(name) and not is_own
    # The number of games under each name was not recorded either. The oldest name gets the most,
    # and each other gets one, so that removing the game in which it was used hides it.
    used = [each for each in (old.name, *old.other_names) if each]
    counts = [*[1] * (len(used) - 1), max(1, old.games - len(used) + 1)]
    names = [NameUsed(each, games, 0, given) for each, games in zip(used, counts, strict=False)]
    tally = Tally(old.games, old.wins, old.luck, old.graded, old.mistakes, old.squares, None)
    return Row(player, tally, tuple(names))


def _read_old_keys(
    link: RedisLink, keys: dict[str, str]
) -> tuple[dict[str, OldRow], list[str], int]:
    """Return the rows, the ids of the counted games, and `expired_until`."""
    rows: dict[str, OldRow] = {}
    for ranks in _members(link, keys["ranks"]):
        names = list(map(boards.row_of, ranks))
        with link as redis:
            found = zip(names, redis.hmget(keys["rows"], names), strict=True)
        rows |= {name: msgspec.json.decode(row, type=OldRow) for name, row in found if row}
    # `changes` has the rows' names as well as the games' ids.
    games = {member for page in _members(link, keys["changes"]) for member in page}
    with link as redis:
        games |= {game_id.decode() for game_id in redis.smembers(keys["counted"])}
        expired_until = int(redis.get(keys["expired_until"]) or 0)
    return rows, sorted(game_id for game_id in games if ":" not in game_id), expired_until


def _members(link: RedisLink, key: str) -> Iterator[list[str]]:
    start = 0
    while True:
        with link as redis:
            page = redis.zrange(key, start, start + _PAGE - 1)
        if not page:
            return
        yield [member.decode() for member in page]
        start += _PAGE
