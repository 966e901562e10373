"""What the event store raises, beside the failures of Redis itself."""

from greed.redis_link.errors import StoreError


class StreamNotFound(Exception):
    pass


class UnreadableStream(StoreError):
    """What is stored is damaged, or a newer release wrote it. Nothing is appended to it."""

    def __init__(self, aggregate: str, stream_id: str, why: str) -> None:
        super().__init__(f"{aggregate.capitalize()} {stream_id} cannot be read: {why}.")


class KeyReused(Exception):
    """An idempotency key came again, with another request."""


class Contended(Exception):
    """Others appended first, time after time."""

    def __init__(self, version: int) -> None:
        super().__init__(f"The stream has moved on to version {version}.")
        self.version = version
