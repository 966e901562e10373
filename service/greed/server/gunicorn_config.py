"""The settings and hooks that `greed serve` gives gunicorn, as a config file of gunicorn's own.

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

import gevent

from greed.server.children import die_with_parent
from greed.support.open_files import allow_connections, connections_allowed, files_for

worker_class = "greed.server.http.gunicorn_worker.Worker"
worker_connections = 10_000
keepalive = 75
graceful_timeout = 20
control_socket_disable = True
forwarded_allow_ips = ""  # GREED_TRUSTED_PROXIES says which proxies to believe.

_METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


def on_starting(arbiter: Any) -> None:
    allow_connections(wanted := arbiter.cfg.worker_connections)
    if (allowed := connections_allowed(wanted)) < wanted:
        arbiter.cfg.set("worker_connections", allowed)
        arbiter.log.warning(
            f"The limit on open files lets each process hold only {allowed} connections, and more "
            f"must wait. Raise it to {files_for(wanted)} with `ulimit -n` or LimitNOFILE."
        )
    # A fresh folder each time, so that no gauge of a killed predecessor is counted.
    parent = os.environ.get(_METRICS_FOLDER) or None
    os.environ[_METRICS_FOLDER] = tempfile.mkdtemp(prefix="greed-metrics-", dir=parent)


def post_fork(arbiter: Any, worker: Any) -> None:
    # Until gevent is ready a worker has the master's handler, which would swallow a stop.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    die_with_parent(arbiter.pid)


def post_worker_init(worker: Any) -> None:
    # What start-up made lives for ever, and a request's objects die with it by themselves.
    gc.freeze()
    gc.set_threshold(10_000)
    gevent.config.track_greenlet_tree = False  # An aid to debugging, kept for every connection.


def child_exit(arbiter: Any, worker: Any) -> None:
    """Not prometheus_client's own function: later workers would inherit that module unpatched."""
    for path in Path(os.environ[_METRICS_FOLDER]).glob(f"gauge_live*_{worker.pid}.db"):
        path.unlink()


def on_exit(arbiter: Any) -> None:
    shutil.rmtree(os.environ[_METRICS_FOLDER], ignore_errors=True)
