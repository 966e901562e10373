"""The Account aggregate: what the event store needs to know about an account."""

from dataclasses import dataclass

from greed.accounts.events import Account, Event, evolve
from greed.accounts.keys import AccountKeys
from greed.eventstore import (
    Aggregate,
    Command,
    CommandHandler,
    EventStore,
    IndexChange,
    InlineProjection,
    Stream,
    StructCodec,
    Timers,
)

UNUSED_DAYS = 30


@dataclass(frozen=True, slots=True, repr=False)
class AccountSecrets:
    """The hash of the account's key. A deleted account has none."""

    key: str | None


AccountStore = EventStore[Account, Event, AccountSecrets]
AccountStream = Stream[Account, AccountSecrets]
AccountCommand = Command[Account, Event, AccountSecrets]
AccountHandler = CommandHandler[Account, Event, AccountSecrets]


def _erase_if_deleted(
    account_id: str, _: Account | None, after: Account | None
) -> list[IndexChange]:
    """Erase an account's data in the append that deletes it, so that nothing can write between."""
    if after is None or not after.deleted:
        return []
    prefix = f"account:{account_id}:"
    erased = (*AccountKeys._fields[2:], "requests")
    return [
        IndexChange("ZADD", prefix + "tombstone", "deleted"),
        *(IndexChange("UNLINK", prefix + name, "") for name in erased),
    ]


def _dropped_at(account: Account) -> int | None:
    used = account.played or account.deleted
    return None if used else account.created_at + UNUSED_DAYS * 86_400_000


UNUSED = Timers("unused_accounts", "unused_accounts_attempts", _dropped_at)

ACCOUNT = Aggregate[Account, Event, AccountSecrets](
    "account",
    StructCodec(Event),
    evolve,
    state_type=Account,
    secrets_type=AccountSecrets,
    inline_projections=[UNUSED.projection, InlineProjection("deletion", [], _erase_if_deleted)],
    side_values=AccountKeys._fields[1:],
)
