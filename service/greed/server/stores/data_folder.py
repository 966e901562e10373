"""The folder in which `greed serve` keeps the games when no Redis is named."""

import hashlib
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from greed.settings import SetupError
from greed.support.file_lock import file_lock

_LONGEST_SOCKET_PATH = 100
_PROBE_BYTES = 1 << 20


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.redis = path / "redis"
        self.saved_games = path / "games.jsonl"

    def socket(self) -> Path:
        """Return the path of Redis's socket, in a folder that only this user can enter.

        A socket's path has a length limit, so a deep data folder has it in the temp folder.
        """
        if len(bytes(path := self.redis / "redis.sock")) <= _LONGEST_SOCKET_PATH:
            return path
        digest = hashlib.sha256(bytes(self.path.resolve())).hexdigest()[:16]
        folder = Path(tempfile.gettempdir()) / f"greed-{digest}"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = folder.lstat()
        if found.st_uid != os.getuid() or found.st_mode != stat.S_IFDIR | 0o700:
            raise SetupError(f"{folder} is not private to this user. Remove it, or set TMPDIR.")
        return folder / "redis.sock"

    def check_room(self) -> None:
        """Raise SetupError unless the disk takes another megabyte.

        This really writes, because a quota or a read-only mount does not show in the free space.
        """
        try:
            with tempfile.TemporaryFile(dir=self.redis) as probe:
                probe.write(os.urandom(_PROBE_BYTES))
                probe.flush()
                os.fsync(probe.fileno())
        except OSError as error:
            raise SetupError(
                f"The disk that holds {self.redis} takes no more writes: {error.strerror}."
            ) from None

    def locked(self) -> AbstractContextManager[int]:
        """Create the folder if needed, and keep other greed processes out of it."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            (lock := self.path / "lock").open("a").close()
        except OSError as error:
            raise SetupError(
                f"Cannot use {self.path} as the data folder: {error.strerror}. Set GREED_DATA_DIR."
            ) from None
        in_use = f"Another greed process is using {self.path}. Stop it, or set GREED_DATA_DIR."
        return file_lock(lock, if_held=SetupError(in_use))


@contextmanager
def private_file(path: Path) -> Iterator[BinaryIO]:
    """Write a file that only its owner can read. It appears at `path` once it is complete."""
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
