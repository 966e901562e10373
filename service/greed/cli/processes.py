"""Spreads a command's work over a pool of processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import TypeVar

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_QUEUED_PER_PROCESS = 8


def map_in_processes(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int, prepare: Callable[[], None]
) -> Generator[_Result, None, None]:
    """Yield each task's result, in order. Each of the `jobs` processes first calls `prepare`.

    Unlike `Executor.map`, this reads only a few tasks ahead, so any number of them fit in memory.
    """
    others = set(active_children())
    # Spawned, because a fork could copy a lock that the progress bar's thread holds.
    with ProcessPoolExecutor(jobs, get_context("spawn"), _start, (prepare,)) as pool:
        try:
            futures: deque[Future[_Result]] = deque()
            for task in tasks:
                futures.append(pool.submit(work, task))
                if len(futures) > _QUEUED_PER_PROCESS * jobs:
                    yield futures.popleft().result()
            while futures:
                yield futures.popleft().result()
        except BaseException:
            # Waiting for the running tasks would hang Ctrl-C on a bot that never returns.
            for process in set(active_children()) - others:
                process.terminate()
            raise


def _start(prepare: Callable[[], None]) -> None:
    # The parent handles Ctrl-C. SIG_IGN would ignore it too, but programs would inherit that.
    signal.signal(signal.SIGINT, lambda *_: None)
    Thread(target=_end_with_parent, daemon=True).start()
    prepare()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)  # A handler may have children to stop.
