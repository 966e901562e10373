"""Checking and restoring, as far as it is the same for games and for accounts."""

from collections.abc import Sequence
from typing import Any, Literal, TypeVar

import msgspec

from greed.eventstore import EventStore, Maintenance, UnreadableStream
from greed.eventstore.idempotency import RequestRecord
from greed.rules.refusals import InvalidLog
from greed.support.text import excerpt

# "differing" means that the store has the stream, but not all the events that the export has.
Restored = Literal["added", "present", "differing"]

_Line = TypeVar("_Line")


def convert(value: Any, kind: type[_Line]) -> _Line:
    """Convert parsed JSON to `kind`, or raise InvalidLog."""
    try:
        return msgspec.convert(value, kind, str_keys=True)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InvalidLog(f"{excerpt(str(error), 200)}.") from None


def check_storable(value: object) -> None:
    """Refuse text that cannot be stored as UTF-8, such as a lone surrogate."""
    try:
        msgspec.json.encode(value)
    except UnicodeError as error:
        raise InvalidLog(f"{excerpt(str(error), 200)}.") from None


def check_requests(records: dict[str, RequestRecord], version: int) -> None:
    check_storable(records)
    if not all(1 <= record.first <= record.last <= version for record in records.values()):
        raise InvalidLog("A request's record points outside the log.")


def requests_up_to(
    store: EventStore[Any, Any, Any], stream_id: str, version: int
) -> dict[str, RequestRecord]:
    """Return the stream's idempotency records, without those of events after `version`."""
    records = Maintenance(store).request_records(stream_id)
    return {name: record for name, record in records.items() if record.last <= version}


def restore_stream(
    store: EventStore[Any, Any, Any],
    stream_id: str,
    exported: Sequence[Any],
    secrets: Any,
    added: Sequence[Any] = (),
) -> Restored:
    """Store the `exported` events, then the `added` ones, unless the stream exists."""
    if store.append(stream_id, None, [*exported, *added], secrets):
        return "added"
    try:
        same = store.log.events(stream_id, len(exported)) == exported
    except UnreadableStream:
        same = False
    return "present" if same else "differing"
