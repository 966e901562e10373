"""Serves the API on plain threads, for the store in memory. Under gevent, fakeredis spins."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import ClientDisconnected
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wsgi import ClosingIterator, get_input_stream

from greed.api.problems import unparsed_request
from greed.server.http import STALL_SECONDS, STOP_SECONDS

_DISCARD_SECONDS = 10.0


@contextmanager
def threaded_server(app: WSGIApplication, listener: socket.socket) -> Iterator[None]:
    """Serve until the block ends, and then wait for the requests under way."""
    busy: set[WSGIRequestHandler] = set()

    class Handler(WSGIRequestHandler):
        timeout = STALL_SECONDS

        def run_wsgi(self) -> None:
            busy.add(self)
            try:
                with suppress(OSError):  # The client stalled or went away.
                    super().run_wsgi()
            finally:
                busy.discard(self)

        def send_error(self, code: int, *args: Any, **kwargs: Any) -> None:
            self.close_connection = True
            self.wfile.write(unparsed_request(code))

        def log(self, *args: Any) -> None:
            """Log nothing. The app logs each request, without the URL, which may hold a token."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterator[bytes]:
        body = environ["wsgi.input"] = get_input_stream(environ)
        reply = ClosingIterator(app(environ, start_response))
        with closing(reply):
            yield from reply
        _discard_rest(body)

    host, port = listener.getsockname()[:2]
    server = make_server(
        host,
        port,
        serve,
        threaded=True,
        request_handler=Handler,
        passthrough_errors=True,
        fd=listener.fileno(),
    )
    threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
        until = time.monotonic() + STOP_SECONDS
        while busy and time.monotonic() < until:
            time.sleep(0.02)


def _discard_rest(body: IO[bytes]) -> None:
    """Read whatever the app left unread, or its sender would get a reset in place of the reply.

    Werkzeug does this too, but gives up at the first pause of 10 ms.
    """
    until = time.monotonic() + _DISCARD_SECONDS
    with suppress(OSError, ClientDisconnected):
        while time.monotonic() < until and body.read(64 * 1024):
            pass
