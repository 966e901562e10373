"""`greed serve`: runs the whole service on this machine."""

import errno
import http.client
import os
import re
import signal
import socket
from contextlib import closing

import click

from greed.cli.banner import announce, local_address
from greed.cli.errors import one_line_errors
from greed.server.api_process import ApiChild
from greed.server.children import StopSignal, running, supervise
from greed.server.stores.choice import Store, open_store
from greed.server.worker_process import worker_children
from greed.settings import SetupError, read_settings
from greed.support.logs import configure_logs
from greed.support.text import excerpt
from greed.wiring import load_tables


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets in your network, and shows a QR code for phones.",
)
@click.option(
    "--port", default=8000, show_default=True, help="The port to listen on. 0 picks a free one."
)
@click.option(
    "--workers",
    default=1,
    show_default=True,
    help="How many workers to start. They play the AI's turns. Use 0 to run only the API.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Start the API, the web table and the workers.

    Games are kept in the Redis that GREED_REDIS_URL names. If it is not set, they are kept in the
    data folder, by a private Redis. If no Redis is installed, the first start fetches one.
    """
    with one_line_errors():
        settings = read_settings()
        if not 0 <= workers <= 256:
            raise SetupError("--workers must be 0 to 256.")
        if settings.queue_url and not settings.redis_url:
            raise SetupError("GREED_QUEUE_URL needs GREED_REDIS_URL as well.")
        load_tables(settings)
        configure_logs(settings.log_level)
        # While the store starts, SIGTERM acts as Ctrl-C does, so a private Redis is stopped too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with _listen(host, port) as listener, open_store(settings) as store:
            store.check()
            _run_children(listener, store, workers)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise SetupError("--port must be 0 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Choose another with --port.") from None
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SetupError(f"Cannot listen on {excerpt(host)}, port {port}: {cause}.") from None


def _run_children(listener: socket.socket, store: Store, workers: int) -> None:
    """Run the API and the workers as child processes, until a stop signal arrives.

    This process keeps the socket open, so connections wait while the API restarts.
    """
    stop, prefix = StopSignal(), _script_name()
    environ = os.environ | {"GREED_REDIS_URL": store.url, "SCRIPT_NAME": prefix}
    api = ApiChild(listener.fileno(), environ)
    children = [api, *(child for _ in range(workers) for child in worker_children(environ))]
    try:
        with running(children), listener:  # Closed first, so that a stopping node refuses at once.
            while not (_is_healthy(listener, prefix) or stop.received):
                if not api.alive():
                    raise SetupError("The API stopped as it started. Its log is above.")
            announce(listener, prefix, store.description, store.settings.trusted_proxies > 0)
            supervise([*store.children, *children], stop)
    finally:
        api.remove_folder()


def _script_name() -> str:
    """Return the path under which gunicorn serves the routes."""
    prefix = os.environ.get("SCRIPT_NAME", "").rstrip("/")
    if not re.fullmatch(r"(/[\w.~-]+)*", prefix, re.ASCII):
        raise SetupError(
            f"SCRIPT_NAME must be unset or a path like /dice, not '{excerpt(prefix)}'."
        )
    return prefix


def _is_healthy(listener: socket.socket, prefix: str) -> bool:
    with closing(http.client.HTTPConnection(*local_address(listener), timeout=1)) as connection:
        try:
            connection.request("GET", f"{prefix}/healthz")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
