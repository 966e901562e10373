"""Calling the generated SDK, with retries and clear errors. play.py and bot.py use this."""

import sys
import time
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar
from uuid import uuid4

import httpx
from greed_client import AuthenticatedClient, Client, models

P = ParamSpec("P")
T = TypeVar("T")

PAUSES = (0.5, 2, 10, 60)  # The seconds to wait before each retry.


class CallFailed(Exception):
    pass


class Refused(CallFailed):
    """The service refused the request, and said why."""

    def __init__(self, problem: models.Problem) -> None:
        super().__init__(f"{problem.code}: {problem.detail}")
        self.problem = problem


def anonymous(url: str) -> Client:
    return Client(url, **_options())


def signed_in(url: str, token_or_key: str) -> AuthenticatedClient:
    return AuthenticatedClient(url, token_or_key, **_options())


def new_key() -> str:
    """Return an idempotency key. With one, a request that is sent twice acts only once."""
    return str(uuid4())


def call(send: Callable[P, T | models.Problem | None], *args: P.args, **kwargs: P.kwargs) -> T:
    """Return the reply. Retry after a lost reply, a 429 or a 5xx, since those may pass."""
    pauses = list(PAUSES)
    while True:
        try:
            reply = send(*args, **kwargs)
        except httpx.TransportError as error:
            failure = CallFailed(f"{error.request.url} did not answer: {error}")
        except httpx.HTTPStatusError as error:
            failure = _failure(error.response)
            if error.response.status_code != 429 and not error.response.is_server_error:
                raise failure from None
        else:
            if reply is None or isinstance(reply, models.Problem):
                raise CallFailed("The service did not send the expected reply.")
            return reply
        if not pauses:
            raise failure
        print(f"Trying again in {pauses[0]} s. {failure}", file=sys.stderr)
        time.sleep(pauses.pop(0))


def _options() -> dict[str, Any]:
    """Allow time for a long poll, and raise an exception for every error status.

    Left alone, the SDK returns `None` for a status that the spec does not list for the operation,
    and fails to parse an error page from a proxy.
    """

    def raise_for_status(response: httpx.Response) -> None:
        response.read()
        response.raise_for_status()

    hooks = {"response": [raise_for_status]}
    return {"timeout": httpx.Timeout(40), "httpx_args": {"event_hooks": hooks}}


def _failure(response: httpx.Response) -> CallFailed:
    if response.headers.get("Content-Type") == "application/problem+json":
        return Refused(models.Problem.from_dict(response.json()))
    return CallFailed(f"{response.url} answered {response.status_code} {response.reason_phrase}.")
