"""Where `greed play` keeps its account keys: a file for each server, for its owner's eyes only."""

import hashlib
import os
import re
from pathlib import Path
from typing import BinaryIO

import httpx
import platformdirs

KEY = re.compile(r"account_[-\w]{1,200}", re.ASCII)


class KeyFile:
    """A key to a line. Lines are only ever added, so no crash and no second process loses one."""

    def __init__(self, server: str) -> None:
        folder = os.environ.get("GREED_KEYS_DIR") or platformdirs.user_config_path("greed") / "keys"
        host = re.sub(r"[^\w.-]", "_", httpx.URL(server).netloc.decode())[:100]
        # The scheme and the path tell servers apart too.
        self.path = Path(folder) / f"{host}-{hashlib.sha256(server.encode()).hexdigest()[:16]}"

    def lines(self) -> list[str]:
        """Oldest first. Any of them may be damaged."""
        try:
            text = self.path.read_text("utf-8-sig", errors="replace")
        except FileNotFoundError:
            return []
        if self.path.stat().st_mode & 0o077:
            self.path.chmod(0o600)
        return text.split()

    def open_to_add(self) -> BinaryIO:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return open(self.path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600))


def add_key(file: BinaryIO, key: str) -> None:
    file.write(f"\n{key}\n".encode())  # The line before may have been cut short.
    file.flush()
    os.fsync(file.fileno())
