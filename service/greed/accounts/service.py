"""Creating an account, recognising its key, and deleting it."""

import contextlib
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from greed.accounts import commands
from greed.accounts.aggregate import UNUSED, AccountHandler, is_deleted
from greed.accounts.credentials import KeyInvalid, account_named_in, check_key, issue_key
from greed.accounts.events import Account
from greed.auth import CredentialIssuer, hashed
from greed.eventstore import (
    IdempotentRequest,
    KeyReused,
    Maintenance,
    StreamNotFound,
    UnreadableStream,
)
from greed.eventstore.idempotency import scoped

_DROP_FROM_EACH_PARTITION = 20


class Issued(NamedTuple):
    account: Account
    key: str


class AccountService:
    def __init__(self, handler: AccountHandler) -> None:
        self.store = handler.store
        self._handler = handler

    def create(self, name: str, request: IdempotentRequest | None) -> Issued:
        issuer = CredentialIssuer(request)
        account_id = issuer.stream_id("account")
        was_deleted = is_deleted(self.store.link, account_id)
        command = commands.CreateAccount(account_id, name, issuer, was_deleted)
        request = scoped(request, "create", salt=issuer.salt)
        outcome = self._handler.handle(account_id, command, request)
        return Issued(outcome.state, issue_key(account_id, issuer.with_salt(outcome.salt)))

    def authenticate(self, key: str) -> str:
        """Return the id of the key's account, or raise KeyInvalid."""
        with _account_of(key) as account_id:
            check_key(key, self.store.secrets(account_id))
        return account_id

    def get(self, key: str) -> Account:
        with _account_of(key) as account_id:
            stream = self.store.load(account_id)
        check_key(key, stream.secrets)
        return stream.state

    def find(self, account_id: str) -> Account | None:
        """Return the account with this id, or `None` if there is none or it has been deleted."""
        try:
            account = self.store.load(account_id).state
        except StreamNotFound:
            return None
        return None if account.deleted else account

    def exists(self, account_id: str) -> bool:
        return self.find(account_id) is not None

    def mark_played(self, key: str) -> None:
        """Record that the account has played, so that it is never dropped as unused.

        Call this before it takes a seat, so that a crash cannot leave it seated but unmarked.
        """
        with _account_of(key) as account_id:
            self._handler.handle(account_id, commands.MarkPlayed(key))

    def rename(self, key: str, name: str) -> Account:
        with _account_of(key) as account_id:
            return self._handler.handle(account_id, commands.RenameAccount(key, name)).state

    def replace_key(self, key: str, request: IdempotentRequest) -> Issued:
        """Issue a new key. The old one can still repeat this request, but can do nothing else."""
        issuer = CredentialIssuer(request)
        idempotent = scoped(request, "key", hashed(key), issuer.salt)
        with _account_of(key) as account_id:
            command = commands.ReplaceKey(key, issue_key(account_id, issuer))
            try:
                outcome = self._handler.handle(account_id, command, idempotent)
            except KeyReused:
                self.authenticate(key)  # A wrong key must not learn that the request was made.
                raise
        return Issued(outcome.state, issue_key(account_id, issuer.with_salt(outcome.salt)))

    def delete(self, key: str) -> None:
        account_id = self.authenticate(key)
        # If the append is sent again because its reply was lost, it finds the account gone.
        with contextlib.suppress(StreamNotFound):
            self._handler.handle(account_id, commands.DeleteAccount(key))

    def drop_unused(self) -> int:
        """Remove a batch of the old accounts that never played, and return how many were tried."""
        link, now = self.store.link, self._handler.clock()
        due = chain.from_iterable(UNUSED.overdue(link, now, _DROP_FROM_EACH_PARTITION))
        claimed = list(UNUSED.claim(link, due, now))
        for account_id in claimed:
            with contextlib.suppress(UnreadableStream):
                Maintenance(self.store).remove(account_id, lambda it: not (it.played or it.deleted))
        return len(claimed)


@contextlib.contextmanager
def _account_of(key: str) -> Iterator[str]:
    """Yield the account id that a key contains, and turn StreamNotFound into KeyInvalid."""
    try:
        yield account_named_in(key)
    except StreamNotFound:
        raise KeyInvalid from None
