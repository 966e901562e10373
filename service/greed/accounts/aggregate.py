"""The Account aggregate: what the event store needs to know about an account."""

from dataclasses import dataclass

from greed.accounts.events import Account, Event, evolve
from greed.accounts.keys import OLD_STANDINGS, WEBHOOKS_DUE, AccountKeys, account_keys
from greed.accounts.results.events import RESULTS
from greed.eventstore import (
    Aggregate,
    Command,
    CommandHandler,
    EventStore,
    IndexChange,
    InlineProjection,
    Storage,
    Stream,
    StructCodec,
    Timers,
)
from greed.eventstore.keys import StreamKeys, stream_ids_with
from greed.redis_link.link import RedisLink

UNUSED_DAYS = 30
ALL_ACCOUNTS = "accounts"  # The index of accounts by their time of creation.

_SIDE_VALUES = (*AccountKeys._fields[2:], *OLD_STANDINGS)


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
    """Replace an account with a tombstone, in the append that deletes it.

    Its log is deleted too, because that holds its name. The tombstone stops an old export from
    bringing the account back.
    """
    if after is None or not after.deleted:
        return []
    prefix = f"account:{account_id}:"
    return [
        IndexChange("ZADD", prefix + "tombstone", "deleted"),
        IndexChange("ZREM", WEBHOOKS_DUE, account_id),
        *(
            IndexChange("UNLINK", prefix + name, "")
            for name in (*StreamKeys._fields, *_SIDE_VALUES)
        ),
        *(
            IndexChange("UNLINK", f"{RESULTS.name}:{account_id}:{name}", "")
            for name in StreamKeys._fields
        ),
    ]


def _index(account_id: str, _: Account | None, after: Account | None) -> list[IndexChange]:
    if after is None or after.deleted:
        return [IndexChange("ZREM", ALL_ACCOUNTS, account_id)]
    return [IndexChange("ZADD", ALL_ACCOUNTS, account_id, after.created_at)]


def is_deleted(link: RedisLink, account_id: str) -> bool:
    with link as redis:
        return bool(redis.exists(account_keys(account_id).tombstone))


def deleted_ids(link: RedisLink) -> list[str]:
    return stream_ids_with(link, "account", "tombstone")


def _dropped_at(account: Account) -> int | None:
    used = account.played or account.deleted
    return None if used else account.created_at + UNUSED_DAYS * 86_400_000


UNUSED = Timers("unused_accounts", "unused_accounts_attempts", _dropped_at)

ACCOUNT = Aggregate[Account, Event]("account", StructCodec(Event), evolve)
ACCOUNT_STORAGE = Storage(
    state_type=Account,
    secrets_type=AccountSecrets,
    inline_projections=[
        UNUSED.projection,
        InlineProjection(ALL_ACCOUNTS, [ALL_ACCOUNTS], _index),
        InlineProjection("erasure", [], _erase_if_deleted),
    ],
    side_values=_SIDE_VALUES,
)
