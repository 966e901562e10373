"""The whole service in one process, on fakeredis, for trying the game with no Redis."""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from greed.api.app import create_app
from greed.games.jobs import QUEUES
from greed.server.children import StopSignal
from greed.server.http.threaded_server import threaded_server
from greed.server.stores.data_folder import DataFolder
from greed.server.stores.memory_store import memory_service, save_games
from greed.settings import Settings, SetupError
from greed.support.logs import notice
from greed.wiring import Service
from greed_workers.duties import duties_running
from greed_workers.worker import work

_SAVE_SECONDS = 30


def serve_from_memory(
    listener: socket.socket, settings: Settings, workers: int, announce: Callable[[], None]
) -> None:
    folder = DataFolder(settings.data_dir)
    with ExitStack() as running:
        service = running.enter_context(memory_service(settings, folder))
        stop = StopSignal()
        notice(
            f"No Redis was found, so games live in this process. They are saved every "
            f"{_SAVE_SECONDS} s and on stopping: a crash loses the moves since the last save.\n"
            "To keep every move, install Redis (apt install redis-server, or brew install redis) "
            "and start again. Your games will move over."
        )
        running.enter_context(_saving(service, folder))
        if workers:
            running.enter_context(duties_running(service))
        else:
            notice("No other process can reach this store, so with --workers 0 no AI will play.")
        running.enter_context(threaded_server(create_app(service, settings), listener, settings))
        running.enter_context(service.clocks.heartbeat_running())
        announce()
        if workers:
            _work(service, stop)
        else:
            stop.wait()


def _work(service: Service, stop: StopSignal) -> None:
    """One worker has every queue: on a single one RQ waits with BLMOVE, and fakeredis's spins."""
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    while not (stop.received or work(service, QUEUES)):
        pass


@contextmanager
def _saving(service: Service, folder: DataFolder) -> Iterator[None]:
    stopping = threading.Event()

    def keep_saving() -> None:
        while not stopping.wait(_SAVE_SECONDS):
            try:
                save_games(service, folder)
            except SetupError as error:
                notice(f"Warning: {error}")

    saver = threading.Thread(target=keep_saving, name="saver", daemon=True)
    saver.start()
    try:
        yield
    finally:
        stopping.set()
        saver.join()
        save_games(service, folder)
