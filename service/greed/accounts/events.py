"""An account's events, and the state that they fold to."""

from typing import NamedTuple

import msgspec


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


class Account(NamedTuple):
    id: str
    name: str
    created_at: int
    played: bool = False
    deleted: bool = False


def evolve(account: Account | None, event: Event) -> Account:
    match account, event:
        case None, AccountCreated() as created:
            return Account(created.account_id, created.name, created.at)
        case Account(deleted=False) as live, KeyReplaced():
            return live
        case Account(deleted=False) as live, AccountRenamed() as renamed:
            return live._replace(name=renamed.name)
        case Account(deleted=False) as live, FirstPlayed():
            return live._replace(played=True)
        case Account(deleted=False) as live, AccountDeleted():
            return live._replace(deleted=True)
        case _:
            raise ValueError("an account's events are out of order")
