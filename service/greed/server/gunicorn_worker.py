"""gunicorn's gevent worker, with a socket timeout, a prompt stop and errors in JSON.

gunicorn has no hooks for these, so this is a `worker_class`. The methods that it overrides are
public but undocumented, which is why gunicorn's major version is pinned.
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

STALL_SECONDS = 30.0
"""How long a client may send or read nothing in the middle of a request.

Floods of connections and slow senders are for the proxy to stop: see `deploy/haproxy.cfg`.
"""

_LAST_REQUEST_SECONDS = 0.3  # On stopping, a request may already be on its way.
_SERVER_FAULTS = (InvalidResponseHeader, InvalidResponseHeaderName)


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._idle: dict[Any, gevent.Timeout] = {}  # By the greenlet that holds the connection.
        gevent.config.track_greenlet_tree = False  # It costs memory for every connection.

    def handle_request(self, listener: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        """Close the connection if the client stalls while it sends a body or reads a reply."""
        sock.settimeout(STALL_SECONDS)
        try:
            super().handle_request(listener, req, sock, addr)
            _discard_rest(req.body)
        except TimeoutError:
            raise StopIteration from None  # gunicorn closes the connection and logs no error.
        sock.settimeout(None)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """Reply with a JSON problem. gunicorn would send HTML, and log a URL with its token."""
        # The master imports this module, and must not import the app before gevent has patched.
        from greed.api.problems import unparsed_request

        if isinstance(exc, ConfigurationProblem):  # The path is outside SCRIPT_NAME.
            status = 404
        elif isinstance(exc, ParseException) and not isinstance(exc, _SERVER_FAULTS):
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
        """Limit a connection's wait for its next request, and count it as idle meanwhile."""
        seconds = self.cfg.keepalive if self.alive else _LAST_REQUEST_SECONDS
        with gevent.Timeout(seconds, False) as timeout:  # type: ignore[arg-type]
            self._idle[gevent.getcurrent()] = timeout
            try:
                yield
            finally:
                del self._idle[gevent.getcurrent()]

    def handle_exit(self, sig: int, frame: Any) -> None:
        """Close the idle connections too. gunicorn would wait for each keep-alive to run out."""
        super().handle_exit(sig, frame)
        in_the_hub = gevent.get_hub().loop.run_callback
        gevent.spawn_later(_LAST_REQUEST_SECONDS, in_the_hub, self._time_out_idle)

    def _time_out_idle(self) -> None:
        for greenlet, timeout in list(self._idle.items()):
            greenlet.throw(timeout)


def _discard_rest(body: Any) -> None:
    """Read whatever the app left unread. gunicorn would answer a broken body a second time."""
    try:
        while not body.failed and body.read(64 * 1024):
            pass
    except (OSError, ParseException):
        raise StopIteration from None
