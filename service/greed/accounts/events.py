"""An account's events, and the state that they fold to."""

from typing import NamedTuple

import msgspec

from greed.rules.names import name_key


class _Event(msgspec.Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    at: int


class AccountCreated(_Event, frozen=True, tag="account_created"):
    account_id: str
    name: str


class KeyReplaced(_Event, frozen=True, tag="key_replaced"):
    pass


class AccountRenamed(_Event, frozen=True, tag="account_renamed"):
    name: str


class FirstPlayed(_Event, frozen=True, tag="first_played"):
    pass


class AccountDeleted(_Event, frozen=True, tag="account_deleted"):
    pass


Event = AccountCreated | KeyReplaced | AccountRenamed | FirstPlayed | AccountDeleted


_FORMER_NAMES_KEPT = 20


class Account(NamedTuple):
    id: str
    name: str
    created_at: int
    played: bool = False
    deleted: bool = False
    former_names: tuple[str, ...] = ()  # The latest comes first.
    key_replaced_at: int | None = None

    def has_had_name(self, name: str) -> bool:
        """Return whether the name looks like the account's present name, or a former one."""
        return name_key(name) in map(name_key, (self.name, *self.former_names))


def evolve(account: Account | None, event: Event) -> Account:
    match account, event:
        case None, AccountCreated() as created:
            return Account(created.account_id, created.name, created.at)
        case Account(deleted=False) as live, KeyReplaced():
            return live._replace(key_replaced_at=event.at)
        case Account(deleted=False) as live, AccountRenamed() as renamed:
            former = (live.name, *live.former_names)[:_FORMER_NAMES_KEPT]
            return live._replace(name=renamed.name, former_names=former)
        case Account(deleted=False) as live, FirstPlayed():
            return live._replace(played=True)
        case Account(deleted=False) as live, AccountDeleted():
            return live._replace(deleted=True)
        case _:
            raise ValueError("an account's events are out of order")
