"""Mending the private Redis's append-only file, where that can lose nothing."""

import mmap
import os
import re
import shlex
import shutil
import time
from pathlib import Path

from greed.server.stores.data_folder import private_file
from greed.support.logs import notice

_MANIFEST = "appendonlydir/appendonly.aof.manifest"
_COMMAND = re.compile(rb"\*([1-9]\d{0,8})\r\n(?=\$\d{1,2}\r\n[A-Za-z]+\r\n)")
_ARGUMENT = re.compile(rb"\$(\d{1,10})\r\n")
_DAMAGE = re.compile(
    "Bad file format|Unexpected end of file|Unknown command|truncated file|FATAL AOF MANIFEST"
    "|Wrong signature|Wrong RDB checksum|Internal error in RDB|in RDB file|Short read"
)


def ends_badly(folder: Path) -> bool:
    """Redis would take zeros in place of the end of its last argument for the argument."""
    if (path := _last_file(folder)) is None:
        return False
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2))
        return file.read() != b"\r\n"


def cut_damaged_tail(folder: Path) -> bool:
    """Cuts what follows the last whole command, unless another command lies in it.

    A power cut leaves such a tail. Redis acknowledges a write only once it is whole on the disk.
    """
    if (path := _last_file(folder)) is None:
        return False
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        size, whole = len(data), 0
        while end := _end_of_command(data, whole):
            whole = end
        if whole == size or _COMMAND.search(data, whole + 1):
            return False
        copy = folder / f"{path.name}.{time.time_ns()}.damaged"
        with private_file(copy) as out:
            shutil.copyfileobj(file, out)
    os.truncate(path, whole)
    notice(
        f"Cut {size - whole} damaged bytes, as a power cut leaves, from the end of {path}. "
        f"Every whole write is kept. The file as it was is {copy}."
    )
    return True


def repair_advice(folder: Path, program: str, log: str) -> str | None:
    """What to do, if Redis's `log` shows that it stopped for damage to its files."""
    if not _DAMAGE.search(log):
        return None
    checker = Path(program).name.replace("server", "check-aof")
    copy = shlex.join(["cp", "-a", str(folder), f"{folder}.damaged"])
    repair = shlex.join([checker, "--fix", str(folder / _MANIFEST)])
    return (
        f"Redis cannot load its data, which is damaged: see {folder / 'redis.log'}. To keep a "
        f"copy, then drop every write from the damage on, run `{copy} && {repair}`. If that "
        "fails, move the folder away and import an export."
    )


def _last_file(folder: Path) -> Path | None:
    """The one that Redis appends to, unless it is empty."""
    if not (manifest := folder / _MANIFEST).exists():
        return None
    names = re.findall(r"^file ([\w.]+) .*\btype i\b", manifest.read_text(errors="replace"), re.M)
    path = manifest.with_name(names[-1]) if names else None
    return path if path and path.is_file() and path.stat().st_size else None


def _end_of_command(data: mmap.mmap, at: int) -> int | None:
    if not (command := _COMMAND.match(data, at)):
        return None
    at = command.end()
    for _ in range(int(command[1])):
        if not (argument := _ARGUMENT.match(data, at)):
            return None
        at = argument.end() + int(argument[1]) + 2
        if data[at - 2 : at] != b"\r\n":
            return None
    return at
