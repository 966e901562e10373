"""`greed serve`: the whole service on this machine."""

import errno
import http.client
import os
import re
import socket
from collections.abc import Sequence
from contextlib import closing
from functools import partial

import click

from greed.cli.errors import one_line_errors
from greed.redis_link.urls import without_credentials
from greed.server.children import PYTHON, Child, StopSignal, stop_all
from greed.server.http.api_child import ApiChild
from greed.server.stores.data_folder import DataFolder
from greed.server.stores.preflight import check_redis
from greed.server.stores.private_redis import private_redis, private_url, redis_program
from greed.server.stores.shared_redis import reached_service
from greed.settings import SetupError, read_settings
from greed.support.logs import configure_logs
from greed.support.text import excerpt
from greed.wiring import load_tables


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=int, default=8000, show_default=True, help="0 picks a free one.")
@click.option(
    "--workers",
    type=int,
    default=1,
    show_default=True,
    help="The AI workers to run; 0 for an API-only node.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Start the API, its workers and, unless GREED_REDIS_URL names one, a store."""
    with one_line_errors():
        settings = read_settings()
        if not 0 <= workers <= 256:
            raise SetupError("--workers must be 0 to 256.")
        if settings.queue_url and not settings.redis_url:
            raise SetupError("GREED_QUEUE_URL needs GREED_REDIS_URL as well.")
        load_tables(settings)
        configure_logs(settings.log_level)
        folder = DataFolder(settings.data_dir)
        with _listen(host, port) as listener:
            if settings.redis_url:
                service = reached_service(settings)
                check_redis(service.games_link, service.queue_link, settings.api_processes, workers)
                service.games_link.close()
                service.queue_link.close()
                store = without_credentials(settings.redis_url)
                _supervise(listener, settings.redis_url, workers, store, [], StopSignal())
            elif program := redis_program():
                stop = StopSignal()
                with private_redis(program, folder) as redis:
                    store = f"a private Redis in {folder.redis}"
                    _supervise(listener, private_url(folder), workers, store, [redis], stop)
            else:
                # Only here, since a supervisor needs neither the web stack nor the workers' code.
                from greed.server.single_process import serve_from_memory

                store = f"memory, saved to {folder.saved_games}"
                serve_from_memory(listener, settings, workers, partial(_announce, listener, store))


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


def _supervise(
    listener: socket.socket,
    url: str,
    workers: int,
    store: str,
    others: Sequence[Child],
    stop: StopSignal,
) -> None:
    """The socket stays open here, so connections wait, and are not refused, over a restart."""
    prefix = _prefix()
    environ = {**os.environ, "GREED_REDIS_URL": url, "SCRIPT_NAME": prefix}
    api = ApiChild(listener.fileno(), environ)
    command = [*PYTHON, "greed.server.worker_process"]
    children = [api, *(Child("worker", command, environ) for _ in range(workers))]
    try:
        for child in children:
            child.start()
        while not (_answers(listener, prefix) or stop.received):
            if not api.alive():
                raise SetupError("The API stopped as it started. Its log is above.")
        _announce(listener, store, prefix)
        while not stop.wait(0.1):
            for child in (*others, *children):
                child.revive()
    finally:
        listener.close()
        stop_all(children)
        api.remove_folder()


def _address(listener: socket.socket) -> tuple[str, int]:
    host, port = listener.getsockname()[:2]
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port


def _prefix() -> str:
    """The path under which gunicorn serves the routes."""
    prefix = os.environ.get("SCRIPT_NAME", "").rstrip("/")
    if not re.fullmatch(r"(/[\w.~-]+)*", prefix, re.ASCII):
        raise SetupError(
            f"SCRIPT_NAME must be unset or a path like /dice, not '{excerpt(prefix)}'."
        )
    return prefix


def _answers(listener: socket.socket, prefix: str) -> bool:
    with closing(http.client.HTTPConnection(*_address(listener), timeout=1)) as connection:
        try:
            connection.request("GET", f"{prefix}/healthz")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False


def _announce(listener: socket.socket, store: str, prefix: str = "") -> None:
    host, port = _address(listener)
    url = f"http://[{host}]:{port}{prefix}" if ":" in host else f"http://{host}:{port}{prefix}"
    click.echo(
        f"Greed is running. Ctrl-C stops it.\n  Play   {url}/\n  Docs   {url}/docs\n"
        f"  API    {url}/v1\n  Store  {store}"
    )
