"""The jobs. Their names and arguments sit in Redis across an upgrade, so they stay as they are."""

from contextvars import ContextVar

from greed.games.service import Service

current_service: ContextVar[Service] = ContextVar("current_service")


def act(game_id: str, turn: int | None) -> None:
    current_service.get().house.act(game_id, turn)


def review(game_id: str) -> None:
    current_service.get().reviews.make_review(game_id)
