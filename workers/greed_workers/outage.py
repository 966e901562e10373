"""One log line when Redis stops serving a duty, and one when it is back."""

import structlog

from greed.redis_link.errors import StoreError, StoreUnavailable

_log = structlog.get_logger()


class OutageLog:
    def __init__(self, duty: str) -> None:
        self._duty = duty
        self._waiting = False

    def failed(self, error: StoreUnavailable | StoreError) -> None:
        if not self._waiting:
            _log.warning("waiting for Redis", duty=self._duty, cause=error.cause)
        self._waiting = True

    def succeeded(self) -> None:
        if self._waiting:
            _log.info("Redis is back", duty=self._duty)
        self._waiting = False
