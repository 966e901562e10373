"""One worker: a process for each kind of work, forked from this one and restarted when it ends.

RQ's loop needs a main thread, and a long review must not take the interpreter from an AI's turn.
"""

import gc
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing.process import BaseProcess

import structlog

from greed.ai.advice import warm_up
from greed.games.jobs import BACKGROUND_QUEUES, QUICK_QUEUES, REVIEWS, SLOW_QUEUES
from greed.redis_link.errors import StoreError
from greed.redis_link.retry import repeat
from greed.server.children import StopSignal, die_with_parent
from greed.settings import Settings, read_settings
from greed.support.logs import configure_logs
from greed.wiring import Service, service_at
from greed_workers.duties import duties_running
from greed_workers.worker import work

Role = Callable[[Service], None]

_STOP_SECONDS = 5.0
_RESTART_SECONDS = 0.25
_REFUSED_SECONDS = 10.0
_QUEUES_AND_NICENESS = {
    "turns": (QUICK_QUEUES, 0),
    "slow turns": (SLOW_QUEUES, 10),
    "reviews": ((REVIEWS,), 10),
    "long reviews": (BACKGROUND_QUEUES, 19),
}

_log = structlog.get_logger()


def run_worker(settings: Settings) -> None:
    """Returns on a signal, once the jobs under way are done. A long one is redone later."""
    stop = StopSignal()
    configure_logs(settings.log_level)
    warm_up()
    gc.freeze()  # So that the children go on sharing this memory.
    roles: dict[str, Role] = {
        name: partial(_serve_queues, name, *served) for name, served in _QUEUES_AND_NICENESS.items()
    }
    roles["duties"] = _do_duties
    children = {name: _fork(name, role, settings) for name, role in roles.items()}
    _log.info("worker started")
    while not stop.wait(_RESTART_SECONDS):
        for name, child in children.items():
            if not child.is_alive():
                if child.exitcode:
                    _log.warning("restarting a child", child=name, exit_code=child.exitcode)
                children[name] = _fork(name, roles[name], settings)
    _stop(list(children.values()))


def _serve_queues(name: str, queues: Sequence[str], niceness: int, service: Service) -> None:
    os.nice(niceness)
    repeat(name, service.jobs.check_writable)
    try:
        work(service, queues)
    except StoreError as error:
        _log.error("cannot take jobs", duty=name, cause=error.cause)
        time.sleep(_REFUSED_SECONDS)


def _do_duties(service: Service) -> None:
    with duties_running(service):
        signal.pause()


def _fork(name: str, role: Role, settings: Settings) -> BaseProcess:
    child = multiprocessing.get_context("fork").Process(
        target=_run, args=(role, settings, os.getpid()), name=name
    )
    child.start()
    return child


def _run(role: Role, settings: Settings, parent: int) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    die_with_parent(parent)
    role(service_at(settings))


def _stop(children: Sequence[BaseProcess]) -> None:
    for child in children:
        child.terminate()
    until = time.monotonic() + _STOP_SECONDS
    for child in children:
        child.join(max(0.0, until - time.monotonic()))
        child.kill()
        child.join()


if __name__ == "__main__":
    run_worker(read_settings())  # As a child of `greed serve`, which has made the checks.
