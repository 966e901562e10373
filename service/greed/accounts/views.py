"""Accounts, notices and standings as clients see them."""

from typing import Any

import msgspec

from greed.accounts.events import Account
from greed.accounts.notices import Notice, NoticePage
from greed.accounts.tallies import Tally
from greed.support.times import format_time

_DIGITS = 6


def account_view(account: Account) -> dict[str, Any]:
    return {"id": account.id, "name": account.name, "created_at": format_time(account.created_at)}


def notice_view(number: int, notice: Notice) -> dict[str, Any]:
    return {"number": number, **msgspec.structs.asdict(notice), "at": format_time(notice.at)}


def notices_view(page: NoticePage) -> dict[str, Any]:
    next_after = page.after + len(page.notices)
    return {
        "notices": [
            notice_view(number, notice)
            for number, notice in enumerate(page.notices, page.after + 1)
        ],
        "next_after": next_after,
        "has_more": page.last > next_after,
    }


def standing_view(tally: Tally) -> dict[str, Any]:
    low, high = tally.win_interval
    return {
        "account": tally.account,
        "ref": tally.ref,
        "name": tally.name,
        "level": tally.level,
        "games": tally.games,
        "wins": tally.wins,
        "expected_wins": _rounded(tally.wins - tally.luck),
        "luck": _rounded(tally.luck),
        "mistakes": _rounded(tally.mean),
        "mistakes_margin": _rounded(tally.margin),
        "provisional": tally.provisional,
        "display_name": tally.display_name,
        "win_rate_low": _rounded(low),
        "win_rate_high": _rounded(high),
        **({"other_names": list(tally.other_names)} if tally.other_names else {}),
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, _DIGITS) + 0.0
