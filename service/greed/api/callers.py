"""Reading the `Authorization` header: a seat's token, or an account's key."""

import contextlib
from functools import wraps
from typing import Any

from flask import Response, request

from greed.accounts.credentials import PREFIX, account_named_in
from greed.api.blueprint import View, documented
from greed.api.context import service
from greed.auth.credentials import hashed
from greed.auth.refusals import TokenInvalid, TokenRequired
from greed.games.credentials import Caller
from greed.redis_link.errors import StoreError, StoreUnavailable

_TOKEN, _KEY = {"seatToken": ()}, {"accountKey": ()}


def bearer() -> str:
    scheme, _, credential = request.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else ""


def credential_required(view: View) -> View:
    """Gives the view `credential`: a token or a key, for `caller_of`."""

    @wraps(view)
    def with_credential(**arguments: Any) -> Response:
        if not (credential := bearer()):
            raise TokenRequired("A move needs the header `Authorization: Bearer <seat token>`.")
        return view(credential=credential, **arguments)

    return documented(with_credential, security=[_TOKEN, _KEY])


def key_required(view: View) -> View:
    """Gives the view `key`, which is yet to be checked."""

    @wraps(view)
    def with_key(**arguments: Any) -> Response:
        if not (key := bearer()):
            raise TokenRequired("This needs the header `Authorization: Bearer <account key>`.")
        return view(key=key, **arguments)

    return documented(with_key, security=[_KEY])


def key_optional(view: View) -> View:
    """Gives the view `key`, or None. Anything else in the header is ignored."""

    @wraps(view)
    def with_any_key(**arguments: Any) -> Response:
        key = bearer()
        return view(key=key if key.startswith(PREFIX) else None, **arguments)

    return documented(with_any_key, security=[{}, _KEY])


def recognise_trusted(accounts: frozenset[str]) -> None:
    """Before the limits. A key that only claims such an account is limited by its address."""
    with contextlib.suppress(TokenInvalid, StoreUnavailable, StoreError):
        if account_named_in(key := bearer()) in accounts:
            request.environ["greed.trusted_account"] = service().accounts.authenticate(key)


def caller_of(credential: str, seat: int | None = None) -> Caller:
    if credential.startswith(PREFIX):
        return Caller(account=service().accounts.authenticate(credential), seat=seat)
    return Caller(token_hash=hashed(credential), seat=seat)
