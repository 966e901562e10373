"""Converts accounts, notices, standings, rulings and webhooks to the structs that clients see."""

from greed import wire
from greed.accounts.events import Account
from greed.accounts.notices import Notice, NoticePage
from greed.accounts.results.events import RulingMade
from greed.accounts.results.standings import Standing
from greed.accounts.webhooks.store import Webhook
from greed.support.times import format_time

_DIGITS = 6


def account_view(account: Account) -> wire.Account:
    return wire.Account(account.id, account.name, format_time(account.created_at))


def notice_view(number: int, notice: Notice) -> wire.Notice:
    return wire.Notice(
        number=number,
        type=notice.type,
        at=format_time(notice.at),
        game_id=notice.game_id,
        version=notice.version,
        seat=notice.seat,
        ref=notice.ref,
        host=notice.host,
    )


def notices_view(page: NoticePage) -> wire.NoticePage:
    numbered = enumerate(page.notices, page.after + 1)
    next_after = page.after + len(page.notices)
    return wire.NoticePage(
        notices=tuple(notice_view(number, notice) for number, notice in numbered),
        next_after=next_after,
        has_more=page.last > next_after,
    )


def standing_view(standing: Standing, public: bool) -> wire.Standing:
    """A `public` row has only names and figures, because its player may play only in private."""
    tally = standing.tally
    low, high = tally.win_interval
    return wire.Standing(
        account=None if public else standing.account,
        ref=None if public else standing.ref,
        name=standing.name,
        level=standing.level,
        games=tally.games,
        wins=tally.wins,
        expected_wins=_rounded(tally.wins - tally.luck),
        luck=_rounded(tally.luck),
        mistakes=None if tally.mean is None else _rounded(tally.mean),
        mistakes_margin=None if tally.margin is None else _rounded(tally.margin),
        provisional=tally.provisional,
        display_name=standing.display_name,
        win_rate_low=_rounded(low),
        win_rate_high=_rounded(high),
        other_names=standing.other_names,
        your_wins=None if public else tally.your_wins,
    )


def ruling_view(ruling: RulingMade) -> wire.Ruling:
    return wire.Ruling(ruling.winner, void=ruling.winner is None, at=format_time(ruling.at))


def webhook_view(webhook: Webhook) -> wire.Webhook:
    since = webhook.failing_since
    return wire.Webhook(
        url=webhook.url,
        delivered=webhook.delivered,
        failing_since=None if since is None else format_time(since),
        last_error=webhook.last_error,
    )


def _rounded(value: float) -> float:
    return round(value, _DIGITS) + 0.0  # Adding 0.0 turns -0.0 into 0.0.
