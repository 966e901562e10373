"""Boards, which are the tables of an account's standings, and the names of their rows in Redis.

For each kind of scoring, an account has a board for all its games, one for each member's games,
and one for each league. A row is named `BOARD:PLAYER`. Its place in an order is a *rank*, named
`BOARD:PLACE.PLAYER`, so that a page of a board is one range of a sorted set.
"""

import re
from typing import Annotated, Literal, get_args

import msgspec

from greed.accounts.keys import digest, member_key
from greed.accounts.results.rows import MAX_COUNT, Row
from greed.rules.house_rules import ScoringFamily

Order = Literal["mistakes", "wins"]
_BOARD = r"(?a)^[a-z]+:((league=)?[-\w]{16})?:"
Board = Annotated[str, msgspec.Meta(pattern=_BOARD + r"\Z")]
RowName = Annotated[str, msgspec.Meta(pattern=_BOARD + r"[-\w]{16}\Z")]

SCORINGS: tuple[ScoringFamily, ...] = get_args(ScoringFamily)
# A cursor is a place. It leaves out PLAYER, a hash from which a `ref` could be guessed.
CURSOR = re.compile(r"[01w][0-9a-f]{1,60}")
# Every place in an order sorts between these two strings.
PLACES: dict[Order, tuple[str, str]] = {"mistakes": ("0", "2"), "wins": ("w", "x")}


def board_of(scoring: str, ref: str | None = None, league: str | None = None) -> str:
    """Return the prefix of the board's rows."""
    return f"{scoring}:league={digest(league)}:" if league else f"{scoring}:{member_key(ref)}:"


def is_league(board: str) -> bool:
    return ":league=" in board


def board_in(row_or_rank: str) -> str:
    return row_or_rank.rpartition(":")[0] + ":"


def ranks_of(board: str, row: Row) -> list[str]:
    """Return the row's rank by mistakes and, in a league, its rank by wins.

    By mistakes, provisional rows come last, and last of all those with no mistakes to rank by.
    Ties go to the most wins, then to the fewest games, and then to the older row.
    """
    tally = row.tally
    mistakes = MAX_COUNT if tally.mean is None else min(round(tally.mean * 1e9), MAX_COUNT - 1)
    by_wins = f"{MAX_COUNT - tally.wins:010x}{tally.games:010x}{row.number:08x}"
    places = [f"{tally.provisional:d}{mistakes:010x}{by_wins}"]
    if is_league(board):
        places.append(f"w{by_wins}")
    player = row.player.key()
    return [f"{board}{place}.{player}" for place in places]


def place_in(rank: str) -> str:
    return rank.rpartition(":")[2].partition(".")[0]


def row_of(rank: str) -> str:
    return board_in(rank) + rank.rpartition(".")[2]
