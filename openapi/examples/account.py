"""What bot.py and community.py share: calling the generated SDK, and keeping a key and a cursor."""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import ParamSpec, TypeVar
from uuid import uuid4

import httpx
from greed_client import AuthenticatedClient, Client, models
from greed_client.api.accounts import create_account, list_account_games, list_notices
from greed_client.types import UNSET, Unset

P = ParamSpec("P")
T = TypeVar("T")


class Refused(Exception):
    def __init__(self, problem: models.Problem) -> None:
        super().__init__(f"{problem.code}: {problem.detail}")
        self.problem = problem


def once() -> str:
    return str(uuid4())


def call(send: Callable[P, T | models.Problem | None], *args: P.args, **kwargs: P.kwargs) -> T:
    """Resending is safe: with the same idempotency key, a change is made only once."""
    for pause in (0, 0.5, 2, 10, 60):
        time.sleep(pause)
        try:
            reply = send(*args, **kwargs)
        except httpx.TransportError:
            continue
        if isinstance(reply, models.Problem):
            if reply.status != 429 and reply.status < 500:
                raise Refused(reply)
        elif reply is not None:
            return reply
    raise SystemExit("The service does not answer.")


class Account:
    """Its file holds the key and the cursor. The service remembers the rest."""

    def __init__(self, file: Path, url: str, name: str) -> None:
        self._file = file
        if not file.exists():
            body = models.CreateAccountRequest(name)
            made = call(create_account.sync, client=Client(url), body=body, idempotency_key=once())
            self._save(made.key, 0)
        saved = json.loads(file.read_text())
        self.client = AuthenticatedClient(url, saved["key"], timeout=httpx.Timeout(40))
        self._after: int = saved["after"]

    def notices(self, catch_up: Callable[[], None]) -> Iterator[models.Notice]:
        """For ever. The cursor is saved after the work, so a crash may repeat but never skips."""
        while True:
            try:
                page = call(list_notices.sync, client=self.client, after=self._after, wait=30)
            except Refused as refused:
                if isinstance(after := refused.problem.next_after, Unset):
                    raise
                catch_up()  # `cursor_expired`: the notices are gone, and the lists are not.
            else:
                yield from page.notices
                after = page.next_after
            self._after = after
            self._save(self.client.token, after)

    def games(
        self, asked: bool | Unset = UNSET, on_turn: bool | Unset = UNSET
    ) -> Iterator[models.Game]:
        cursor: str | Unset | None = UNSET
        while cursor is not None:
            page: models.GamePage = call(
                list_account_games.sync,
                client=self.client,
                asked=asked,
                on_turn=on_turn,
                cursor=cursor,
            )
            yield from page.games
            cursor = page.next_cursor

    def _save(self, key: str, after: int) -> None:
        draft = self._file.with_name(f"{self._file.name}.new")
        draft.touch(0o600)
        draft.write_text(json.dumps({"key": key, "after": after}))
        draft.replace(self._file)
