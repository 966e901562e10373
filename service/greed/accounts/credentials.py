"""An account's key, which names its account. Only its hash is stored."""

import hmac
import re

from greed.accounts.aggregate import AccountSecrets
from greed.games.credentials import CredentialIssuer, hashed
from greed.games.refusals import TokenInvalid

PREFIX = "account_"

_KEY = re.compile(rf"{PREFIX}([0-9a-f]{{32}})_[-\w]{{32}}", re.ASCII)


class KeyInvalid(TokenInvalid):
    def __init__(self) -> None:
        super().__init__(
            "This is no account's key. It is mistyped or has been replaced, or its account is gone."
        )


def issue_key(account_id: str, issuer: CredentialIssuer) -> str:
    return f"{PREFIX}{account_id}_{issuer.secret('key', 24)}"


def account_named_in(key: str) -> str:
    """Anyone can write an id into a key: only `check_key` shows that it is the account's."""
    if not (named := _KEY.fullmatch(key)):
        raise KeyInvalid
    return named[1]


def check_key(key: str, kept: AccountSecrets) -> None:
    if not (kept.key and hmac.compare_digest(kept.key, hashed(key))):
        raise KeyInvalid
