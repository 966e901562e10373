"""An account's lines in an export: parts with its notices and results, then the account itself.

A deleted account has one line, with only its id.
"""

from typing import NamedTuple

import msgspec

from greed.accounts import events as ev
from greed.accounts.aggregate import ACCOUNT, AccountSecrets, is_deleted
from greed.accounts.notices import Notice
from greed.accounts.results.boards import RowName
from greed.accounts.results.events import Event as Result
from greed.accounts.results.opening_balance import OldRow, opening_balance
from greed.accounts.results.rows import MAX_TIME, Id, Time
from greed.accounts.webhooks.message import signing_key
from greed.accounts.webhooks.store import Webhook
from greed.accounts.webhooks.urls import parse_url
from greed.backup import lines
from greed.backup.account_history import PAGE, History, read_history, write_history
from greed.eventstore import Maintenance, StreamNotFound
from greed.eventstore.idempotency import RequestRecord
from greed.eventstore.keys import STREAM_ID
from greed.rules.audit import HEX_256
from greed.rules.limits import name_error
from greed.rules.refusals import InvalidLog, InvalidRequest
from greed.wiring import Service


class Part(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A page of an account's history, which is split so that no line grows with the account."""

    part_of: str
    notices: list[Notice]
    results: list[Result] = []
    # Formats 2 and 3 have these in place of `results`, with `expired_until` in the account's line.
    rows: dict[RowName, OldRow] = {}
    counted: list[Id] = []


class _Tombstone(msgspec.Struct, forbid_unknown_fields=True):
    deleted_account: str


class _Line(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    account: str
    key_hash: str | None
    requests: dict[str, RequestRecord]
    events: list[ev.Event]
    last_notice: int
    parts: int
    expired_until: Time = 0
    webhook: Webhook | None = None


class CheckedAccount(NamedTuple):
    account: ev.Account
    events: list[ev.Event]
    secrets: AccountSecrets
    requests: dict[str, RequestRecord]
    history: History
    webhook: Webhook | None = None


def account_lines(service: Service, account_id: str) -> list[bytes]:
    store, webhooks = service.accounts.store, service.webhooks
    try:
        head = store.head(account_id)
        events = store.log.events(account_id, head.version)
        requests = lines.requests_up_to(store, account_id, head.version)
        with store.log.catching_damage(account_id):
            webhook = webhooks.get(account_id)  # First, so that it cannot be ahead of the notices.
            last_notice, notices, results = read_history(service.results, account_id)
    except StreamNotFound:
        if not is_deleted(store.link, account_id):
            raise
    # Asked last, because the history is incomplete if the account was deleted while it was read.
    if is_deleted(store.link, account_id):
        return [msgspec.json.encode(_Tombstone(account_id))]
    starts = range(0, max(len(notices), len(results)), PAGE)
    pages = (slice(start, start + PAGE) for start in starts)
    parts = [Part(account_id, notices[it], results[it]) for it in pages]
    key_hash = head.secrets.key
    line = _Line(account_id, key_hash, requests, events, last_notice, len(parts), webhook=webhook)
    return [msgspec.json.encode(each) for each in (*parts, line)]


def check_tombstone(value: object) -> CheckedAccount:
    """Return an account that is created and deleted at once, which leaves only its tombstone."""
    account_id = lines.convert(value, _Tombstone).deleted_account
    if not STREAM_ID.fullmatch(account_id):
        raise InvalidLog("deleted_account must be 32 lower-case hex digits.")
    events: list[ev.Event] = [ev.AccountCreated(0, account_id, ""), ev.AccountDeleted(0)]
    history = History(0, [], [])
    return CheckedAccount(ACCOUNT.fold(events), events, AccountSecrets(None), {}, history)


def check_account(value: object, parts: list[Part]) -> CheckedAccount:
    line = lines.convert(value, _Line)
    lines.check_storable([line, parts])
    account = _folded(line.events)
    if account.id != line.account or not STREAM_ID.fullmatch(account.id):
        raise InvalidLog(
            "The account's id must be that of its first event: 32 lower-case hex digits."
        )
    if error := name_error(account.name):
        raise InvalidLog(f"name: {error}")
    if not (line.key_hash is None if account.deleted else HEX_256.fullmatch(line.key_hash or "")):
        raise InvalidLog("key_hash must be 64 lower-case hex digits, or null once it is deleted.")
    if [part.part_of for part in parts] != [account.id] * len(parts) or len(parts) != line.parts:
        raise InvalidLog(f"Account {account.id} must follow its own {line.parts} parts.")
    lines.check_requests(line.requests, len(line.events))
    old_rows = {name: row for part in parts for name, row in part.rows.items()}
    old_games = [game_id for part in parts for game_id in part.counted]
    results: list[Result] = [*opening_balance(account, old_rows, old_games, line.expired_until)]
    results += (result for part in parts for result in part.results)
    notices = [notice for part in parts for notice in part.notices]
    history = History(line.last_notice, notices, results)
    if not len(history.notices) <= line.last_notice < MAX_TIME:
        raise InvalidLog("last_notice is less than the number of notices, or is out of range.")
    times = [*(event.at for event in line.events), *(notice.at for notice in notices)]
    if not all(0 <= time < MAX_TIME for time in times):
        raise InvalidLog("A time must be in milliseconds since 1970.")
    if line.webhook:
        _check_webhook(line.webhook, line.last_notice)
    secrets = AccountSecrets(line.key_hash)
    return CheckedAccount(account, line.events, secrets, line.requests, history, line.webhook)


def restore_account(service: Service, checked: CheckedAccount) -> lines.Restored:
    """Add the account, unless the store has it or has its tombstone.

    The log is written last. Until then nothing else writes to the account, and an import that was
    interrupted starts it afresh.
    """
    store, account = service.accounts.store, checked.account
    if is_deleted(store.link, account.id):
        return "present"
    if not store.log.exists(account.id):
        write_history(service.results, account.id, checked.history)
        if checked.webhook:
            service.webhooks.restore(account.id, checked.webhook)
    restored = lines.restore_stream(store, account.id, checked.events, checked.secrets)
    if restored != "differing" and not account.deleted:
        Maintenance(store).restore_request_records(account.id, checked.requests)
    return restored


def _check_webhook(webhook: Webhook, last_notice: int) -> None:
    """The list of hosts is not checked here, because each delivery checks it."""
    try:
        parse_url(webhook.url)
        signing_key(webhook.secret)
    except InvalidRequest as refusal:
        raise InvalidLog(f"webhook.{refusal.field}: {refusal.detail}") from None
    if not 0 <= webhook.delivered <= last_notice:
        raise InvalidLog("webhook.delivered must be from 0 to last_notice.")
    if not 0 <= (webhook.failing_since or 0) < MAX_TIME:
        raise InvalidLog("A time must be in milliseconds since 1970.")


def _folded(events: list[ev.Event]) -> ev.Account:
    try:
        return ACCOUNT.fold(events)
    except ValueError:
        raise InvalidLog("The account's events are missing, or out of order.") from None
