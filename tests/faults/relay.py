"""A relay to Redis that can delay replies, or lose the reply to an append that was committed."""

import contextlib
import selectors
import socket
import socketserver
import threading
import time

from greed.eventstore.store import APPEND

_APPEND = APPEND.sha.encode()


class Relay(socketserver.ThreadingTCPServer):
    """Calls `lose` after each successful append, and cuts the connection if it returns true."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, redis_port, lose=lambda: False, delay=0):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.redis_port = redis_port
        self.lose = lose
        self.delay = delay
        self.lost = 0
        self.lock = threading.Lock()
        self.url = f"redis://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        client, address = self.request, ("127.0.0.1", self.server.redis_port)
        with (
            contextlib.suppress(OSError),
            socket.create_connection(address) as redis,
            selectors.DefaultSelector() as ready,
        ):
            for end, other in [(client, redis), (redis, client)]:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                ready.register(end, selectors.EVENT_READ, other)
            appending = False
            while True:
                for key, _ in ready.select():
                    if not (data := key.fileobj.recv(1 << 16)):
                        return
                    if key.fileobj is client:
                        appending |= _APPEND in data
                    elif appending:
                        appending = False
                        if data == b":1\r\n" and self._loses():
                            return
                    if self.server.delay and key.fileobj is redis:
                        time.sleep(self.server.delay)
                    key.data.sendall(data)

    def _loses(self):
        with self.server.lock:
            lose = self.server.lose()
            self.server.lost += lose
        return lose
