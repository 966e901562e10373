"""gunicorn's gevent worker, made to share its connections, stop promptly and give problems.

gunicorn takes a worker class by its `worker_class` setting, and has no hook for any of this. The
methods overridden here are public but not in its manual, so its major version is pinned.

The master imports this before gevent has patched anything, so the app's modules are imported late.
"""

import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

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
_SETTLED_SECONDS = 1.0
_DRAIN_SECONDS = 10.0
_OUR_FAULTS = (InvalidResponseHeader, InvalidResponseHeaderName)


class _Wait(NamedTuple):
    began: float
    timeout: gevent.Timeout


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._idle: dict[Any, _Wait] = {}
        self._closing: dict[Any, gevent.Timeout] = {}

    def run(self) -> None:
        from greed.server.http.peers import Peers
        from greed.settings import read_settings

        self._peers = Peers[Any](read_settings())
        self._connections = 0
        super().run()

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        """Where there is no room, an idle connection makes way for the new one."""
        from greed.api.connection import bound_send_buffer
        from greed.api.limits.clients import client_at
        from greed.api.problems import unparsed_request

        # A Unix socket's peer is a proxy, and has no address.
        peer, this = client_at(addr[0]) if addr else "", gevent.getcurrent()
        if peer and self._peers.is_full(peer):
            # In a rush of connections, refusing one costs far less than replacing one.
            if not self._close_first_idle(self._peers.of(peer), _SETTLED_SECONDS):
                with suppress(OSError):
                    client.sendall(unparsed_request(429))
                return
        elif self._connections >= self.worker_connections * 0.95:
            self._close_first_idle(self._idle)
        self._peers.add(peer, this)
        self._connections += 1
        try:
            bound_send_buffer(client)
            super().handle(listener, client, addr)
        finally:
            self._connections -= 1
            self._peers.remove(peer, this)

    def handle_request(self, listener: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        # Without it, a client that stalls in mid-body or mid-reply holds its place for ever.
        sock.settimeout(_STALLED_SECONDS)
        try:
            super().handle_request(listener, req, sock, addr)
            _drain(req)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's way to close a connection without fuss.
        sock.settimeout(None)
        if req.req_number % 16 == 0:
            gevent.sleep(0)  # Pipelined requests that are all refused would never give way.

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """gunicorn's own would answer in HTML, and log the request, which may hold a token."""
        from greed.api.problems import unparsed_request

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
            self._idle[gevent.getcurrent()] = _Wait(time.monotonic(), timeout)
            try:
                yield
            finally:
                self._idle.pop(gevent.getcurrent(), None)
                self._closing.pop(gevent.getcurrent(), None)

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn_later(_LAST_CALL_SECONDS, self._close_idle)

    def _close_idle(self) -> None:
        """gunicorn would wait for each idle connection's keep-alive to run out."""
        while self._close_first_idle(self._idle):
            pass

    def _close_first_idle(self, waiters: Iterable[Any], least_seconds: float = 0) -> bool:
        waiter = next((each for each in waiters if each in self._idle), None)
        if waiter is None or time.monotonic() - self._idle[waiter].began < least_seconds:
            return False
        self._closing[waiter] = self._idle.pop(waiter).timeout
        gevent.get_hub().loop.run_callback(self._time_out, waiter)
        return True

    def _time_out(self, waiter: Any) -> None:
        if waiter in self._closing:  # Unless its request has come meanwhile.
            waiter.throw(self._closing[waiter])


def _drain(req: Any) -> None:
    """Skips a refused request's body. gunicorn would do it too, but without a pause or an end."""
    if req.body.failed:
        raise StopIteration
    try:
        with gevent.Timeout(_DRAIN_SECONDS, TimeoutError):
            if not req.body.read(1):
                return
            # A chunk of one byte takes as long as a long one.
            piece = 4096 if "TRANSFER-ENCODING" in dict(req.headers) else 256 * 1024
            pause_at = 0.0
            while req.body.read(piece):
                if time.thread_time() > pause_at:
                    gevent.sleep(0.01)
                    pause_at = time.thread_time() + 0.001
    except Exception:  # The reply has gone, so a broken body can only close the connection.
        raise StopIteration from None
