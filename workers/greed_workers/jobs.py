"""The jobs. Their names and arguments sit in Redis across an upgrade, so they stay as they are."""

import contextlib
from contextvars import ContextVar

from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.settings import read_settings
from greed.wiring import Service, service_at

current_service: ContextVar[Service] = ContextVar("current_service")

# A removed game needs nothing, and the store has reported one that it cannot read.
_NOTHING_TO_DO = (StreamNotFound, UnreadableStream)


def act(game_id: str, turn: int | None) -> None:
    with contextlib.suppress(*_NOTHING_TO_DO):
        _service().games.act(game_id, turn)


def review(game_id: str) -> None:
    with contextlib.suppress(*_NOTHING_TO_DO):
        _service().reviews.make_review(game_id)


def count(game_id: str) -> None:
    with contextlib.suppress(*_NOTHING_TO_DO):
        _service().counting.count(game_id)


def _service() -> Service:
    """Under a stock `rq worker`, the first job builds it from the environment."""
    if current_service.get(None) is None:
        current_service.set(service_at(read_settings()))
    return current_service.get()
