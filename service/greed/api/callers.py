"""Reads the `Authorization` header, which holds a seat's token or an account's key."""

import contextlib
from functools import wraps
from typing import Any

from flask import request

from greed.accounts.credentials import PREFIX, account_named_in
from greed.api.blueprint import View, documented, service
from greed.auth import TokenInvalid, TokenRequired, hashed
from greed.games.credentials import Caller
from greed.redis_link.errors import StoreError, StoreUnavailable

_TOKEN, _KEY = {"seatToken": ()}, {"accountKey": ()}


def bearer() -> str:
    """Return the request's bearer credential, or "" if it has none."""
    scheme, _, credential = request.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else ""


def credential_required(view: View) -> View:
    """Require a token or a key, and pass it to the view as `credential`, for `caller_of`."""

    @wraps(view)
    def with_credential(**arguments: Any) -> Any:
        if not (credential := bearer()):
            raise TokenRequired("This needs the header `Authorization: Bearer <seat token>`.")
        return view(credential=credential, **arguments)

    return documented(with_credential, security=[_TOKEN, _KEY])


def key_required(view: View) -> View:
    """Require an account's key, and pass it to the view as `key`. The view must check it."""

    @wraps(view)
    def with_key(**arguments: Any) -> Any:
        if not (key := bearer()):
            raise TokenRequired("This needs the header `Authorization: Bearer <account key>`.")
        return view(key=key, **arguments)

    return documented(with_key, security=[_KEY])


def key_optional(view: View) -> View:
    """Pass the view an account's key as `key`, or `None` if the header holds anything else."""

    @wraps(view)
    def with_any_key(**arguments: Any) -> Any:
        key = bearer()
        return view(key=key if key.startswith(PREFIX) else None, **arguments)

    return documented(with_any_key, security=[{}, _KEY])


def recognise_trusted(accounts: frozenset[str]) -> None:
    """Mark the request as trusted if it has the valid key of one of these accounts.

    This runs before the limits. Any other request is limited by its address.
    """
    with contextlib.suppress(TokenInvalid, StoreUnavailable, StoreError):
        if account_named_in(key := bearer()) in accounts:
            request.environ["greed.trusted_account"] = service().accounts.authenticate(key)


def caller_of(credential: str, seat: int | None = None) -> Caller:
    """Return who is making a move. A key is checked here, and a token by the game itself."""
    if credential.startswith(PREFIX):
        return Caller(account=service().accounts.authenticate(credential), seat=seat)
    return Caller(token_hash=hashed(credential), seat=seat)
