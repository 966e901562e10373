"""The loop that keeps background work going while Redis fails."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import structlog

from greed.redis_link.errors import StoreError, StoreUnavailable

Step = Callable[[], float | None]
"""Does one round of work, and returns the seconds until the next, or `None` if it has finished."""

_OUTAGE_PAUSE_SECONDS = 0.25
_ERROR_PAUSE_SECONDS = 1.0
_JOIN_SECONDS = 0.5

_log = structlog.get_logger()


def repeat(
    name: str,
    step: Step,
    stopping: threading.Event | None = None,
    retry_if: Callable[[Exception], bool] = lambda _: True,
) -> None:
    """Call `step` until it returns `None` or `stopping` is set, and call it again if it fails.

    A run of failures of one type is logged once, as is its end. An error that `retry_if` rejects
    is raised.
    """
    stopping = stopping or threading.Event()
    failing: type[Exception] | None = None
    pause: float | None = 0.0
    while pause is not None and not stopping.wait(pause):
        try:
            pause = step()
        except Exception as error:
            if not retry_if(error):
                raise
            if type(error) is not failing:
                _log_failure(name, error)
            failing = type(error)
            outage = isinstance(error, StoreUnavailable)
            pause = _OUTAGE_PAUSE_SECONDS if outage else _ERROR_PAUSE_SECONDS
        else:
            if failing:
                event = "Redis is back" if failing is StoreUnavailable else "duty works again"
                _log.info(event, duty=name)
            failing = None


@contextmanager
def repeating(steps: Mapping[str, Step]) -> Iterator[None]:
    """Repeat each named step in a thread of its own, until the block ends.

    Leaving the block does not wait for a long step, so each must be safe to cut short.
    """
    stopping = threading.Event()
    threads = [
        threading.Thread(target=repeat, args=(name, step, stopping), name=name, daemon=True)
        for name, step in steps.items()
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join(_JOIN_SECONDS / len(threads))


def _log_failure(name: str, error: Exception) -> None:
    if isinstance(error, StoreUnavailable):
        _log.warning("waiting for Redis", duty=name, cause=error.cause)
    elif isinstance(error, StoreError):
        _log.error("Redis refused a command", duty=name, cause=error.cause)
    else:
        _log.exception("duty failed; starting it again", duty=name)
