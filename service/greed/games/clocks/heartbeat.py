"""What an API process does beside its requests: it leaves signs, and gives time back."""

import threading
from collections.abc import Callable

import structlog

from greed.games.clocks.turn_clocks import Clocks
from greed.redis_link.errors import StoreError, StoreUnavailable

_BEAT_SECONDS = 1.0
_RETRY_SECONDS = 0.25

_log = structlog.get_logger()


class Heartbeat:
    """Under gevent its threads are greenlets, so a process that is stuck leaves no sign."""

    def __init__(self, clocks: Clocks) -> None:
        self._clocks = clocks
        self._stopping = threading.Event()

    def start(self) -> None:
        self._clocks.uptime.takes_moves = True
        # Apart, since giving time back to many games must not itself cause a gap.
        for work, rest in [
            (self._clocks.uptime.sign, _BEAT_SECONDS),
            (self._clocks.give_time_back, _RETRY_SECONDS),
        ]:
            threading.Thread(target=self._repeat, args=(work, rest), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _repeat(self, work: Callable[[], None], seconds: float) -> None:
        rest, reported = 0.0, False
        while not self._stopping.wait(rest):
            try:
                work()
                rest, reported = seconds, False
            except StoreUnavailable:  # /readyz and the requests report an outage.
                rest = _RETRY_SECONDS
            except Exception as error:
                if not reported:
                    expected = isinstance(error, StoreError)
                    _log.error("turn clocks are held up", cause=str(error), exc_info=not expected)
                rest, reported = _BEAT_SECONDS, True
