"""Spreads a contest's batches over a pool of processes."""

import atexit
from collections.abc import Generator
from contextlib import closing
from functools import partial

from greed.ai.advice import use_tables
from greed.cli.arena.contest import Batch, Contest, Results
from greed.cli.arena.runner import Runner
from greed.cli.processes import map_in_processes

_runner: Runner  # Set in each process of the pool.


def play_batches(contest: Contest, jobs: int) -> Generator[Results, None, None]:
    """Yield each batch's results in order, so that the sums do not depend on `jobs`."""
    batches = list(contest.batches())
    if jobs == 1 or len(batches) == 1:
        with closing(Runner(contest)) as runner:
            yield from map(runner.play, batches)
        return
    yield from map_in_processes(_play, batches, min(jobs, len(batches)), partial(_start, contest))


def _start(contest: Contest) -> None:
    global _runner
    use_tables(contest.tables)
    _runner = Runner(contest)
    atexit.register(_runner.close)


def _play(batch: Batch) -> Results:
    return _runner.play(batch)
