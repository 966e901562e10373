"""The player's account on one server. Play goes on without one, whatever stands in its way."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import click

from greed.cli.narration import printable
from greed.cli.play.client import Client, NotUnderstood, Refused
from greed.cli.play.key_file import KEY, KeyFile, add_key


@dataclass(frozen=True, slots=True)
class Account:
    id: str
    name: str
    key: str = field(repr=False)


class Keyring:
    """With no `file`, the player is a guest."""

    def __init__(self, client: Client, file: KeyFile | None, warn: Callable[[str], None]) -> None:
        self._client = client
        self._file = file
        self._warn = warn
        self._tried: set[str] = set()
        self._account: Account | None = None

    @cached_property
    def server_has_accounts(self) -> bool:
        """Release 1.0 has none, nor rematches."""
        try:
            self._client.get("/v1/account")
        except NotUnderstood:
            return False
        except Refused as refusal:
            return refusal.code == "token_required"
        return False

    @property
    def may_have_account(self) -> bool:
        return self._file is not None and self.server_has_accounts

    def find(self) -> Account | None:
        """The account of the oldest key that the server knows, so that every process agrees."""
        if self._account or not self._file:
            return self._account
        try:
            untried = [line for line in self._file.lines() if line not in self._tried]
        except OSError as error:
            self._do_without(f"Cannot use {self._file.path}: {error.strerror}.")
            return None
        if untried and self.server_has_accounts:
            path = printable(self._file.path)
            self._account = next(filter(None, map(self._recognise, untried)), None)
            if self._file and not self._account:
                self._warn(
                    f"The server knows no key in {path}: the file is damaged, or the account is "
                    "gone. Your next game starts a new account."
                )
        return self._account

    def find_or_create(self, name: str) -> Account | None:
        """Raises Refused if the name will not do."""
        if self.find() or not (self._file and self.server_has_accounts):
            return self._account
        try:
            # Opened first, so that no account is made whose key could not be kept.
            with self._file.open_to_add() as file:
                key = self._client.post("/v1/accounts", {"name": name}, optional=True)["key"]
                add_key(file, key)
        except OSError as error:
            self._do_without(f"Cannot keep a key in {self._file.path}: {error.strerror}.")
        except click.ClickException as error:
            if isinstance(error, Refused) and "name" in error.errors:
                raise
            self._do_without(f"No account was made. {error.message}")
        return self.find()

    def require(self) -> Account:
        if not self.server_has_accounts:
            raise click.ClickException(
                "This server has no accounts, so it keeps no list of your games and no standings. "
                "A seat's own link resumes it."
            )
        if not (account := self.find()):
            raise click.ClickException(
                "You have no account at this address. Your first game there makes one."
            )
        return account

    def _recognise(self, line: str) -> Account | None:
        self._tried.add(line)
        if not (self._file and KEY.fullmatch(line)):
            return None
        try:
            found = self._client.get("/v1/account", line)
        except Refused as refusal:
            if refusal.code != "token_invalid":
                self._do_without(refusal.message)
            return None
        return Account(found["id"], found["name"], line)

    def _do_without(self, cause: str) -> None:
        self._file = None
        self._warn(f"{printable(cause)} Going on as a guest.")
