"""An account's commands."""

from dataclasses import dataclass

from greed.accounts import events as ev
from greed.accounts.aggregate import AccountChange, AccountCommand, AccountSecrets, AccountStream
from greed.accounts.credentials import check_key, issue_key
from greed.eventstore.aggregate import Change
from greed.games.credentials import CredentialIssuer, hashed
from greed.games.refusals import IdempotencyKeyReused
from greed.rules.names import check_recognisable


@dataclass(frozen=True)
class CreateAccount(AccountCommand):
    account_id: str
    name: str
    issuer: CredentialIssuer

    def create(self, now: int) -> AccountChange:
        check_recognisable(self.name, (), "name")
        event = ev.AccountCreated(now, self.account_id, self.name)
        secrets = AccountSecrets(hashed(issue_key(self.account_id, self.issuer)))
        return Change(ev.evolve(None, event), [event], secrets, self.issuer.salt)

    def decide(self, stream: AccountStream, now: int) -> AccountChange:
        raise IdempotencyKeyReused("This Idempotency-Key has created an account. Send a fresh one.")


@dataclass(frozen=True, repr=False)
class ReplaceKey(AccountCommand):
    key: str
    issuer: CredentialIssuer

    def decide(self, stream: AccountStream, now: int) -> AccountChange:
        check_key(self.key, stream.secrets)
        secrets = AccountSecrets(hashed(issue_key(stream.id, self.issuer)))
        return _change(stream, ev.KeyReplaced(now), secrets, self.issuer.salt)


@dataclass(frozen=True, repr=False)
class Play(AccountCommand):
    """Comes before the account's first game, so that it is never dropped with one under way."""

    key: str

    def decide(self, stream: AccountStream, now: int) -> AccountChange | None:
        check_key(self.key, stream.secrets)
        return None if stream.state.played else _change(stream, ev.FirstPlayed(now))


@dataclass(frozen=True, repr=False)
class DeleteAccount(AccountCommand):
    key: str

    def decide(self, stream: AccountStream, now: int) -> AccountChange:
        check_key(self.key, stream.secrets)
        return _change(stream, ev.AccountDeleted(now), AccountSecrets(None))


def _change(
    stream: AccountStream, event: ev.Event, secrets: AccountSecrets | None = None, salt: str = ""
) -> AccountChange:
    return Change(ev.evolve(stream.state, event), [event], secrets, salt)
