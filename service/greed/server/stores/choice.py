"""The one place that decides which store a command uses."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from greed.redis_link.urls import without_credentials
from greed.server.children import Child
from greed.server.stores.checks import check_redis, reached_link
from greed.server.stores.data_folder import DataFolder
from greed.server.stores.memory_store import memory_service, save_games
from greed.server.stores.private_redis import (
    private_redis,
    private_url,
    redis_program,
    running_private_url,
)
from greed.settings import Settings, SetupError
from greed.wiring import Service, offline_service


@dataclass(frozen=True)
class Store:
    """An open store.

    `settings.redis_url` leads other processes to it. A store in memory has no URL: it is used
    through `in_memory`, and `save()` writes it to the data folder. `children` holds the private
    Redis, if this command started one.
    """

    settings: Settings
    description: str
    children: Sequence[Child] = ()
    in_memory: Service | None = None
    save: Callable[[], None] = lambda: None

    def check(self) -> None:
        """Raise SetupError if the service cannot run on this store, and warn of lesser faults."""
        if self.settings.redis_url:
            check_redis(self.settings.redis_url, self.settings.queue_url)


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
    elif program := redis_program(folder):
        with private_redis(program, folder) as child:
            yield Store(replace(settings, redis_url=private_url(folder)), private, [child])
    elif attach and folder.redis.exists():
        raise SetupError(f"The games in {folder.redis} need redis-server, which is not on PATH.")
    else:
        with memory_service(settings, folder) as service:
            description = f"memory, saved to {folder.saved_games}"
            yield Store(settings, description, (), service, partial(save_games, service, folder))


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
