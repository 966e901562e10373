"""Sends API requests, and retries them when the connection drops or the server is busy."""

import uuid
from collections.abc import Callable
from time import sleep
from typing import Any

import click
import httpx

from greed.cli.narration import printable

Json = dict[str, Any]

LONG_POLL_SECONDS = 20
_ATTEMPTS = 8
_OPTIONAL_PAUSE_SECONDS = 2
_RETRY_STATUSES = (429, 502, 503, 504)
# The API's messages for these codes are written for programmers, so players get these instead.
_MESSAGES = {
    "game_not_found": "This server has no such game. Check that you copied the whole link.",
    "token_invalid": "This link is not valid for any seat. Check that you copied all of it.",
    "invite_invalid": "To join this game, you need its complete invite link.",
}
_MESSAGES_FOR_A_KEY = {"token_invalid": "The server no longer accepts your account's key."}


class Refused(click.ClickException):
    """The server refused a request. A newer server may send a `code` that is not known here."""

    def __init__(self, problem: Json, by_key: bool = False) -> None:
        self.code: str = problem["code"]
        self.errors: dict[str, list[str]] = problem.get("errors") or {}
        reworded = _MESSAGES | (_MESSAGES_FOR_A_KEY if by_key else {})
        super().__init__(reworded.get(self.code) or printable(problem.get("detail", self.code)))


class UnexpectedReply(click.ClickException):
    """The server has no such route, or it is not a Greed server."""


class Client:
    def __init__(self, http: httpx.Client, warn: Callable[[str], None]) -> None:
        self._http = http
        self._warn = warn
        self._has_answered = False

    def get(
        self, path: str, credential: str | None = None, optional: bool = False, **params: int | str
    ) -> Json:
        """Return the reply's body, or `{}` if the server is still preparing it (202)."""
        request = self._http.build_request("GET", path, params=params, headers=_bearer(credential))
        return self._send(request, optional)

    def get_all(self, path: str, name: str, key: str, **params: Any) -> list[Json]:
        """Fetch every page, and return all the items of the list called `name`."""
        page = self.get(path, key, **params)
        found: list[Json] = page[name]
        while page["next_cursor"]:
            page = self.get(path, key, **params, cursor=page["next_cursor"])
            found += page[name]
        return found

    def post(
        self, path: str, body: Json, credential: str | None = None, optional: bool = False
    ) -> Json:
        headers = {"Idempotency-Key": str(uuid.uuid4()), **_bearer(credential)}
        request = self._http.build_request("POST", path, json=body, headers=headers)
        return self._send(request, optional)

    def patch(self, path: str, body: Json, credential: str) -> Json:
        request = self._http.build_request("PATCH", path, json=body, headers=_bearer(credential))
        return self._send(request, optional=True)

    def _send(self, request: httpx.Request, optional: bool) -> Json:
        """Send the request, retrying with the same idempotency key so that no move is made twice.

        An `optional` request is not retried if the server asks for a long wait.
        """
        attempt = 0
        while True:
            attempt += 1
            pause = min(2.0**attempt / 8, 5)
            try:
                response = self._http.send(request)
            except httpx.RequestError as error:
                # A server that has never answered is more likely absent than busy.
                if not self._has_answered or attempt == _ATTEMPTS:
                    raise self._unreachable(error) from error
                trouble = "The connection dropped."
            else:
                self._has_answered = True
                if response.status_code not in _RETRY_STATUSES or attempt == _ATTEMPTS:
                    return self._read(response)
                trouble = "The server is busy."
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    pause = int(asked)
                if optional and pause > _OPTIONAL_PAUSE_SECONDS:
                    return self._read(response)
            if attempt == 1:
                self._warn(f"{trouble} Trying again.")
            sleep(pause)

    def _read(self, response: httpx.Response) -> Json:
        if response.status_code == httpx.codes.ACCEPTED:
            return {}
        try:
            body = response.json()
        except ValueError:
            body = None
        if isinstance(body, dict) and response.is_success:
            return body
        if isinstance(body, dict) and body.get("code") not in (None, "not_found"):
            by_key = response.request.headers.get("Authorization", "").startswith("Bearer account_")
            raise Refused(body, by_key)
        raise UnexpectedReply(
            f"{self._http.base_url} did not answer like a Greed server "
            f"(HTTP {response.status_code}). Check the address."
        )

    def _unreachable(self, error: httpx.RequestError) -> click.ClickException:
        advice = "" if self._has_answered else "\nStart a server with `greed serve`, or give a URL."
        cause = printable(error) or type(error).__name__
        return click.ClickException(f"No answer from {self._http.base_url} ({cause}).{advice}")


def _bearer(credential: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {credential}"} if credential else {}
