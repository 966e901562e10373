"""The API on plain threads, for the in-process store: under gevent, fakeredis would spin."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from flask import Flask
from werkzeug.serving import WSGIRequestHandler, make_server

from greed.api.connection import bound_send_buffer
from greed.api.limits.clients import client_at
from greed.api.problems import unparsed_request
from greed.server.http.peers import Peers
from greed.settings import Settings

_STOP_SECONDS = 20.0
_DRAIN_SECONDS = 10.0


@contextmanager
def threaded_server(app: Flask, listener: socket.socket, settings: Settings) -> Iterator[None]:
    """On leaving, takes no more requests and finishes those under way."""
    busy: set[object] = set()
    peers, lock = Peers[object](settings), threading.Lock()

    class Handler(WSGIRequestHandler):
        timeout = 30

        def handle(self) -> None:
            peer = client_at(self.client_address[0])
            with lock:
                full = peers.is_full(peer)
                peers.add(peer, self)
            try:
                if full:
                    with suppress(OSError):
                        self.send_error(429)
                else:
                    bound_send_buffer(self.connection)
                    super().handle()
            finally:
                with lock:
                    peers.remove(peer, self)

        def run_wsgi(self) -> None:
            busy.add(self)
            try:
                super().run_wsgi()
            finally:
                busy.discard(self)
            if "Content-Length" in self.headers or "Transfer-Encoding" in self.headers:
                _drain(self.connection)

        def send_error(self, code: int, *args: Any, **kwargs: Any) -> None:
            self.close_connection = True
            self.wfile.write(unparsed_request(code))

        def log(self, *args: Any) -> None:
            """The app writes its own line, without the path."""

    host, port = listener.getsockname()[:2]
    server = make_server(host, port, app, True, request_handler=Handler, fd=listener.fileno())
    threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
        app.extensions["greed"].service.feed.close()
        until = time.monotonic() + _STOP_SECONDS
        while busy and time.monotonic() < until:
            time.sleep(0.02)


def _drain(connection: socket.socket) -> None:
    """Skips a refused request's body, or its sender would get a reset in place of the reply.

    Werkzeug does it too, but gives up at the first pause of 10 ms.
    """
    until = time.monotonic() + _DRAIN_SECONDS
    with suppress(OSError):
        connection.shutdown(socket.SHUT_WR)
        while (left := until - time.monotonic()) > 0:
            connection.settimeout(left)
            if not connection.recv(256 * 1024):
                return
