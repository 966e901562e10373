"""The store for a machine without Redis: fakeredis in this process, saved as an export file."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec

from greed.backup.exports import Imported, InvalidExport, export_store, import_store
from greed.redis_link.link import RedisLink
from greed.redis_link.urls import link_to
from greed.server.stores.data_folder import DataFolder, private_file
from greed.settings import Settings, SetupError
from greed.support.logs import notice
from greed.wiring import Service, build_service, offline_service


def memory_link() -> RedisLink:
    from fakeredis import FakeRedis, FakeServer  # Slow to import, and seldom needed.

    server = FakeServer()
    return RedisLink(lambda: FakeRedis(server=server, protocol=2))


@contextmanager
def memory_service(settings: Settings, folder: DataFolder) -> Iterator[Service]:
    """Lock the folder, and build the service in memory with the games that were saved there."""
    if not find_spec("lupa"):  # fakeredis runs Lua scripts with it.
        raise SetupError(
            "Install Redis (apt install redis-server, or brew install redis). "
            "To run without it, install the Python package lupa."
        )
    with folder.locked():
        if folder.redis.exists():
            notice(f"The games in {folder.redis} cannot be opened until redis-server is on PATH.")
        link = memory_link()
        service = build_service(settings, link, link)
        if folder.saved_games.exists():
            _load_saved_games(service, folder)
        yield service


def save_games(service: Service, folder: DataFolder) -> None:
    with private_file(folder.saved_games) as out:
        export_store(service, out, on_unreadable=notice, check=False)


def move_saved_games(folder: DataFolder, url: str) -> None:
    """Import the games that were played before Redis was installed into the Redis at `url`."""
    with closing(link_to(url)) as link:
        imported = _load_saved_games(offline_service(link), folder)
    kept = folder.saved_games.rename(folder.path / f"games-{int(time.time())}.imported.jsonl")
    notice(f"Moved {imported.added} saved games into Redis. Their file is now {kept}.")
    if imported.differing:
        notice(f"Redis keeps its own, different copy of: {', '.join(imported.differing)}")


def _load_saved_games(service: Service, folder: DataFolder) -> Imported:
    with folder.saved_games.open("rb") as source:
        try:
            return import_store(service, source)
        except InvalidExport as error:
            raise SetupError(
                f"Cannot load {folder.saved_games}. {error} Repair the file or move it away."
            ) from None
