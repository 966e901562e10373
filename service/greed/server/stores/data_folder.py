"""The folder that holds a local service's games."""

import fcntl
import hashlib
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from greed.settings import SetupError

_LONGEST_SOCKET_PATH = 100
_ROOM_BYTES = 1 << 20


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.redis = path / "redis"
        self.saved_games = path / "games.jsonl"

    def socket(self) -> Path:
        """In a folder that only this user can enter; elsewhere if the path would be too long."""
        if len(bytes(path := self.redis / "redis.sock")) <= _LONGEST_SOCKET_PATH:
            return path
        digest = hashlib.sha256(bytes(self.path.resolve())).hexdigest()[:16]
        folder = Path(tempfile.gettempdir()) / f"greed-{digest}"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = folder.lstat()
        if found.st_uid != os.getuid() or found.st_mode != stat.S_IFDIR | 0o700:
            raise SetupError(f"{folder} is not this user's alone. Remove it, or set TMPDIR.")
        return folder / "redis.sock"

    def check_room(self) -> None:
        """By writing, since a quota or a read-only mount does not show in the free space."""
        try:
            with tempfile.TemporaryFile(dir=self.redis) as probe:
                probe.write(os.urandom(_ROOM_BYTES))
                probe.flush()
                os.fsync(probe.fileno())
        except OSError as error:
            raise SetupError(
                f"The disk that holds {self.redis} takes no more writes: {error.strerror}."
            ) from None

    @contextmanager
    def locked(self) -> Iterator[int]:
        """Gives the lock's descriptor: a child that inherits it keeps the folder locked."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = (self.path / "lock").open("a")
        except OSError as error:
            raise SetupError(
                f"Cannot use {self.path} as the data folder: {error.strerror}. Set GREED_DATA_DIR."
            ) from None
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise SetupError(
                    f"Another greed process is using {self.path}. Stop it, or set GREED_DATA_DIR."
                ) from None
            yield lock.fileno()


@contextmanager
def private_file(path: Path) -> Iterator[BinaryIO]:
    """Readable by its owner alone, and in place only once it is whole and on disk."""
    try:
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
    try:
        with os.fdopen(descriptor, "wb") as out:
            yield out
            out.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        Path(draft).unlink(missing_ok=True)
