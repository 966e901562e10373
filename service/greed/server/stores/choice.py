"""The one place that decides which Redis a command uses."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from greed.eventstore.keys import PROBES
from greed.redis_link.urls import TIMEOUT, without_credentials
from greed.server.children import Child
from greed.server.stores.checks import IMPORT_TIMEOUT, check_durability, check_redis, reached_link
from greed.server.stores.data_folder import DataFolder
from greed.server.stores.private_redis import private_redis, private_url, running_private_url
from greed.settings import Settings, SetupError
from greed.wiring import Service, offline_service


@dataclass(frozen=True)
class Store:
    """An open store. `children` holds the private Redis, if this command started one."""

    url: str
    settings: Settings
    description: str
    children: Sequence[Child] = ()

    def check(self) -> None:
        """Raise SetupError if the service cannot run on this store, and warn of lesser problems."""
        check_redis(self.url, self.settings)


@contextmanager
def open_store(settings: Settings, *, attach: bool = False, start: bool = True) -> Iterator[Store]:
    """Open the first of these stores that is available.

    1. The Redis that GREED_REDIS_URL names.
    2. With `attach`, the private Redis of a `greed serve` that is running.
    3. With `start`, a private Redis in the data folder, which stops when the block ends.
    """
    folder = DataFolder(settings.data_dir)
    private = f"a private Redis in {folder.redis}"
    if settings.redis_url:
        yield Store(settings.redis_url, settings, without_credentials(settings.redis_url))
    elif attach and (url := running_private_url(folder)):
        yield Store(url, replace(settings, redis_url=url), private)
    elif start:
        with private_redis(folder) as child:
            url = private_url(folder)
            yield Store(url, replace(settings, redis_url=url), private, [child])
    else:
        raise SetupError(
            "This command needs the service's Redis. Set GREED_REDIS_URL, or start `greed serve` "
            "on this machine."
        )


def check_exists(settings: Settings) -> None:
    """Raise SetupError if opening the store would create it."""
    folder = DataFolder(settings.data_dir)
    if not (settings.redis_url or folder.redis.exists() or folder.saved_games.exists()):
        raise SetupError(f"{folder.path} holds no games. Set GREED_REDIS_URL or GREED_DATA_DIR.")


@contextmanager
def opened_service(
    settings: Settings, adding: bool = False, start: bool = True
) -> Iterator[Service]:
    """Open the service for a command such as export, whether `greed serve` is running or not.

    Only a command that is `adding` games may create a store where there is none, and only that one
    is refused by a Redis that can lose them. So a host can always export from such a Redis.
    """
    if not adding:
        check_exists(settings)
    strict, timeout = settings.strict_durability, IMPORT_TIMEOUT if adding else TIMEOUT
    with (
        open_store(settings, attach=True, start=start) as store,
        closing(reached_link(store.url, strict=strict, timeout=timeout)) as link,
    ):
        if adding:
            check_durability(link, settings)
        yield offline_service(link)
        if adding:
            link.confirm(PROBES)
