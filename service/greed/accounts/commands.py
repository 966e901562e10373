"""An account's commands."""

from collections.abc import Sequence
from dataclasses import dataclass

from greed.accounts import events as ev
from greed.accounts.aggregate import AccountCommand, AccountSecrets, AccountStream
from greed.accounts.credentials import check_key, issue_key
from greed.auth import CredentialIssuer, IdempotencyKeyReused, hashed
from greed.rules.names import check_recognisable

_KEY_IS_USED = "This Idempotency-Key already created an account. Send a new one."


@dataclass(frozen=True)
class CreateAccount(AccountCommand):
    account_id: str
    name: str
    issuer: CredentialIssuer
    was_deleted: bool

    def create(self, now: int) -> list[ev.Event]:
        if self.was_deleted:
            raise IdempotencyKeyReused(_KEY_IS_USED)
        check_recognisable(self.name, (), "name")
        return [ev.AccountCreated(now, self.account_id, self.name)]

    def decide(self, stream: AccountStream, now: int) -> list[ev.Event]:
        raise IdempotencyKeyReused(_KEY_IS_USED)

    def new_secrets(
        self, stream: AccountStream | None, events: Sequence[ev.Event]
    ) -> AccountSecrets:
        return AccountSecrets(hashed(issue_key(self.account_id, self.issuer)))


@dataclass(frozen=True, repr=False)
class ReplaceKey(AccountCommand):
    old_key: str
    new_key: str

    def decide(self, stream: AccountStream, now: int) -> list[ev.Event]:
        check_key(self.old_key, stream.secrets)
        return [ev.KeyReplaced(now)]

    def new_secrets(
        self, stream: AccountStream | None, events: Sequence[ev.Event]
    ) -> AccountSecrets:
        return AccountSecrets(hashed(self.new_key))


@dataclass(frozen=True, repr=False)
class RenameAccount(AccountCommand):
    key: str
    name: str

    def decide(self, stream: AccountStream, now: int) -> list[ev.Event]:
        check_key(self.key, stream.secrets)
        check_recognisable(self.name, (), "name")
        return [] if stream.state.name == self.name else [ev.AccountRenamed(now, self.name)]


@dataclass(frozen=True, repr=False)
class MarkPlayed(AccountCommand):
    key: str

    def decide(self, stream: AccountStream, now: int) -> list[ev.Event]:
        check_key(self.key, stream.secrets)
        return [] if stream.state.played else [ev.FirstPlayed(now)]


@dataclass(frozen=True, repr=False)
class DeleteAccount(AccountCommand):
    key: str

    def decide(self, stream: AccountStream, now: int) -> list[ev.Event]:
        check_key(self.key, stream.secrets)
        return [ev.AccountDeleted(now)]

    def new_secrets(
        self, stream: AccountStream | None, events: Sequence[ev.Event]
    ) -> AccountSecrets:
        return AccountSecrets(None)
