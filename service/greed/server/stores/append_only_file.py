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
_MULTI, _EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"\r\nEXEC\r\n"
_START_OF_COMMAND = re.compile(rb"\*\d+\r\n\$\d+\r\n[A-Za-z]+\r\n")
# These two match what Redis and Valkey write in their logs.
_UNKNOWN_FORMAT = re.compile(r"Can't handle RDB format version|Bad file format.*\.base\.rdb")
_DAMAGE = re.compile(
    "Bad file format|Unexpected end of file|[Uu]nknown command|truncated file|FATAL AOF MANIFEST"
    "|Wrong signature|Wrong RDB checksum|Internal error in RDB|in RDB file|Short read"
    "|Can't handle RDB format version"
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


def written_by(folder: Path) -> str | None:
    """Return the server that wrote the folder's snapshot, such as "Valkey 9.1.0", if it says."""
    for path in folder.glob("appendonlydir/*.base.rdb"):
        with path.open("rb") as file:
            if found := re.search(rb"(redis|valkey)-ver.(\d+\.\d+\.\d+)", file.read(64), re.S):
                return f"{found[1].decode().title()} {found[2].decode()}"
    return None


def advice(folder: Path, program: str, release: str, log: str) -> str | None:
    """Return what to do if `log` shows that `program`, which is `release`, could not load."""
    writer = written_by(folder)
    if _UNKNOWN_FORMAT.search(log) and writer and writer != release:
        return (
            f"The games in {folder} were saved by {writer}, in a format that {release} cannot "
            f"read. They are safe. Put {writer} or later on PATH, and start again. To change "
            f"servers, run `greed export` with {writer}, move that folder away, and run "
            "`greed import` with the other."
        )
    if not _DAMAGE.search(log):
        return None
    copy = shlex.join(["cp", "-a", str(folder), f"{folder}.damaged"])
    repair = shlex.join([_checker(program), "--fix", str(folder / _MANIFEST)])
    return (
        f"Redis cannot load its data, which is damaged: see {folder / 'redis.log'}. To keep a "
        f"copy, then drop every write from the damage on, run `{copy} && {repair}`. If that "
        "fails, move the folder away and import an export."
    )


def _has_later_write(tail: bytes) -> bool:
    """Return whether `tail`, which starts with a damaged write, goes on to another.

    A move is a transaction. The checker's tail starts at its MULTI, and only EXEC completes it.
    """
    return _EXEC in tail if tail.startswith(_MULTI) else bool(_START_OF_COMMAND.search(tail, 1))


def _checker(program: str) -> str:
    return Path(program).name.replace("server", "check-aof")


def _run_checker(program: str, *arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
    if not (checker := shutil.which(name := _checker(program))):
        raise SetupError(f"Redis's data needs checking with {name}. Put it on PATH.")
    return subprocess.run([checker, *arguments], input=b"y\n", capture_output=True, check=False)


def _current_file(folder: Path) -> Path | None:
    """Return the file that Redis appends to, or None if it is missing or empty."""
    if not (manifest := folder / _MANIFEST).exists():
        return None
    names = re.findall(r"^file ([\w.]+) .*\btype i\b", manifest.read_text(errors="replace"), re.M)
    path = manifest.with_name(names[-1]) if names else None
    return path if path and path.is_file() and path.stat().st_size else None
