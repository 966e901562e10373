"""Finds or creates the player's account on a server, and stores its key in a file."""

import contextlib
import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import click
import httpx
import platformdirs

from greed.cli.narration import printable
from greed.cli.play.errors import OPTIONAL_SECONDS, explain
from greed.client.client import Client
from greed.client.errors import ApiError
from greed.wire import Account

KEY = re.compile(r"account_[-\w]{1,200}", re.ASCII)
DEFAULT_NAME = "Player 1"


class KeyFile:
    """The account keys for one server, one on each line, readable only by the file's owner.

    Lines are only appended, so neither a crash nor a second process can lose a key.
    """

    def __init__(self, server: str) -> None:
        folder = os.environ.get("GREED_KEYS_DIR") or platformdirs.user_config_path("greed") / "keys"
        host = re.sub(r"[^\w.-]", "_", httpx.URL(server).netloc.decode())[:100]
        # The hash separates servers that differ only in scheme or path.
        self.path = Path(folder) / f"{host}-{hashlib.sha256(server.encode()).hexdigest()[:16]}"

    def lines(self) -> list[str]:
        """Return the stored keys, oldest first. Any of them may be damaged."""
        try:
            text = self.path.read_text("utf-8-sig", errors="replace")
        except FileNotFoundError:
            return []
        if self.path.stat().st_mode & 0o077:
            self.path.chmod(0o600)
        return text.split()

    def open_to_append(self) -> BinaryIO:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return open(self.path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600))


def add_key(file: BinaryIO, key: str) -> None:
    file.write(f"\n{key}\n".encode())  # The line before may have been cut short.
    file.flush()
    os.fsync(file.fileno())


class Keyring:
    """Finds the player's account, and gives its key to the client.

    If there is no key `file`, or the account cannot be used, the player continues as a guest.
    """

    def __init__(self, client: Client, file: KeyFile | None, warn: Callable[[str], None]) -> None:
        self._client = client
        self._file = file
        self._warn = warn
        self._tried: set[str] = set()
        self._account: Account | None = None
        self._is_new = False

    @property
    def may_have_account(self) -> bool:
        return self._file is not None

    def find(self) -> Account | None:
        """Return the account of the oldest valid key, so that every process picks the same one."""
        if self._account or not self._file:
            return self._account
        try:
            untried = [line for line in self._file.lines() if line not in self._tried]
        except OSError as error:
            self._continue_as_guest(f"Cannot use {self._file.path}: {error.strerror}.")
            return None
        if untried:
            path = printable(self._file.path)
            self._account = next(filter(None, map(self._look_up, untried)), None)
            if self._file and not self._account:
                self._warn(
                    f"The server does not accept any key in {path}. The file is damaged, or the "
                    "account no longer exists. Your next game will create a new account."
                )
        return self._account

    def find_or_create(self, name: str) -> Account | None:
        """Return the account, creating it if necessary. Raise `ApiError` for an invalid name."""
        if self.find() or not self._file:
            return self._account
        try:
            # Open the file first, to avoid creating an account whose key cannot be saved.
            with self._file.open_to_append() as file:
                issued = self._client.create_account(name=name, retry_seconds=OPTIONAL_SECONDS)
                add_key(file, issued.key)
            self._is_new = True
        except OSError as error:
            self._continue_as_guest(f"Cannot save a key in {self._file.path}: {error.strerror}.")
        except ApiError as error:
            if "name" in error.errors:
                raise
            self._continue_as_guest(f"Could not create an account. {explain(error)}")
        return self.find()

    def rename(self, name: str) -> Account:
        self.require()
        self._account = self._client.rename_account(name=name, retry_seconds=OPTIONAL_SECONDS)
        return self._account

    def adopt_name(self, name: str) -> None:
        """Give the account the name that a game has accepted, unless it has a name of its own.

        A new account may have a name that the game then refused. An account with a chosen name
        keeps it, because the player may be a visitor at this computer.
        """
        account = self._account
        if account and account.name != name and (self._is_new or account.name == DEFAULT_NAME):
            with contextlib.suppress(ApiError):  # The game can go on without it.
                self.rename(name)

    def require(self) -> Account:
        if not (account := self.find()):
            raise click.ClickException(
                "You have no account at this address. Playing a game there creates one."
            )
        return account

    def _look_up(self, line: str) -> Account | None:
        self._tried.add(line)
        if not (self._file and KEY.fullmatch(line)):
            return None
        try:
            found = self._client.get_account(token=line)
        except ApiError as refusal:
            if refusal.code != "token_invalid":
                self._continue_as_guest(explain(refusal))
            return None
        self._client.key = line
        return found

    def _continue_as_guest(self, cause: str) -> None:
        self._file = None
        self._warn(f"{printable(cause)} Continuing as a guest.")
