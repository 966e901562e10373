"""`greed export` and `greed import`."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

import click

from greed.backup.exports import InvalidExport, export_store, import_store
from greed.cli.errors import clean_up_when_stopped, one_line_errors
from greed.server.stores.choice import opened_service
from greed.server.stores.data_folder import private_file
from greed.settings import SetupError, read_settings
from greed.support.logs import configure_logs, notice


@click.command()
@click.argument("file", default="-")
@click.option(
    "--force",
    is_flag=True,
    help="Replace FILE, unless the store is empty or a game or account is unreadable.",
)
def export(file: str, force: bool) -> None:
    """Write every game and account to FILE, or to standard output.

    The export holds the dice secrets of live games, so only its owner can read the file.
    """
    unreadable: list[str] = []
    clean_up_when_stopped()
    configure_logs("error")  # Not on standard output, where the export may be going.
    with (
        one_line_errors(),
        _output(file, force, is_complete=lambda: not unreadable) as out,
        opened_service(read_settings()) as service,
    ):
        counts = export_store(service, out, unreadable.append)
        if file != "-" and not (counts.total() or unreadable):
            _refuse_to_erase(Path(file), out.tell())
    notice(f"Exported {_games(counts['games'])}{_and_accounts(counts['accounts'])}.")
    if unreadable:
        raise click.ClickException(f"Left out {len(unreadable)}. {' '.join(unreadable)}")


@click.command("import")
@click.argument("file", default="-")
@click.option(
    "--only",
    multiple=True,
    metavar="ID",
    help="Import only the game or account with this id, even if `greed remove` removed it. "
    "Repeat it for several.",
)
@click.option(
    "--skip-damaged",
    is_flag=True,
    help="Name each damaged line, and import the rest. The exit status is 1 if there are any.",
)
def import_(file: str, only: tuple[str, ...], skip_damaged: bool) -> None:
    """Add the games and accounts in FILE, or on standard input, to the store.

    The whole file is checked first, and what is already there is never overwritten.
    """
    damaged: list[str] = []

    def on_damaged(problem: str) -> None:
        if not (skip_damaged or only):
            raise InvalidExport(f"{problem} To import what is sound, add --skip-damaged.")
        damaged.append(problem)
        notice(problem)

    configure_logs("error")
    clean_up_when_stopped()
    if file == "-" and sys.stdin.isatty():
        raise click.ClickException("Name the export to import: greed import games.jsonl")
    with (
        one_line_errors(),
        click.open_file(file, "rb") as source,
        opened_service(read_settings(), adding=True) as service,
    ):
        ids = {each.strip().lower() for each in only}
        try:
            imported = import_store(service, cast("BinaryIO", source), ids, on_damaged)
        except InvalidExport as error:
            raise SetupError(f"Nothing was imported. {error}") from None
    added = _games(imported.added) + _and_accounts(imported.accounts)
    notice(f"Imported {added}; {imported.present} already there.")
    if imported.removed:
        notice(f"Left out {imported.removed} that `greed remove` removed. To add one, use --only.")
    if imported.differing:
        raise click.ClickException(
            f"Did not import {', '.join(imported.differing)}. The store's copy is damaged or "
            "lacks events that the export has. To replace it, run `greed remove` on it, and "
            "import it with --only."
        )
    if damaged and not only:
        raise click.ClickException(
            "Skipped the damage named above. Import another backup to add what is missing."
        )


def _refuse_to_erase(backup: Path, empty_size: int) -> None:
    """Keep a backup when the store is empty, which usually means that it is the wrong store."""
    if backup.exists() and backup.stat().st_size > empty_size:
        raise SetupError(
            f"The store is empty, so {backup} was kept. "
            "Check GREED_REDIS_URL and GREED_DATA_DIR, or name another file."
        )


def _and_accounts(count: int) -> str:
    return f" and {count} account{'s' * (count != 1)}" if count else ""


def _games(count: int) -> str:
    return f"{count} game{'s' * (count != 1)}"


@contextmanager
def _output(file: str, force: bool, is_complete: Callable[[], bool]) -> Iterator[BinaryIO]:
    if file != "-":
        path = Path(file)
        if path.exists() and not path.is_file():
            raise SetupError(f"{file} is not a plain file. For standard output, name no file.")
        if path.exists() and not force:
            raise SetupError(f"{file} exists. Name another file, or add --force to replace it.")
        with _replacing(path.resolve(), is_complete) as out:
            yield out
        return
    if sys.stdout.isatty():
        raise SetupError("An export holds secrets. Name a file for it: greed export games.jsonl")
    if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
        os.fchmod(sys.stdout.fileno(), 0o600)  # The shell made it for a redirect.
    yield sys.stdout.buffer
    sys.stdout.buffer.flush()


@contextmanager
def _replacing(path: Path, is_complete: Callable[[], bool]) -> Iterator[BinaryIO]:
    """Write an export to `path`, or beside it if an incomplete export would replace a backup.

    That backup may hold the only good copy of the game that was left out.
    """
    written = path.with_name(f"{path.name}.incomplete") if path.exists() else path
    with private_file(written) as out:
        yield out
    if is_complete():
        written.replace(path)
    elif written != path:
        notice(f"Kept {path}, which may have what this export lacks. Wrote {written} instead.")
