"""The one place that decides which store a command uses."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from greed.redis_link.urls import without_credentials
from greed.server.children import Child
from greed.server.stores.data_folder import DataFolder
from greed.server.stores.memory_store import memory_service, save_games
from greed.server.stores.preflight import check_redis
from greed.server.stores.private_redis import (
    private_redis,
    private_url,
    redis_program,
    running_private_url,
)
from greed.server.stores.shared_redis import reached_link, reached_service
from greed.settings import Settings, SetupError
from greed.wiring import Service, offline_service


@dataclass(frozen=True)
class Store:
    """An open store.

    `settings.redis_url` leads other processes to it. A store in memory has no URL: it is used
    through `in_memory`. `children` holds the private Redis, if this command started one.
    """

    settings: Settings
    description: str
    children: Sequence[Child] = ()
    in_memory: Service | None = None

    def check(self) -> None:
        """Raise SetupError if the service cannot run on this store, and warn of lesser faults."""
        if self.settings.redis_url:
            service = reached_service(self.settings)
            with closing(service.games_link), closing(service.queue_link):
                check_redis(service.games_link, service.queue_link, 1, 1)

    def save(self) -> None:
        """Write the games to the data folder if they are in memory. A Redis saves its own."""
        if self.in_memory:
            save_games(self.in_memory, DataFolder(self.settings.data_dir))


@contextmanager
def open_store(settings: Settings, *, attach: bool = False, start: bool = True) -> Iterator[Store]:
    """Open the first of these stores that is available.

    1. The Redis that GREED_REDIS_URL names.
    2. With `attach`, the private Redis of a `greed serve` that is running.
    3. With `start`, a private Redis in the data folder, which stops when the block ends.
    4. With `start`, a store in this process's memory, if Redis is not installed.
    """
    folder = DataFolder(settings.data_dir)
    private = f"a private Redis in {folder.redis}"
    if settings.redis_url:
        yield Store(settings, without_credentials(settings.redis_url))
    elif attach and (url := running_private_url(folder)):
        yield Store(replace(settings, redis_url=url), private)
    elif not start:
        raise SetupError(
            "This command needs the service's Redis. Set GREED_REDIS_URL, or start `greed serve` "
            "here with redis-server on PATH."
        )
    elif program := redis_program():
        with private_redis(program, folder) as child:
            yield Store(replace(settings, redis_url=private_url(folder)), private, [child])
    elif attach and folder.redis.exists():
        raise SetupError(f"The games in {folder.redis} need redis-server, which is not on PATH.")
    else:
        with memory_service(settings, folder) as service:
            yield Store(settings, f"memory, saved to {folder.saved_games}", in_memory=service)


@contextmanager
def opened_service(settings: Settings, adding: bool = False) -> Iterator[Service]:
    """Open the service for export, import or rebuild, whether `greed serve` is running or not.

    Only a command that is `adding` games may create a store where there is none.
    """
    folder = DataFolder(settings.data_dir)
    if not (settings.redis_url or adding or folder.redis.exists() or folder.saved_games.exists()):
        raise SetupError(f"{folder.path} holds no games. Set GREED_REDIS_URL or GREED_DATA_DIR.")
    with open_store(settings, attach=True) as store:
        yield store.in_memory or offline_service(reached_link(store.settings.redis_url or ""))
        if adding:
            store.save()
