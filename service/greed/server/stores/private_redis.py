"""The Redis that `greed serve` runs in the data folder when the settings name none."""

import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from urllib.parse import quote

from greed.backup.exports import InvalidExport, import_store
from greed.redis_link.durability import DURABLE_SETTINGS
from greed.server.children import Child, stop_all
from greed.server.stores import append_only_file as aof
from greed.server.stores.checks import IMPORT_TIMEOUT, reached_link
from greed.server.stores.data_folder import DataFolder
from greed.server.stores.programs import redis_program
from greed.settings import SetupError
from greed.support.logs import notice
from greed.wiring import offline_service


def private_url(folder: DataFolder) -> str:
    return f"unix://{quote(str(folder.socket()))}"


def running_private_url(folder: DataFolder) -> str | None:
    """Return the private Redis's URL if it is running. Waits while it loads its data."""
    url = private_url(folder)
    try:
        reached_link(url).close()
    except SetupError:
        return None
    return url


class _PrivateRedis(Child):
    def __init__(self, program: str, folder: DataFolder, lock: int) -> None:
        self._folder = folder
        self._log = folder.redis / "redis.log"
        self._log_offset = 0
        options = {
            "port": 0,
            "unixsocket": folder.socket(),
            "unixsocketperm": 600,
            "dir": folder.redis,
            "logfile": self._log,
            **DURABLE_SETTINGS,
            "save": "",
            "lazyfree-lazy-expire": "yes",
        }
        words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
        super().__init__("redis", [program, *words], descriptors=[lock], needs=folder.socket())

    def start(self) -> None:
        """Start Redis and wait until it has loaded its data, or raise SetupError to say why not."""
        if self.process:  # Redis exits when a write fails, and would again at the next.
            self._folder.check_room()
        self._folder.socket()  # Creates its folder again, in case the temp folder was cleaned.
        aof.prepare(self._folder.redis, self.command[0])
        self._log_offset = self._log.stat().st_size if self._log.exists() else 0
        super().start()
        while self.alive():
            if running_private_url(self._folder):
                return
            time.sleep(0.05)
        self._folder.check_room()
        raise SetupError(self._why_it_stopped())

    def _why_it_stopped(self) -> str:
        logged = ""
        with suppress(OSError), self._log.open(errors="replace") as log:
            log.seek(self._log_offset)
            logged = log.read()
        program = self.command[0]
        if advice := aof.advice(self._folder.redis, program, logged):
            return advice
        last_error = "".join(f' with "{line}"' for line in re.findall(r" # (.+)", logged)[-1:])
        return f"{program} stopped as it started{last_error}. See {self._log}."


@contextmanager
def private_redis(folder: DataFolder) -> Iterator[Child]:
    """Lock the folder, and run a Redis in it until the block ends."""
    with folder.locked() as lock:
        program = redis_program(folder.redis)
        folder.redis.mkdir(mode=0o700, exist_ok=True)
        child = _PrivateRedis(program, folder, lock)
        try:
            child.start()
            if folder.saved_games.exists():
                _move_saved_games(folder)
            yield child
        finally:
            stop_all([child])


def _move_saved_games(folder: DataFolder) -> None:
    """Import the file in which releases up to 1.2 saved the games on a machine without Redis."""
    link = reached_link(private_url(folder), timeout=IMPORT_TIMEOUT)
    with closing(link), folder.saved_games.open("rb") as file:
        try:
            imported = import_store(offline_service(link), file)
        except InvalidExport as error:
            raise SetupError(
                f"Cannot load {folder.saved_games}. {error} Move the file away, and give it to "
                "`greed import --skip-damaged`."
            ) from None
    kept = folder.saved_games.rename(folder.path / f"games-{int(time.time())}.imported.jsonl")
    notice(f"Moved {imported.added} saved games into Redis. Their file is now {kept}.")
    if imported.differing:
        notice(f"Redis keeps its own, different copy of: {', '.join(imported.differing)}")
