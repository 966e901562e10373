"""An account that follows its notices. bot.py uses it."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from calls import Refused, anonymous, call, new_key, signed_in
from greed_client import models
from greed_client.api.accounts import create_account, list_account_games, list_notices
from greed_client.types import UNSET, Unset


class Account:
    """Saves its key and its place in the notices to a file. The service stores everything else."""

    def __init__(self, file: Path, url: str, name: str) -> None:
        self._file = file
        if not file.exists():
            body = models.CreateAccountRequest(name)
            made = call(
                create_account.sync, client=anonymous(url), body=body, idempotency_key=new_key()
            )
            self._save(made.key, 0)
        saved = json.loads(file.read_text())
        self.client = signed_in(url, saved["key"])
        self._after: int = saved["after"]

    def notices(self, catch_up: Callable[[], None]) -> Iterator[models.Notice]:
        """Yield notices for ever, and call `catch_up` if some expired before they were read.

        The place is saved after the caller has handled a page. A crash can therefore repeat a
        notice, but never skips one.
        """
        while True:
            try:
                page = call(list_notices.sync, client=self.client, after=self._after, wait=30)
            except Refused as refused:
                if isinstance(after := refused.problem.next_after, Unset):
                    raise
                catch_up()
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
