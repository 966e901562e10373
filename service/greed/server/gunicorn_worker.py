"""gunicorn's gevent worker, made to stop promptly and to give its errors as problems.

gunicorn takes a worker class by its `worker_class` setting, and has no hook for any of this. The
four methods overridden here are public but not in its manual, so its major version is pinned.
"""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import gevent
from gunicorn.http.errors import (
    ConfigurationProblem,
    InvalidResponseHeader,
    InvalidResponseHeaderName,
    ParseException,
)
from gunicorn.workers.ggevent import GeventWorker

_STALLED_SECONDS = 30.0
_LAST_CALL_SECONDS = 0.3
_OUR_FAULTS = (InvalidResponseHeader, InvalidResponseHeaderName)


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._idle: dict[Any, gevent.Timeout] = {}

    def handle_request(self, listener: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        # Without it, a client that stalls in mid-body or mid-reply holds its place for ever.
        sock.settimeout(_STALLED_SECONDS)
        try:
            super().handle_request(listener, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's way to close a connection without fuss.
        sock.settimeout(None)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """gunicorn's own would answer in HTML, and log the request, which may hold a token."""
        from greed.api.problems import unparsed_request  # Only once gevent has patched the sockets.

        if isinstance(exc, ConfigurationProblem):  # The path is outside SCRIPT_NAME.
            status = 404
        elif isinstance(exc, ParseException) and not isinstance(exc, _OUR_FAULTS):
            self.log.warning("Refused a request that is not valid HTTP.")
            status = 400
        else:
            self.log.exception("Failed to handle a request.")
            status = 500
        with suppress(OSError):
            client.setblocking(False)
            client.sendall(unparsed_request(status))

    @contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """Entered while a connection waits for its next request."""
        seconds = self.cfg.keepalive if self.alive else _LAST_CALL_SECONDS
        with gevent.Timeout(seconds, False) as timeout:  # type: ignore[arg-type]
            self._idle[gevent.getcurrent()] = timeout
            try:
                yield
            finally:
                del self._idle[gevent.getcurrent()]

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn_later(_LAST_CALL_SECONDS, self._close_idle)

    def _close_idle(self) -> None:
        """gunicorn would wait for each idle connection's keep-alive to run out."""
        for waiter in list(self._idle):
            gevent.get_hub().loop.run_callback(self._time_out, waiter)

    def _time_out(self, waiter: Any) -> None:
        if waiter in self._idle:
            waiter.throw(self._idle[waiter])
