"""A webhook receiver on loopback, which verifies each request with the specification's library."""

import base64
import contextlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.processes import eventually
from tests.support.spec import check_schema

SECRET = "whsec_" + base64.b64encode(b"a secret that only the tests use").decode()


class Received(NamedTuple):
    path: str
    headers: dict
    body: dict
    at: float

    @property
    def number(self):
        return self.body["data"]["number"]


def hang(request):
    """An `answer` that never answers."""
    request.server.closed.wait()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver, length = self.server, int(self.headers["Content-Length"])
        if len(content := self.rfile.read(length)) < length:  # The worker was killed.
            return
        at, headers = time.perf_counter(), dict(self.headers)
        body = Webhook(receiver.secret).verify(content, headers)
        check_schema("WebhookMessage", body)
        receiver.attempts.append(received := Received(self.path, headers, body, at))
        with contextlib.suppress(ConnectionError):
            if status := receiver.answer(self):
                if status < 300:
                    receiver.accepted.append(received)
                self.send_response(status)
                self.send_header("Location", "/moved")
                self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """`answer` is given the request's handler. It returns a status, or writes its own reply."""

    request_queue_size = 512

    def __init__(self, answer=lambda _: 204, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answer, self.secret = answer, SECRET
        self.attempts, self.accepted = [], []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}/hook"
        self.closed = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def numbers(self, at_least=0):
        """Wait until this many notices are accepted, and return their numbers."""
        eventually(lambda: len(self.accepted) >= at_least)
        return [received.number for received in self.accepted]

    def __exit__(self, *_):
        self.closed.set()
        self.shutdown()
        self.server_close()
