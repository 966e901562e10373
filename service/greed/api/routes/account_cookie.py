"""Keeps a copy of the web table's account in a cookie.

Safari deletes what a site's scripts have stored after a week without a visit, but keeps cookies
that the server set. The table reads its account back from here. These routes are not part of the
API, and nothing else reads the cookie, so it is never a credential.

No other origin can read or set it through a browser, because the service never sends
`Access-Control-Allow-Credentials`.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import timedelta
from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from greed.api.problems import Problem

blueprint = Blueprint("account_cookie", __name__, url_prefix="/web/account")

_LIFETIME = timedelta(days=400)  # The most that browsers allow. Each visit starts it again.
_Text = Annotated[str, msgspec.Meta(max_length=128)]


class _SavedAccount(msgspec.Struct):
    id: _Text
    name: _Text
    key: _Text


class _CookieRequest(msgspec.Struct):
    account: _SavedAccount
    https: bool  # Behind a proxy, only the page knows.


@blueprint.before_request
def name_operation() -> None:
    request.environ["greed.operation"] = "page"


@blueprint.get("/copy")
def read_copy() -> Response:
    """Return the account in the cookie, or null if there is none or it is damaged."""
    try:
        stored = urlsafe_b64decode(request.cookies.get(_cookie_name(), ""))
        account = msgspec.json.decode(stored, type=_SavedAccount)
    except (ValueError, msgspec.DecodeError):
        account = None
    headers = {
        "Cache-Control": "no-store, no-transform",
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(msgspec.json.encode(account), content_type="application/json", headers=headers)


@blueprint.put("/copy")
def keep_copy() -> Response:
    request.max_content_length = 2048
    try:
        wanted = msgspec.json.decode(request.get_data(), type=_CookieRequest)
    except (ValueError, msgspec.DecodeError) as error:
        raise Problem("invalid_request", f"This is not an account to keep: {error}.") from None
    response = Response(status=204)
    response.set_cookie(
        _cookie_name(),
        urlsafe_b64encode(msgspec.json.encode(wanted.account)).decode(),
        max_age=_LIFETIME,
        # With no path, the browser sends it only to this folder, under whatever prefix it sees.
        path=None,
        secure=wanted.https,
        httponly=True,
        samesite="Strict",
    )
    return response


def _cookie_name() -> str:
    """Return a name that differs for two services on one host, which share a browser's cookies."""
    port = request.host.rpartition(":")[2]
    return f"greed_account_{port}" if port.isdecimal() else "greed_account"
