"""A loopback server that passes requests to the service, and lets a test change the replies."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

_PASSED_ON = ("Authorization", "Content-Type", "Idempotency-Key")


@contextmanager
def relay(url, change):
    """Yield the relay's URL. `change` gets each real reply, and returns a status and a body.

    A dict is sent as JSON and a string as HTML. If `change` returns `None`, the reply is lost.
    A dict of headers may follow the body.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name: self.headers[name] for name in _PASSED_ON if name in self.headers}
            changed = change(
                service.request(self.command, self.path, content=sent, headers=headers)
            )
            if changed is None:
                return
            status, body, *more_headers = changed
            self.send_response(status)
            for name, value in dict(*more_headers).items():
                self.send_header(name, value)
            if isinstance(body, dict):
                self.send_header("Content-Type", f"application/{'problem+' * (status >= 400)}json")
                body = json.dumps(body)
            elif body:
                self.send_header("Content-Type", "text/html")
            body = (body or "").encode()
            self.send_header("Connection", "close")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def do_POST(self):
            self.do_GET()

        def do_DELETE(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with (
        httpx.Client(base_url=url, timeout=60, trust_env=False) as service,
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener,
    ):
        threading.Thread(target=listener.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{listener.server_port}"
        finally:
            listener.shutdown()


def from_a_later_release(value):
    """Return a reply with a new field in every object, and a new level, reason and event type."""
    if isinstance(value, list):
        return [from_a_later_release(item) for item in value]
    if not isinstance(value, dict):
        return value
    later = {
        name: item if name in _MAPS else from_a_later_release(item) for name, item in value.items()
    }
    later |= {name: new for name, new in _NEW_VALUES.items() if value.get(name)}
    if value.get("type") == "turn_started":
        later["type"] = "dice_polished"
    return later | {"sparkle": {"level": 11}}


_MAPS = ("alike", "errors")
_NEW_VALUES = {"level": "grandmaster", "reason": "sudden_death"}
