"""The `greed review` command: reads the flags, shares out the games and prints the results."""

import io
import os
import sys
from collections.abc import Generator, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from queue import Empty, Queue
from threading import Thread

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from greed.ai.advice import use_tables
from greed.cli.processes import map_in_processes
from greed.cli.review import csv_rows, text
from greed.cli.review.reviewer import Outcome, Reviewed, Reviewer, Unfinished
from greed.cli.review.sources import Failure, Item, expand_folders, items_in
from greed.cli.review.totals import AllTotals
from greed.cli.tables_option import tables_option
from greed.support.text import excerpt

_BATCH = 20  # Games. Sending them to a process one by one would cost more than it spreads.
_PAUSE_SECONDS = 0.25


@click.command()
@click.argument("sources", metavar="LOGS...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the API's reviews, one on each line.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row of CSV for each decision.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    help="How many processes to review in.  [default: one for each core]",
)
@tables_option()
def review(
    sources: tuple[str, ...], as_json: bool, as_csv: bool, jobs: int | None, tables: Path | None
) -> None:
    """Grade every decision in finished games, with no server.

    Each of LOGS is a game's log, a file with one log on each line, an export, a folder of those, a
    game's URL, or - for standard input. A game that appears twice is counted once. One that cannot
    be reviewed is named and the rest go on, and then the exit status is 1.
    """
    if as_json and as_csv:
        raise click.UsageError("Choose either --json or --csv.")
    if (as_json or as_csv) and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # Files must not vary by locale.
    screen, messages = Console(highlight=False), Console(stderr=True, soft_wrap=True)
    reviewer = Reviewer(
        "json" if as_json else "csv" if as_csv else "text", screen.width, screen.is_terminal
    )
    if as_csv:
        sys.stdout.write(csv_rows.HEADER)
    run = _Run(messages)
    files = list(expand_folders(sources))
    with closing(_with_progress(reviewer, files, jobs, tables, messages)) as outcomes:
        for outcome in outcomes:
            run.take(outcome)
    if len(run.reviewed) > 1 and (players := run.totals.rows()):
        screen.print(text.totals_table(players))
    sys.stdout.flush()
    click.echo(run.summary(), err=True)
    sys.exit(1 if run.failed else 0)


class _Run:
    """Prints each game's review once, and counts what became of the rest."""

    def __init__(self, messages: Console) -> None:
        self.reviewed: dict[str, tuple[bytes, str]] = {}  # Each game's digest and name, by its id.
        self.totals = AllTotals()
        self.failed = self._copies = 0
        self._unfinished: set[str] = set()
        self._messages = messages

    def take(self, outcome: Outcome) -> None:
        match outcome:
            case Failure(name, reason):
                self.failed += 1
                self._messages.print(Text(f"{excerpt(name, 200)}: {reason}", "red"))
            case Unfinished(game_id):
                self._unfinished.add(game_id)
            case Reviewed(name, game_id, digest) if game_id in self.reviewed:
                first_digest, first = self.reviewed[game_id]
                if digest == first_digest:
                    self._copies += 1
                else:
                    both = f"Game {excerpt(game_id)} is also in {excerpt(first, 200)}"
                    self.take(Failure(name, f"{both}, with other events. Only that one counts."))
            case Reviewed(name, game_id, digest, output, totals):
                self.reviewed[game_id] = digest, name
                self.totals.add(totals)
                sys.stdout.write(output)
                sys.stdout.flush()

    def summary(self) -> str:
        parts = [f"Reviewed {len(self.reviewed):,} game{'s' * (len(self.reviewed) != 1)}."]
        if self._copies:
            parts.append(f"Skipped {self._copies:,} {'copy' if self._copies == 1 else 'copies'}.")
        if unfinished := len(self._unfinished - self.reviewed.keys()):
            parts.append(f"Skipped {unfinished:,} that had not finished.")
        if self.failed:
            parts.append(f"Could not review {self.failed:,}, named above.")
        return " ".join(parts)


def _with_progress(
    reviewer: Reviewer, files: list[str], jobs: int | None, tables: Path | None, console: Console
) -> Generator[Outcome, None, None]:
    """Yield each item's outcome in order, and show a progress bar if there is a terminal."""
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    )
    task = progress.add_task("Reviewing", total=len(files))

    def items() -> Iterator[Item]:
        total = len(files)
        for file in files:
            for index, item in enumerate(items_in(file)):
                total += index > 0  # A file's length is known only as it is read.
                progress.update(task, total=total)
                yield item

    with progress:
        for burst in _bursts(items()) if "-" in files else [items()]:
            with closing(_batches_reviewed(reviewer, burst, jobs, tables)) as batches:
                for batch in batches:
                    yield from batch
                    progress.advance(task, len(batch))


def _bursts(items: Iterator[Item]) -> Iterator[Iterator[Item]]:
    """Split the items wherever they pause, so that no game waits for a batch that is slow to fill.

    A thread reads them, because reading a pipe blocks.
    """
    arrived: Queue[Item | Exception | None] = Queue(_BATCH)
    ended = False

    def read() -> None:
        try:
            for item in items:
                arrived.put(item)
            arrived.put(None)
        except Exception as error:
            arrived.put(error)

    def burst() -> Iterator[Item]:
        nonlocal ended
        with suppress(Empty):
            item = arrived.get()
            while item is not None:
                if isinstance(item, Exception):
                    raise item
                yield item
                item = arrived.get(timeout=_PAUSE_SECONDS)
            ended = True

    Thread(target=read, daemon=True).start()
    while not ended:
        yield burst()


def _batches_reviewed(
    reviewer: Reviewer, items: Iterator[Item], jobs: int | None, tables: Path | None
) -> Generator[list[Outcome], None, None]:
    batches = iter(lambda: list(islice(items, _BATCH)), [])
    # Start no more processes than there are batches, since each one takes a moment to start.
    first = list(islice(batches, jobs or os.cpu_count() or 1))
    everything = chain(first, batches)
    if len(first) <= 1:
        yield from map(reviewer.review_all, everything)
        return
    try:
        prepare = partial(use_tables, tables)
        yield from map_in_processes(reviewer.review_all, everything, len(first), prepare)
    except BrokenProcessPool:
        raise click.ClickException("A process was killed. Try again with fewer --jobs.") from None
