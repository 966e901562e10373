"""The errors that the event store raises, apart from the failures of Redis itself."""

from greed.redis_link.errors import StoreError


class StreamNotFound(Exception):
    """No stream has this id."""


class UnreadableStream(StoreError):
    """The stream is damaged, or a newer release wrote it. Nothing is appended to such a stream."""

    def __init__(self, aggregate: str, stream_id: str, why: str) -> None:
        super().__init__(f"{aggregate.capitalize()} {stream_id} cannot be read: {why}.")


class KeyReused(Exception):
    """An idempotency key was sent again with a different request."""


class Contended(Exception):
    """A command gave up, because someone else appended first on every attempt."""

    def __init__(self, version: int) -> None:
        super().__init__(f"The stream has moved on to version {version}.")
        self.version = version
