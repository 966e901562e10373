"""The gunicorn settings and hooks of `greed serve`. You can also use them with your own gunicorn:

gunicorn -c python:greed.server.gunicorn_config greed.wsgi:app

The master process imports this before gevent has patched anything, so it must not import the app.
"""

import gc
import os
import shutil
import signal
import tempfile
from pathlib import Path
from typing import Any

from greed.server.children import die_with_parent
from greed.support.open_files import allow_connections, connections_allowed, files_for

worker_class = "greed.server.gunicorn_worker.Worker"
worker_connections = 10_000
keepalive = 75
graceful_timeout = 20
control_socket_disable = True
forwarded_allow_ips = ""  # GREED_TRUSTED_PROXIES says which proxies to believe.

_METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_MONITORED_PATHS = frozenset({"/healthz", "/readyz", "/metrics"})


def on_starting(arbiter: Any) -> None:
    allow_connections(wanted := arbiter.cfg.worker_connections)
    if (allowed := connections_allowed(wanted)) < wanted:
        arbiter.cfg.set("worker_connections", allowed)
        arbiter.log.warning(
            f"The limit on open files lets each process hold only {allowed} connections, and more "
            f"must wait. Raise it to {files_for(wanted)} with `ulimit -n` or LimitNOFILE."
        )
    # Use a new folder each time, so that the gauges of a killed server are not counted.
    parent = os.environ.get(_METRICS_FOLDER) or None
    os.environ[_METRICS_FOLDER] = tempfile.mkdtemp(prefix="greed-metrics-", dir=parent)


def post_fork(arbiter: Any, worker: Any) -> None:
    # Until gevent is ready, a worker has the master's handler, which would ignore SIGTERM.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    die_with_parent(arbiter.pid)


def post_worker_init(worker: Any) -> None:
    # Run the garbage collector less often. The objects made at start-up are never freed, and
    # reference counting frees those of a request.
    gc.freeze()
    gc.set_threshold(10_000)


def pre_request(worker: Any, req: Any) -> None:
    """Answer health checks and scrapes outside SCRIPT_NAME too, so that they need not know it."""
    if req.path in _MONITORED_PATHS:
        req.path = os.environ.get("SCRIPT_NAME", "") + req.path


def child_exit(arbiter: Any, worker: Any) -> None:
    """Remove a dead worker's gauges.

    prometheus_client can do this, but if the master imported it, later workers would inherit it
    without gevent's patches.
    """
    for path in Path(os.environ[_METRICS_FOLDER]).glob(f"gauge_live*_{worker.pid}.db"):
        path.unlink()


def on_exit(arbiter: Any) -> None:
    shutil.rmtree(os.environ[_METRICS_FOLDER], ignore_errors=True)
