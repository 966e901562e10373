"""Finds the server program for the private Redis, and fetches one from conda-forge if none fits.

A fetch runs this module in a new process, because the installer starts threads, and the supervisor
must have none when it forks its workers.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import platformdirs

from greed.server.children import RUN_MODULE
from greed.settings import SetupError
from greed.support.file_lock import file_lock
from greed.support.logs import notice

# Packing a log uses PEXPIRE's NX option, which came in Redis 7.0. Every Valkey is later.
LEAST_VERSION = (7, 0)
_DOWNLOAD_SECONDS = 300


class Release(NamedTuple):
    """Redis or Valkey, and the first two numbers of its version, which fix its file format."""

    name: str
    series: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.name} {self.series[0]}.{self.series[1]}"

    @property
    def package(self) -> str:
        """The name of the server program, and of its package on conda-forge."""
        return f"{self.name.lower()}-server"

    @property
    def cached_program(self) -> Path:
        folder = platformdirs.user_cache_path("greed") / str(self).lower().replace(" ", "-")
        return folder / "bin" / self.package

    def can_read(self, writer: "Release | None") -> bool:
        """Return whether this release can load files that `writer` saved, if there are any."""
        if writer is None or writer.name == self.name:
            return self.series >= (writer.series if writer else LEAST_VERSION)
        return self.name == "Valkey" and writer.series < (7, 4)  # It is a fork of Redis 7.2.


# Redis is fetched only for a data folder that Valkey cannot read.
_FETCHABLE = (Release("Valkey", (9, 1)), Release("Redis", (8, 8)))


def redis_program(folder: Path) -> str:
    """Return the path of a server that can read Redis's files in `folder`.

    One on PATH comes first, then one in the user's cache. If there is neither, this fetches one.
    """
    writer = _written_by(folder)
    on_path = [shutil.which(name) for name in ("redis-server", "valkey-server")]
    for program in [*on_path, *(str(each.cached_program) for each in _FETCHABLE)]:
        if program and (release := _release_of(program)) and release.can_read(writer):
            return program
    for release in _FETCHABLE:
        if release.can_read(writer):
            return _fetch(release, needed=writer or Release("Redis", LEAST_VERSION))
    raise SetupError(
        f"The games in {folder} were saved by {writer}, and no server here can read them. They "
        f"are safe. Put {writer} or later on PATH, and start again."
    )


def _written_by(folder: Path) -> Release | None:
    """Return the server that saved the folder's snapshot, which names it in its header."""
    for path in folder.glob("appendonlydir/*.base.rdb"):
        with path.open("rb") as file:
            if found := re.search(rb"(redis|valkey)-ver.(\d+)\.(\d+)\.", file.read(64), re.S):
                return Release(found[1].decode().title(), (int(found[2]), int(found[3])))
    return None


def _release_of(program: str) -> Release | None:
    """Return the release that a program reports, or None if it is missing or does not run."""
    try:
        output = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
    except OSError:
        return None
    if not (found := re.search(rb" v=(\d+)\.(\d+)", output)):
        return None
    name = "Redis" if output.startswith(b"Redis") else "Valkey"  # Valkey 7.2 gives no name.
    return Release(name, (int(found[1]), int(found[2])))


def _fetch(release: Release, needed: Release) -> str:
    program = release.cached_program
    notice(
        f"Greed keeps its games in {needed} or later, which is not on PATH. Fetching {release} "
        f"from conda-forge into {program.parents[1]}. This happens once."
    )
    command = [*RUN_MODULE, __name__, release.name]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if _release_of(str(program)) is None:
        cause = " ".join(done.stdout.split()).rstrip(".") or "it does not run on this machine"
        raise SetupError(
            f"Could not fetch {release}: {cause}. Install {needed} or later (such as with `apt "
            f"install {needed.package}` or `brew install {needed.name.lower()}`), and start again."
        )
    return str(program)


def _install(release: Release) -> None:
    """Install a release into the cache. Its folder appears only once it is complete."""
    target = release.cached_program.parents[1]
    target.parent.mkdir(parents=True, exist_ok=True)
    with file_lock(target.parent):
        if _release_of(str(release.cached_program)):  # Another process has just installed it.
            return
        draft = target.parent / "download"
        for leftover in (draft, target):
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            asyncio.run(_download(release, draft, target))
            (draft / "installed").rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


async def _download(release: Release, draft: Path, target: Path) -> None:
    import rattler  # It is large, and only this process needs it.

    client = rattler.Client(timeout=_DOWNLOAD_SECONDS)
    packages = await rattler.solve(
        ["conda-forge"],
        [f"{release.package} {release.series[0]}.{release.series[1]}.*"],
        gateway=rattler.Gateway(draft / "index", client=client, show_progress=True),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(package.size or 0 for package in packages) / 1e6
    notice(f"Downloading {len(packages)} packages, {megabytes:.0f} MB in all.")
    await rattler.install(
        packages,
        draft / "installed",
        cache_dir=draft / "packages",
        client=client,
        alternative_target_prefix=target,
    )


if __name__ == "__main__":
    try:
        _install(next(each for each in _FETCHABLE if each.name == sys.argv[1]))
    except (Exception, KeyboardInterrupt) as error:  # rattler's errors have no common base class.
        print(str(error).partition("\n")[0], flush=True)
    os._exit(0)  # The installer's threads can crash Python as it shuts down.
