"""The store that `greed serve` is using, or would use, for a command that runs beside it."""

from collections.abc import Iterator
from contextlib import contextmanager

from greed.server.stores.data_folder import DataFolder
from greed.server.stores.memory_store import memory_service, save_games
from greed.server.stores.private_redis import (
    private_redis,
    private_url,
    redis_program,
    running_private_url,
)
from greed.server.stores.shared_redis import reached_link
from greed.settings import Settings, SetupError
from greed.wiring import Service, offline_service


@contextmanager
def opened_service(settings: Settings, adding: bool = False) -> Iterator[Service]:
    """Only a command that is `adding` games may start a store where there is none."""
    folder = DataFolder(settings.data_dir)
    if url := settings.redis_url or running_private_url(folder):
        yield offline_service(reached_link(url))
    elif not (adding or folder.redis.exists() or folder.saved_games.exists()):
        raise SetupError(f"{folder.path} holds no games. Set GREED_REDIS_URL or GREED_DATA_DIR.")
    elif program := redis_program():
        with private_redis(program, folder):
            yield offline_service(reached_link(private_url(folder)))
    elif folder.redis.exists():
        raise SetupError(f"The games in {folder.redis} need redis-server, which is not on PATH.")
    else:
        with memory_service(settings, folder) as service:
            yield service
            if adding:
                save_games(service, folder)
