"""Opening an account, recognising its key, and closing it."""

import contextlib
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from greed.accounts import commands
from greed.accounts.aggregate import UNUSED, AccountHandler
from greed.accounts.credentials import KeyInvalid, account_named_in, check_key, issue_key
from greed.accounts.events import Account
from greed.eventstore.errors import KeyReused, StreamNotFound, UnreadableStream
from greed.eventstore.idempotency import IdempotentRequest, by_caller, scoped
from greed.games.credentials import CredentialIssuer, hashed
from greed.redis_link.link import RedisLink

_BATCH_EACH = 20


class Issued(NamedTuple):
    account: Account
    key: str


class Accounts:
    def __init__(self, link: RedisLink, handler: AccountHandler) -> None:
        self.store = handler.store
        self._link = link
        self._handler = handler

    def create(self, name: str, request: IdempotentRequest | None) -> Issued:
        issuer = CredentialIssuer(request)
        account_id = issuer.stream_id("account")
        command = commands.CreateAccount(account_id, name, issuer)
        outcome = self._handler.handle(account_id, command, scoped(request, "create"))
        return Issued(outcome.state, issue_key(account_id, issuer.as_first_time(outcome.salt)))

    def authenticate(self, key: str) -> str:
        """The id of the key's account. Every move by key pays for this, so it reads one value."""
        with _account_of(key) as account_id:
            check_key(key, self.store.peek_secrets(account_id))
        return account_id

    def get(self, key: str) -> Account:
        with _account_of(key) as account_id:
            stream = self.store.load(account_id)
        check_key(key, stream.secrets)
        return stream.state

    def exists(self, account_id: str) -> bool:
        try:
            return not self.store.load(account_id).state.deleted
        except StreamNotFound:
            return False

    def sit_down(self, key: str) -> str:
        """As `authenticate`, for a request that will put the account in a game."""
        with _account_of(key) as account_id:
            self._handler.handle(account_id, commands.Play(key))
        return account_id

    def replace_key(self, key: str, request: IdempotentRequest) -> Issued:
        """The old key can repeat this one request, and do nothing else."""
        issuer = CredentialIssuer(request)
        once = scoped(by_caller(request, hashed(key)), "key")
        with _account_of(key) as account_id:
            try:
                outcome = self._handler.handle(account_id, commands.ReplaceKey(key, issuer), once)
            except KeyReused:
                self.authenticate(key)
                raise
        return Issued(outcome.state, issue_key(account_id, issuer.as_first_time(outcome.salt)))

    def delete(self, key: str) -> None:
        with _account_of(key) as account_id:
            self._handler.handle(account_id, commands.DeleteAccount(key))

    def drop_unused(self) -> int:
        """Removes a batch of the accounts that have never played, and says how many it tried."""
        now = self._handler.clock()
        due = chain.from_iterable(UNUSED.overdue(self._link, now, _BATCH_EACH))
        claimed = list(UNUSED.claim(self._link, due, now))
        for account_id in claimed:
            with contextlib.suppress(UnreadableStream):
                self.store.remove(account_id, lambda it: not (it.played or it.deleted))
        return len(claimed)


@contextlib.contextmanager
def _account_of(key: str) -> Iterator[str]:
    try:
        yield account_named_in(key)
    except StreamNotFound:
        raise KeyInvalid from None
