"""Boards, which are the tables of an account's standings, and the names of their rows in Redis.

For each kind of scoring, an account has a board for all its games, one for each member's games,
and one for each league. A row is named `BOARD:PLAYER`. Its place in an order is a *rank*, named
`BOARD:PLACE.PLAYER`, so that a page of a board is one range of a sorted set.
"""

import re
from typing import Literal

from greed.accounts.keys import digest, member_key
from greed.accounts.tallies import Tally
from greed.rules.house_rules import scoring_family
from greed.rules.state import Game

Order = Literal["mistakes", "wins"]

ROW = re.compile(r"[a-z]+:((league=)?[-\w]{16})?:[-\w]{16}", re.ASCII)
CURSOR = re.compile(r"([01][0-9]{12}|w[0-9]{24})\.[-\w]{16}", re.ASCII)
# Every place in an order sorts between these two strings.
PLACES: dict[Order, tuple[str, str]] = {"mistakes": ("0", "2"), "wins": ("w", "x")}

_LAST = 10**12 - 1


def board_of(scoring: str, ref: str | None = None, league: str | None = None) -> str:
    """Return the prefix of the board's rows."""
    return f"{scoring}:league={digest(league)}:" if league else f"{scoring}:{member_key(ref)}:"


def boards_counting(game: Game, account: str) -> set[str]:
    """Return the account's boards that the game is added to."""
    scoring = scoring_family(game.rules)
    boards = {board_of(scoring), *(board_of(scoring, seat.ref) for seat in game.seats_of(account))}
    if game.league and game.host == account:
        boards.add(board_of(scoring, league=game.league))
    return boards


def board_in(row_or_rank: str) -> str:
    return row_or_rank.rpartition(":")[0] + ":"


def ranks_of(row: str, tally: Tally) -> list[str]:
    """Return the row's rank by mistakes and, in a league, its rank by wins.

    By mistakes, provisional rows come last. Of equal wins, the one from fewer games comes first.
    """
    board, _, player = row.rpartition(":")
    mistakes = _LAST if tally.mean is None else min(round(tally.mean * 1e9), _LAST - 1)
    places = [f"{tally.provisional:d}{mistakes:012d}"]
    if ":league=" in board:
        places.append(f"w{_LAST - tally.wins:012d}{tally.games:012d}")
    return [f"{board}:{place}.{player}" for place in places]


def row_of(rank: str) -> str:
    return board_in(rank) + rank.rpartition(".")[2]
