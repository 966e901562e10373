"""A Redis of the service's own, for when none is named."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from urllib.parse import quote

from greed.redis_link.urls import link_to
from greed.server.children import Child, stop_all
from greed.server.stores import append_only_file as aof
from greed.server.stores.data_folder import DataFolder
from greed.server.stores.memory_store import load_saved_games
from greed.server.stores.shared_redis import unreachable
from greed.settings import SetupError
from greed.support.logs import notice
from greed.wiring import offline_service


def redis_program() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def private_url(folder: DataFolder) -> str:
    return f"unix://{quote(str(folder.socket()))}"


def running_private_url(folder: DataFolder) -> str | None:
    with closing(link_to(url := private_url(folder))) as link:
        return None if unreachable(link) else url


class _PrivateRedis(Child):
    def __init__(self, program: str, folder: DataFolder, lock: int) -> None:
        self._folder = folder
        self._log = folder.redis / "redis.log"
        self._logged_before = 0
        options = {
            "port": 0,
            "unixsocket": folder.socket(),
            "unixsocketperm": 600,
            "dir": folder.redis,
            "logfile": self._log,
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
        super().__init__("redis", [program, *words], descriptors=[lock], needs=folder.socket())

    def start(self) -> None:
        """Returns once Redis has loaded its data. Raises SetupError with what keeps it from it."""
        if self.process:  # Redis exits when a write fails, and would again at the next.
            self._folder.check_room()
        self._folder.socket()  # Makes its folder again, if a cleaner took it.
        if aof.ends_badly(self._folder.redis):
            aof.cut_damaged_tail(self._folder.redis)
        if self._comes_up() or (aof.cut_damaged_tail(self._folder.redis) and self._comes_up()):
            return
        self._folder.check_room()
        raise SetupError(self._why_it_stopped())

    def _comes_up(self) -> bool:
        self._logged_before = self._log.stat().st_size if self._log.exists() else 0
        super().start()
        while self.alive():
            if running_private_url(self._folder):
                return True
            time.sleep(0.05)
        return False

    def _why_it_stopped(self) -> str:
        said = ""
        with suppress(OSError), self._log.open(errors="replace") as log:
            log.seek(self._logged_before)
            said = log.read()
        if advice := aof.repair_advice(self._folder.redis, self.command[0], said):
            return advice
        last_words = "".join(f' with "{line}"' for line in re.findall(r" # (.+)", said)[-1:])
        return f"{self.command[0]} stopped as it started{last_words}. See {self._log}."


@contextmanager
def private_redis(program: str, folder: DataFolder) -> Iterator[Child]:
    with folder.locked() as lock:
        folder.redis.mkdir(mode=0o700, exist_ok=True)
        child = _PrivateRedis(program, folder, lock)
        try:
            child.start()
            _adopt_saved_games(folder)
            yield child
        finally:
            stop_all([child])


def _adopt_saved_games(folder: DataFolder) -> None:
    """Games played before Redis was installed carry on in it."""
    if not folder.saved_games.exists():
        return
    with closing(link_to(private_url(folder))) as link:
        imported = load_saved_games(offline_service(link), folder)
    kept = folder.saved_games.rename(folder.path / f"games-{int(time.time())}.imported.jsonl")
    notice(f"Moved {imported.added} saved games into Redis. Their file is now {kept}.")
    if imported.differing:
        notice(f"Redis keeps its own, different copy of: {', '.join(imported.differing)}")
