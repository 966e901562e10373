"""The `greed review` command: reads the flags, shares out the games and prints the results."""

import io
import os
import sys
from collections import Counter
from collections.abc import Generator, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from greed.ai.advice import use_tables
from greed.cli.processes import map_in_processes
from greed.cli.review import csv_rows, text
from greed.cli.review.reviewer import Outcome, Reviewed, Reviewer
from greed.cli.review.sources import Failure, Item, expand_folders, items_in
from greed.cli.tables_option import tables_option
from greed.support.text import excerpt

_BATCH = 20  # Games. Sending them to a process one by one would cost more than it spreads.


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

    Each of LOGS is a game's log, a folder of logs, an export, a game's URL, or - for standard
    input. One that cannot be reviewed is named and the rest go on, and then the exit status is 1.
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
    counts: Counter[str] = Counter()
    totals: dict[str, text.Totals] = {}
    files = list(expand_folders(sources))
    with closing(_with_progress(reviewer, files, jobs, tables, messages)) as outcomes:
        for outcome in outcomes:
            if isinstance(outcome, Reviewed):
                counts["reviewed"] += 1
                sys.stdout.write(outcome.output)
                for each in outcome.totals:
                    totals.setdefault(each.name, text.Totals(each.name)).add(each)
            elif isinstance(outcome, Failure):
                counts["failed"] += 1
                messages.print(Text(f"{excerpt(outcome.name, 200)}: {outcome.reason}", "red"))
            elif outcome == "unfinished":
                counts["unfinished"] += 1
    if totals and counts["reviewed"] > 1:
        screen.print(text.totals_table(list(totals.values())))
    click.echo(_summary(counts), err=True)
    sys.exit(1 if counts["failed"] else 0)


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
                total += index > 0  # An export's length is known only as it is read.
                progress.update(task, total=total)
                yield item

    with progress, closing(_batches_reviewed(reviewer, items(), jobs, tables)) as batches:
        for batch in batches:
            yield from batch
            progress.advance(task, len(batch))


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


def _summary(counts: Counter[str]) -> str:
    parts = [f"Reviewed {counts['reviewed']:,} game{'s' * (counts['reviewed'] != 1)}."]
    if counts["unfinished"]:
        parts.append(f"Skipped {counts['unfinished']:,} that had not finished.")
    if counts["failed"]:
        parts.append(f"Could not review {counts['failed']:,}, named above.")
    return " ".join(parts)
