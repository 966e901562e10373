"""The terminal table's side of the public API: requests, repeated until they are answered."""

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
_WORTH_REPEATING = (429, 502, 503, 504)
# The API's own words for these are meant for a programmer.
_REWORDED = {
    "game_not_found": "This server has no such game. Check that the link is whole.",
    "token_invalid": "This link does not hold a seat in the game. Check that it is whole.",
    "invite_invalid": "Taking a seat in this game needs its whole invite link.",
}
_REWORDED_FOR_A_KEY = {"token_invalid": "The server has stopped knowing your account's key."}


class Refused(click.ClickException):
    """A problem from the server. `code` is an open set."""

    def __init__(self, problem: Json, by_key: bool = False) -> None:
        self.code: str = problem["code"]
        self.errors: dict[str, list[str]] = problem.get("errors") or {}
        reworded = _REWORDED | (_REWORDED_FOR_A_KEY if by_key else {})
        super().__init__(reworded.get(self.code) or printable(problem.get("detail", self.code)))


class NotUnderstood(click.ClickException):
    """The server has nothing at that path, or is not Greed's."""


class Client:
    def __init__(self, http: httpx.Client, on_trouble: Callable[[str], None]) -> None:
        self._http = http
        self._on_trouble = on_trouble
        self._has_answered = False

    def get(
        self, path: str, credential: str | None = None, optional: bool = False, **params: int | str
    ) -> Json:
        """Empty if the answer is still being worked out."""
        request = self._http.build_request("GET", path, params=params, headers=_bearer(credential))
        return self._send(request, optional)

    def get_all(self, path: str, name: str, key: str, **params: Any) -> list[Json]:
        """The list called `name`, from every page."""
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

    def _send(self, request: httpx.Request, optional: bool) -> Json:
        """Every attempt carries the same key, so a move whose reply was lost is not made twice.

        An `optional` request is not worth a long wait for a busy server.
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
                if response.status_code not in _WORTH_REPEATING or attempt == _ATTEMPTS:
                    return self._read(response)
                trouble = "The server is busy."
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    pause = int(asked)
                if optional and pause > _OPTIONAL_PAUSE_SECONDS:
                    return self._read(response)
            if attempt == 1:
                self._on_trouble(f"{trouble} Trying again.")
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
        raise NotUnderstood(
            f"{self._http.base_url} did not answer like a Greed server "
            f"(HTTP {response.status_code}). Check the address."
        )

    def _unreachable(self, error: httpx.RequestError) -> click.ClickException:
        advice = "" if self._has_answered else "\nStart a server with `greed serve`, or name one."
        cause = printable(error) or type(error).__name__
        return click.ClickException(f"No answer from {self._http.base_url} ({cause}).{advice}")


def _bearer(credential: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {credential}"} if credential else {}
