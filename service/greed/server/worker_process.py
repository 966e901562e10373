"""The two processes of a worker. One plays AI turns and does the duties, and one makes reviews.

Reviews run apart and at the lowest priority, so that none holds up an AI's turn.
"""

import gc
import os
import sys
from collections.abc import Mapping
from dataclasses import replace

import structlog

from greed.ai.advice import warm_up
from greed.games.jobs import GAME_QUEUES, REVIEW_QUEUES
from greed.redis_link.urls import is_cluster
from greed.server.children import RUN_MODULE, Child
from greed.settings import Settings, SetupError, read_settings
from greed.support.logs import configure_logs
from greed.wiring import service_at
from greed_workers.duties import duties_running
from greed_workers.worker import work_until_stopped

SHARE_MEMORY = sys.platform == "linux"
"""Whether a worker stays a fork of the supervisor, and so shares its modules and the AI's tables.

Elsewhere it starts a new Python, because on macOS the system libraries that NumPy uses can crash
in a forked process.
"""

_STOP_SECONDS = 5.0  # A job that takes longer is killed, and is done again later.
_DUTY_CONNECTIONS = 3

_log = structlog.get_logger()


def worker_children(environ: Mapping[str, str]) -> list[Child]:
    kind = _ForkedWorker if SHARE_MEMORY else Child
    return [
        kind(role, [*RUN_MODULE, __name__, role], environ, stop_seconds=_STOP_SECONDS)
        for role in ("turns", "reviews")
    ]


class _ForkedWorker(Child):
    def start(self) -> None:
        warm_up()
        gc.freeze()  # Or the child's garbage collector would write to, and so copy, every page.
        super().start()

    def run(self) -> None:
        # Let go of the supervisor's listening socket and its lock on the data folder.
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        main(self.name, self.environ or os.environ)


def main(role: str, environ: Mapping[str, str]) -> None:
    try:
        settings = read_settings(environ)
        service = service_at(settings)
    except SetupError as error:
        sys.exit(f"Error: {error}")
    configure_logs(settings.log_level)
    if role == "reviews":
        os.nice(19)
        work_until_stopped(role, service, REVIEW_QUEUES)
        return
    # The duties have connections of their own, so an AI's turn never waits for one.
    for_duties = service_at(replace(settings, redis_connections=_duty_connections(settings)))
    warm_up()
    with duties_running(for_duties):
        _log.info("worker started")
        work_until_stopped(role, service, GAME_QUEUES)


def _duty_connections(settings: Settings) -> int:
    """Return how many Redis connections the duties share: only a few, to suit a small Redis.

    A Cluster gets the full number. Otherwise the duties that wait for a frozen node would hold
    every connection, and stop the work on the healthy nodes.
    """
    if is_cluster(settings.redis_url or ""):
        return settings.redis_connections
    return min(settings.redis_connections, _DUTY_CONNECTIONS)


if __name__ == "__main__":
    main(sys.argv[1], os.environ)
