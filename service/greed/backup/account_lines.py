"""An account as lines of an export: parts with its notices and standings, then the account."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from greed.accounts import events as ev
from greed.accounts.aggregate import ACCOUNT, AccountSecrets, AccountStore
from greed.accounts.notices import Notice
from greed.accounts.records import Records, read_records, write_records
from greed.accounts.standings import ROW
from greed.accounts.tallies import Tally
from greed.backup import lines
from greed.eventstore import Maintenance
from greed.eventstore.idempotency import RequestRecord
from greed.eventstore.keys import STREAM_ID
from greed.redis_link.link import RedisLink
from greed.rules.audit import HEX_256
from greed.rules.limits import name_fault
from greed.rules.refusals import InvalidLog

_PART = 1000
_LATEST = 200_000_000_000_000  # Past this, a time has no RFC 3339 form.


class Part(msgspec.Struct, forbid_unknown_fields=True):
    """So that no line grows with the size of an account."""

    part_of: str
    notices: list[Notice]
    rows: dict[str, Tally]
    counted: list[str]


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    account: str
    key_hash: str | None
    requests: dict[str, RequestRecord]
    events: list[ev.Event]
    last_notice: int
    parts: int


class CheckedAccount(NamedTuple):
    account: ev.Account
    events: list[ev.Event]
    secrets: AccountSecrets
    requests: dict[str, RequestRecord]
    records: Records


def account_lines(link: RedisLink, store: AccountStore, account_id: str) -> Iterator[bytes]:
    """Raises before the first line, if at all."""
    head = store.head(account_id)
    version, secrets = head.version, head.secrets
    events, requests = (
        store.log.events(account_id, version),
        lines.records_up_to(store, account_id, version),
    )
    with store.log.catching_damage(account_id):
        last_notice, notices, rows, counted = read_records(link, account_id)
    pairs = list(rows.items())
    starts = range(0, max(len(notices), len(pairs), len(counted)), _PART)
    for part in (slice(start, start + _PART) for start in starts):
        yield msgspec.json.encode(Part(account_id, notices[part], dict(pairs[part]), counted[part]))
    yield msgspec.json.encode(
        _Line(account_id, secrets.key, requests, events, last_notice, len(starts))
    )


def check_account(value: object, parts: list[Part]) -> CheckedAccount:
    line = lines.converted(value, _Line)
    lines.check_storable([line, parts])
    account = _folded(line.events)
    if account.id != line.account or not STREAM_ID.fullmatch(account.id):
        raise InvalidLog(
            "The account's id must be that of its first event: 32 lower-case hex digits."
        )
    if fault := name_fault(account.name):
        raise InvalidLog(f"name: {fault}")
    if not (line.key_hash is None if account.deleted else HEX_256.fullmatch(line.key_hash or "")):
        raise InvalidLog("key_hash must be 64 lower-case hex digits, or null once it is deleted.")
    if [part.part_of for part in parts] != [account.id] * len(parts) or len(parts) != line.parts:
        raise InvalidLog(f"Account {account.id} must follow its own {line.parts} parts.")
    lines.check_records(line.requests, len(line.events))
    records = Records(
        line.last_notice,
        [notice for part in parts for notice in part.notices],
        {row: tally for part in parts for row, tally in part.rows.items()},
        [game_id for part in parts for game_id in part.counted],
    )
    if not len(records.notices) <= line.last_notice < _LATEST:
        raise InvalidLog("last_notice is less than the number of notices, or is out of range.")
    if not all(0 <= dated.at < _LATEST for dated in (*line.events, *records.notices)):
        raise InvalidLog("A time must be in milliseconds since 1970.")
    if not all(ROW.fullmatch(row) and tally.is_possible() for row, tally in records.rows.items()):
        raise InvalidLog("A row of the standings is damaged.")
    secrets = AccountSecrets(line.key_hash)
    return CheckedAccount(account, line.events, secrets, line.requests, records)


def restore_account(
    link: RedisLink, store: AccountStore, checked: CheckedAccount
) -> lines.Restored:
    """Its log goes in last: until then nothing else writes to it, and an import starts afresh."""
    account = checked.account
    write_records(link, account.id, checked.records)
    restored = lines.restore_stream(store, account.id, checked.events, checked.secrets)
    if restored != "differing" and store.secrets(account.id).key:
        Maintenance(store).restore_request_records(account.id, checked.requests)
    return restored


def _folded(events: list[ev.Event]) -> ev.Account:
    try:
        return ACCOUNT.fold(events)
    except ValueError:
        raise InvalidLog("The account's events are missing, or out of order.") from None
