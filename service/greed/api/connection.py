"""What a request needs of its socket, under gunicorn or the threaded server."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from wsgiref.types import WSGIEnvironment

import gevent

SEND_BUFFER_BYTES = 32 * 1024


def socket_of(environ: WSGIEnvironment) -> socket.socket | None:
    return environ.get("gunicorn.socket") or environ.get("werkzeug.socket")


def bound_send_buffer(connection: socket.socket) -> None:
    """Left alone, the kernel would keep megabytes for each client that does not read."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)


@contextmanager
def read_deadline(environ: WSGIEnvironment, seconds: float) -> Iterator[None]:
    """Then a read fails or comes short. A socket's own timeout starts again with every byte."""
    if connection := environ.get("werkzeug.socket"):
        timer = threading.Timer(seconds, _stop_reading, [connection])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
    elif "gunicorn.socket" in environ:
        with gevent.Timeout(seconds, TimeoutError):
            yield
    else:
        yield


def _stop_reading(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RD)
