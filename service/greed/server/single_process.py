"""Runs the whole service in one process, on fakeredis, for trying the game without Redis."""

import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Event, Thread

from greed.api.app import create_app
from greed.games.jobs import GAME_QUEUES, REVIEW_QUEUES
from greed.redis_link.retry import repeating
from greed.server.children import StopSignal
from greed.server.http.threaded_server import threaded_server
from greed.settings import Settings, SetupError
from greed.support.logs import notice
from greed.wiring import Service
from greed_workers.duties import duties_running
from greed_workers.worker import run_next_job

_SAVE_SECONDS = 30


def serve_from_memory(
    listener: socket.socket,
    service: Service,
    settings: Settings,
    workers: int,
    save: Callable[[], None],
    announce: Callable[[], None],
) -> None:
    """Serve until a stop signal arrives, and then save the games."""
    stop = StopSignal()
    notice(
        f"No Redis was found, so games live in this process. They are saved every "
        f"{_SAVE_SECONDS} s and on stopping: a crash loses the moves since the last save.\n"
        "To keep every move, install Redis (apt install redis-server, or brew install redis) "
        "and start again. Your games will move over."
    )
    with ExitStack() as running:
        running.enter_context(_saving(save))
        if workers:
            running.enter_context(duties_running(service))
            turns = partial(run_next_job, service, GAME_QUEUES)
            reviews = partial(run_next_job, service, REVIEW_QUEUES)
            running.enter_context(repeating({"turns": turns, "reviews": reviews}))
        else:
            notice("No other process can reach this store, so with --workers 0 no AI will play.")
        running.enter_context(threaded_server(create_app(service, settings), listener))
        running.callback(service.feed.close)  # Ends the streams, which the server would wait for.
        running.enter_context(service.clocks.heartbeat_running())
        announce()
        stop.wait()


@contextmanager
def _saving(save: Callable[[], None]) -> Iterator[None]:
    """Save at intervals, and once more at the end, after any save that is under way."""
    stopping = Event()

    def keep_saving() -> None:
        while not stopping.wait(_SAVE_SECONDS):
            try:
                save()
            except SetupError as error:
                notice(f"Warning: {error}")

    saver = Thread(target=keep_saving, name="saver", daemon=True)
    saver.start()
    try:
        yield
    finally:
        stopping.set()
        saver.join()
        save()
