"""A Redis of the service's own, for when none is named."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from urllib.parse import quote

from greed.logs import notice
from greed.redis_link.urls import link_to
from greed.server.children import Child, stop_all
from greed.server.data_folder import DataFolder
from greed.server.memory_store import load_saved_games
from greed.server.shared_redis import unreachable
from greed.settings import SetupError
from greed.storage.store import GameStore


def redis_program() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def private_url(folder: DataFolder) -> str:
    return f"unix://{quote(str(folder.socket()))}"


def running_private_url(folder: DataFolder) -> str | None:
    with closing(link_to(url := private_url(folder))) as link:
        return None if unreachable(link) else url


@contextmanager
def private_redis(program: str, folder: DataFolder) -> Iterator[Child]:
    with folder.locked() as lock:
        folder.redis.mkdir(mode=0o700, exist_ok=True)
        log = folder.redis / "redis.log"
        options = {
            "port": 0,
            "unixsocket": folder.socket(),
            "unixsocketperm": 600,
            "dir": folder.redis,
            "logfile": log,
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
        child = Child("redis", [program, *words], descriptors=[lock])
        child.start()
        try:
            while not running_private_url(folder):
                if not child.alive():
                    raise SetupError(f"{program} stopped as it started. See {log}.")
                time.sleep(0.05)
            _adopt_saved_games(folder)
            yield child
        finally:
            stop_all([child])


def _adopt_saved_games(folder: DataFolder) -> None:
    """Games played before Redis was installed carry on in it."""
    if not folder.saved_games.exists():
        return
    with closing(link_to(private_url(folder))) as link:
        imported = load_saved_games(GameStore(link), folder)
    kept = folder.saved_games.rename(folder.path / f"games-{int(time.time())}.imported.jsonl")
    notice(f"Moved {imported.added} saved games into Redis. Their file is now {kept}.")
    if imported.differing:
        notice(f"Redis keeps its own, different copy of: {', '.join(imported.differing)}")
