"""A lock that keeps a second process out of a file or a folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def file_lock(path: Path, if_held: Exception | None = None) -> Iterator[int]:
    """Lock an existing file or folder. If another process has it, raise `if_held`, or else wait.

    Yields the lock's file descriptor. The lock lasts until every process that has inherited the
    descriptor has closed it or died.
    """
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if if_held:
                raise if_held from None
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield descriptor
    finally:
        os.close(descriptor)
