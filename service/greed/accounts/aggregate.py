"""Account, as the event store keeps it."""

from dataclasses import dataclass
from typing import NamedTuple, get_args

import msgspec

from greed.accounts.events import Account, Event, evolve
from greed.eventstore.aggregate import Aggregate, Change, Stream
from greed.eventstore.handler import Command, CommandHandler
from greed.eventstore.keys import stream_key
from greed.eventstore.projections.inline import IndexChange, InlineProjection
from greed.eventstore.projections.timers import Timers
from greed.eventstore.store import EventStore

UNUSED_DAYS = 30


@dataclass(frozen=True, slots=True, repr=False)
class AccountSecrets:
    """The SHA-256 of the key. A deleted account has none."""

    key: str | None


AccountStore = EventStore[Account, Event, AccountSecrets]
AccountStream = Stream[Account, AccountSecrets]
AccountChange = Change[Account, Event, AccountSecrets]
AccountCommand = Command[Account, Event, AccountSecrets]
AccountHandler = CommandHandler[Account, Event, AccountSecrets]


class AccountKeys(NamedTuple):
    """What projections write beside an account. Their scripts check the first two."""

    log: str
    tombstone: str
    games: str
    game_marks: str
    notices: str
    notice_marks: str
    notice_count: str
    rows: str
    ranks: str
    counted: str


PROJECTED = AccountKeys._fields[2:]


def account_keys(account_id: str) -> AccountKeys:
    return AccountKeys._make(
        stream_key("account", account_id, part) for part in AccountKeys._fields
    )


def _deletion(account_id: str, _: Account | None, after: Account | None) -> list[IndexChange]:
    """In the deleting append itself, so that no projection can write in between."""
    if after is None or not after.deleted:
        return []
    return [
        IndexChange("ZADD", f"account:{account_id}:tombstone", "deleted"),
        *(
            IndexChange("UNLINK", f"account:{account_id}:{part}", "")
            for part in (*PROJECTED, "requests")
        ),
    ]


def _unused_until(account: Account) -> int | None:
    used = account.played or account.deleted
    return None if used else account.created_at + UNUSED_DAYS * 86_400_000


def _type_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


UNUSED = Timers("unused_accounts", "unused_accounts_attempts", _unused_until)

ACCOUNT = Aggregate[Account, Event, AccountSecrets](
    name="account",
    state_type=Account,
    event_types={_type_of(kind): kind for kind in get_args(Event)},
    secrets_type=AccountSecrets,
    evolve=evolve,
    type_of=_type_of,
    encode=msgspec.json.encode,
    decode=msgspec.json.Decoder(Event).decode,
    inline_projections=[UNUSED.projection, InlineProjection[Account]("deletion", [], _deletion)],
    side_keys=AccountKeys._fields[1:],
)
