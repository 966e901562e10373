"""Puts the client library's errors, which are written for programmers, into a player's words."""

import time
from collections.abc import Callable

from greed.cli.narration import printable
from greed.client.errors import ApiError

# How long to keep retrying a request that the game can do without, such as for a review.
OPTIONAL_SECONDS = 2

_WARN_EVERY_SECONDS = 30
_MESSAGES = {
    "game_not_found": "This server has no such game. Check that you copied the whole link.",
    "token_invalid": "The server does not accept this link or your account's key. If you gave a "
    "link, check that you copied all of it.",
    "invite_invalid": "To join this game, you need its complete invite link.",
}


def explain(error: ApiError) -> str:
    return _MESSAGES.get(error.code) or printable(error.detail)


class RetryWarning:
    """Tells the player that a request is being retried, but not at every attempt."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._quiet_until = 0.0

    def __call__(self, error: ApiError) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _WARN_EVERY_SECONDS
            trouble = "The server is busy." if error.status else "The connection dropped."
            self._warn(f"{trouble} Trying again.")
