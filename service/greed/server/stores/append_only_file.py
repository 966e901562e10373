"""Repairs Redis's append-only file before Redis starts, or explains why Redis cannot load it.

Run as a program, it repairs the files in the current folder, and then becomes the Redis command
that it is given. docker-compose.yml starts its Redis in this way.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

from greed.server.stores.data_folder import private_file
from greed.settings import SetupError
from greed.support.logs import notice

_MANIFEST = "appendonlydir/appendonly.aof.manifest"
_EMPTY_SNAPSHOT_BYTES = 128
_MULTI, _EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"\r\nEXEC\r\n"
_START_OF_COMMAND = re.compile(rb"\*\d+\r\n\$\d+\r\n[A-Za-z]+\r\n")
# This matches what Redis and Valkey write in their logs.
_DAMAGE = re.compile(
    "Bad file format|Unexpected end of file|[Uu]nknown command|truncated file|FATAL AOF MANIFEST"
    "|Wrong signature|Wrong RDB checksum|Internal error in RDB|in RDB file|Short read"
)


def prepare(folder: Path, program: str) -> None:
    """Make the files in `folder` safe for `program` to load, or raise SetupError."""
    _check_nothing_is_ignored(folder)
    if path := _current_file(folder):
        _cut_damaged_tail(path, program)


def _cut_damaged_tail(path: Path, program: str) -> None:
    """Copy the file and run `redis-check-aof --fix` on it, if only its last write is damaged.

    The fix drops everything from the damage on. An incomplete last write is safe to drop, because
    Redis acknowledges a write only once all of it is on disk. This runs before every start, because
    Redis does not always notice one: it accepts zeros in place of the end of a value.
    """
    if not (intact := re.search(rb"ok_up_to=(\d+)", _run_checker(program, path).stdout)):
        return
    with path.open("rb") as file:
        file.seek(int(intact[1]))
        if not (tail := file.read()) or _has_later_write(tail):
            return
        file.seek(0)
        copy = path.parents[1] / f"{path.name}.{time.time_ns()}.damaged"
        with private_file(copy) as out:
            shutil.copyfileobj(file, out)
    if _run_checker(program, "--fix", path).returncode == 0:
        notice(
            f"Cut an incomplete write of {len(tail)} bytes, such as a power cut leaves, from the "
            f"end of {path}. A copy of the file as it was is in {copy}."
        )


def _check_nothing_is_ignored(folder: Path) -> None:
    """Raise SetupError if Redis would start empty beside files that hold data.

    It loads only what the manifest lists. Without a manifest, it overwrites the other files.
    """
    if (folder / _MANIFEST).exists():
        return
    # A first start that was interrupted leaves no more than an empty snapshot and an empty file.
    for path in [*folder.glob("dump.rdb"), *folder.glob("appendonlydir/appendonly.aof.*")]:
        if path.stat().st_size > (_EMPTY_SNAPSHOT_BYTES if path.suffix == ".rdb" else 0):
            raise SetupError(
                f"Redis would start empty and ignore {path}, because {folder / _MANIFEST} is "
                "missing. Put that file back, or move the folder away and import an export."
            )


def advice(folder: Path, program: str, log: str) -> str | None:
    """Return what to do if Redis's `log` shows that it could not load its data."""
    if not _DAMAGE.search(log):
        return None
    damaged = f"Redis cannot load its data, which is damaged: see {folder / 'redis.log'}."
    if (path := _current_file(folder)) is None or path.name not in log:
        return f"{damaged} Move the folder away and import an export."
    copy = shlex.join(["cp", "-a", str(folder), f"{folder}.damaged"])
    # The command names the file, because Valkey 9.1.0's checker fails on a manifest.
    repair = shlex.join([_checker(program), "--fix", str(path)])
    return (
        f"{damaged} To keep a copy, then drop every write from the damage on, run "
        f"`{copy} && {repair}`. If that fails, move the folder away and import an export."
    )


def _has_later_write(tail: bytes) -> bool:
    """Return whether `tail`, which starts with a damaged write, goes on to another.

    A move is a transaction. The checker's tail starts at its MULTI, and only EXEC completes it.
    """
    return _EXEC in tail if tail.startswith(_MULTI) else bool(_START_OF_COMMAND.search(tail, 1))


def _checker(program: str) -> str:
    path = Path(program)
    return str(path.with_name(path.name.replace("server", "check-aof")))


def _run_checker(program: str, *arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
    """Run the server under its checker's name. The two are one program, which looks at its name."""
    command = [_checker(program), *arguments]
    return subprocess.run(
        command, executable=program, input=b"y\n", capture_output=True, check=False
    )


def _current_file(folder: Path) -> Path | None:
    """Return the file that Redis appends to, or None if it is missing or empty."""
    if not (manifest := folder / _MANIFEST).exists():
        return None
    names = re.findall(r"^file ([\w.]+) .*\btype i\b", manifest.read_text(errors="replace"), re.M)
    path = manifest.with_name(names[-1]) if names else None
    return path if path and path.is_file() and path.stat().st_size else None


if __name__ == "__main__":
    try:
        prepare(Path.cwd(), sys.argv[1])
    except SetupError as error:
        sys.exit(f"Error: {error}")
    os.execvp(sys.argv[1], sys.argv[1:])
