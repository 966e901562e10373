"""Private. The CPU time of one piece of work, and its pauses for other requests.

Under gevent all requests share a thread, whose own clock would count the others' work too.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import greenlet

_SLICE_SECONDS = 0.001
_PAUSE_SECONDS = 0.002


@dataclass
class Meter:
    resumed_at: float
    seconds: float = 0.0


_meters: dict[greenlet.greenlet, Meter] = {}


@contextmanager
def metered() -> Iterator[Meter]:
    """The meter's `seconds` are complete on leaving."""
    greenlet.settrace(_switched)
    meter = _meters[greenlet.getcurrent()] = Meter(time.thread_time())
    try:
        yield meter
    finally:
        meter.seconds += time.thread_time() - meter.resumed_at
        del _meters[greenlet.getcurrent()]
        if not _meters:
            greenlet.settrace(None)


def give_way() -> None:
    """For a long loop to call often. It pauses only metered work that has had its slice."""
    meter = _meters.get(greenlet.getcurrent())
    if meter and (used := time.thread_time() - meter.resumed_at) > _SLICE_SECONDS:
        meter.seconds += used
        meter.resumed_at += used
        time.sleep(_PAUSE_SECONDS)


def _switched(_: str, pair: tuple[greenlet.greenlet, greenlet.greenlet]) -> None:
    if leaving := _meters.get(pair[0]):
        leaving.seconds += time.thread_time() - leaving.resumed_at
    if resuming := _meters.get(pair[1]):
        resuming.resumed_at = time.thread_time()
