"""The RQ jobs. Queued jobs outlive an upgrade, so their names and arguments must not change."""

import contextlib
from contextvars import ContextVar

from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.settings import read_settings
from greed.wiring import Service, service_at

current_service: ContextVar[Service] = ContextVar("current_service")

# A removed game needs no work, and the store has already logged an unreadable one.
_NOTHING_TO_DO = (StreamNotFound, UnreadableStream)


def act(game_id: str, turn: int | None) -> None:
    """Play AI turn number `turn` if it is still to be played, or with `None` run the clock."""
    with contextlib.suppress(*_NOTHING_TO_DO):
        _service().games.act(game_id, turn)


def review(game_id: str) -> None:
    with contextlib.suppress(*_NOTHING_TO_DO):
        _service().reviews.make_review(game_id)


def count(game_id: str) -> None:
    """Add a finished game to its accounts' standings."""
    with contextlib.suppress(*_NOTHING_TO_DO):
        _service().results.count(game_id)


def _service() -> Service:
    """Return the service. Under a stock `rq worker`, the first job builds it from the settings."""
    if current_service.get(None) is None:
        current_service.set(service_at(read_settings()))
    return current_service.get()
