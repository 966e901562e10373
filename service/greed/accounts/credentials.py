"""An account's key. It contains the account's id, so that the account can be found from it."""

import re

from greed.accounts.aggregate import AccountSecrets
from greed.auth import CredentialIssuer, TokenInvalid, matches

PREFIX = "account_"

_KEY = re.compile(rf"{PREFIX}([0-9a-f]{{32}})_[-\w]{{32}}", re.ASCII)


class KeyInvalid(TokenInvalid):
    def __init__(self) -> None:
        super().__init__(
            "No account has this key. It is mistyped or has been replaced, or its account is gone."
        )


def issue_key(account_id: str, issuer: CredentialIssuer) -> str:
    return f"{PREFIX}{account_id}_{issuer.derive('key', 24)}"


def account_named_in(key: str) -> str:
    """Return the account id that a key contains. It may be forged, so call `check_key` too."""
    if not (named := _KEY.fullmatch(key)):
        raise KeyInvalid
    return named[1]


def check_key(key: str, secrets: AccountSecrets) -> None:
    if not matches(key, secrets.key):
        raise KeyInvalid
