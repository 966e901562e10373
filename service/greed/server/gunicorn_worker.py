"""gunicorn's gevent worker, made to stop promptly and to give its errors as problems."""

import gc
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gevent
from gunicorn import util
from gunicorn.workers.ggevent import GeventWorker

from greed.server.children import die_with_parent

_STALLED_SECONDS = 30.0
_LAST_CALL_SECONDS = 0.3


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self._idle: dict[Any, gevent.Timeout] = {}
        die_with_parent(self.ppid)
        util.write_error = _write_problem
        super().init_process()

    def run(self) -> None:
        # What start-up made lives for ever, and a request's objects die with it by themselves.
        gc.freeze()
        gc.set_threshold(10_000)
        super().run()

    def handle_request(self, listener: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        # Without it, a client that stalls in mid-body or mid-reply holds its place for ever.
        sock.settimeout(_STALLED_SECONDS)
        try:
            super().handle_request(listener, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's way to close a connection without fuss.
        sock.settimeout(None)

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
        gevent.spawn(self._drain)

    def _drain(self) -> None:
        """Requests under way finish. Viewers and idle connections would not, so are let go."""
        if app := getattr(self, "wsgi", None):
            app.extensions["greed"].service.feed.close()
        gevent.sleep(_LAST_CALL_SECONDS)
        for waiter in list(self._idle):
            gevent.get_hub().loop.run_callback(self._time_out, waiter)

    def _time_out(self, waiter: Any) -> None:
        if waiter in self._idle:
            waiter.throw(self._idle[waiter])


def _write_problem(sock: socket.socket, status: int, reason: str, message: str) -> None:
    from greed.api.problems import unparsed_request  # Only after gevent has patched the sockets.

    util.write_nonblock(sock, unparsed_request(status))
