"""Repairs the private Redis's append-only file, or explains why Redis cannot load it."""

import re
import shlex
import shutil
import subprocess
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


def ends_mid_command(folder: Path) -> bool:
    """Return whether the last write is incomplete, as after a power cut.

    Redis does not always notice: it accepts zeros in place of the end of a value.
    """
    if (path := _current_file(folder)) is None:
        return False
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2))
        return file.read() != b"\r\n"


def cut_damaged_tail(folder: Path, program: str) -> bool:
    """Copy the file and run `redis-check-aof --fix` on it, if only its last write is damaged.

    Returns whether it did. The fix drops everything from the damage on. An incomplete last write
    is safe to drop, because Redis acknowledges a write only once all of it is on disk.
    """
    if (path := _current_file(folder)) is None:
        return False
    if not (sound := re.search(rb"ok_up_to=(\d+)", _run_checker(program, path).stdout)):
        return False
    with path.open("rb") as file:
        file.seek(int(sound[1]))
        if not (tail := file.read()) or _has_later_write(tail):
            return False
        file.seek(0)
        with private_file(copy := folder / f"{path.name}.{time.time_ns()}.damaged") as out:
            shutil.copyfileobj(file, out)
    if _run_checker(program, "--fix", path).returncode:
        return False
    notice(
        f"Cut an incomplete write of {len(tail)} bytes, such as a power cut leaves, from the end "
        f"of {path}. A copy of the file as it was is in {copy}."
    )
    return True


def check_nothing_is_ignored(folder: Path) -> None:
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
    """Return the path of the server's own `redis-check-aof` or `valkey-check-aof`."""
    name = Path(program).name.replace("server", "check-aof")
    if checker := shutil.which(Path(program).with_name(name)) or shutil.which(name):
        return str(checker)
    raise SetupError(f"Redis's data needs checking with {name}. Put it on PATH.")


def _run_checker(program: str, *arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
    command = [_checker(program), *arguments]
    return subprocess.run(command, input=b"y\n", capture_output=True, check=False)


def _current_file(folder: Path) -> Path | None:
    """Return the file that Redis appends to, or None if it is missing or empty."""
    if not (manifest := folder / _MANIFEST).exists():
        return None
    names = re.findall(r"^file ([\w.]+) .*\btype i\b", manifest.read_text(errors="replace"), re.M)
    path = manifest.with_name(names[-1]) if names else None
    return path if path and path.is_file() and path.stat().st_size else None
