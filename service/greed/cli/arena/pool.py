"""Spreads a contest's batches over a pool of processes."""

import atexit
import os
import signal
from collections import deque
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import active_children, get_context, parent_process
from threading import Thread

from greed.ai.advice import use_tables
from greed.cli.arena.contest import Batch, Contest, Results
from greed.cli.arena.runner import Runner

_runner: Runner  # Set in each process of the pool.


def play_batches(contest: Contest, jobs: int) -> Generator[Results, None, None]:
    """Yield each batch's results in order, so that the sums do not depend on `jobs`."""
    batches = list(contest.batches())
    if jobs == 1 or len(batches) == 1:
        with closing(Runner(contest)) as runner:
            yield from map(runner.play, batches)
        return
    others = set(active_children())
    # Spawned, because a fork could copy a lock that the progress bar's thread holds.
    with ProcessPoolExecutor(
        min(jobs, len(batches)), get_context("spawn"), initializer=_start, initargs=(contest,)
    ) as pool:
        try:
            futures = deque(pool.submit(_play, batch) for batch in batches)
            while futures:
                yield futures.popleft().result()
        except BaseException:
            # Waiting for the running batches would hang Ctrl-C on a policy that never returns.
            for process in set(active_children()) - others:
                process.kill()
            raise


def _start(contest: Contest) -> None:
    global _runner
    # The parent handles Ctrl-C. SIG_IGN would ignore it too, but programs would inherit that.
    signal.signal(signal.SIGINT, lambda *_: None)
    Thread(target=_end_with_parent, daemon=True).start()
    use_tables(contest.tables)
    _runner = Runner(contest)
    atexit.register(_runner.close)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play(batch: Batch) -> Results:
    return _runner.play(batch)
