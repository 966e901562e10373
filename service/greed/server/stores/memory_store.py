"""fakeredis in this process, kept over a restart in an export file."""

from collections.abc import Iterator
from contextlib import contextmanager

from greed.backup.exports import Imported, InvalidExport, export_store, import_store
from greed.redis_link.link import RedisLink
from greed.server.stores.data_folder import DataFolder, private_file
from greed.settings import Settings, SetupError
from greed.support.logs import notice
from greed.wiring import Service, build_service


def memory_link() -> RedisLink:
    from fakeredis import FakeRedis, FakeServer  # Slow to import, and seldom needed.

    server = FakeServer()
    return RedisLink(lambda: FakeRedis(server=server, protocol=2))


@contextmanager
def memory_service(settings: Settings, folder: DataFolder) -> Iterator[Service]:
    with folder.locked():
        if folder.redis.exists():
            notice(f"The games in {folder.redis} stay out of reach until redis-server is on PATH.")
        link = memory_link()
        service = build_service(settings, link, link)
        if folder.saved_games.exists():
            load_saved_games(service, folder)
        yield service


def save_games(service: Service, folder: DataFolder) -> None:
    with private_file(folder.saved_games) as out:
        export_store(service, out, on_unreadable=notice, check=False)


def load_saved_games(service: Service, folder: DataFolder) -> Imported:
    with folder.saved_games.open("rb") as source:
        try:
            return import_store(service, source)
        except InvalidExport as error:
            raise SetupError(
                f"Cannot load {folder.saved_games}. {error} Mend the file or move it away."
            ) from None
