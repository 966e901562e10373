"""The load generator: it sends prepared moves over keep-alive connections, and reads streams."""

import re
import selectors
import socket
import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.rig import Rig
from benchmarks.scripts import Script

_LENGTH = re.compile(rb"Content-Length: (\d+)")
_EVENT_ID = re.compile(rb"^id: (\d+)$", re.M)
_TIMEOUT_SECONDS = 30


class Run(NamedTuple):
    """The result of one measurement. The CPU times are for one move."""

    moves_a_second: float
    api_cpu_ms: float
    worker_cpu_ms: float
    redis_cpu_ms: float


class _Player:
    def __init__(self, port: int, scripts: Iterator[Script]) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self._requests = (request for script in scripts for request in script.requests)
        self._reply = b""

    def send(self) -> bool:
        """Send the next request. Return `False` if there is none."""
        if request := next(self._requests, None):
            self.socket.sendall(request)
        return bool(request)

    def read(self) -> bool:
        """Read a reply, and send the next request when it is whole. Return `False` at the end."""
        self._reply += _receive(self.socket)
        head, complete, body = self._reply.partition(b"\r\n\r\n")
        if not complete or len(body) < int(_LENGTH.search(head)[1]):
            return True
        assert head.startswith(b"HTTP/1.1 200"), self._reply
        self._reply = b""
        return self.send()


class Viewer:
    def __init__(self, port: int, script: Script) -> None:
        self.script = script
        self.socket = socket.create_connection(("127.0.0.1", port), _TIMEOUT_SECONDS)
        path = f"/v1/games/{script.game_id}/stream?after={script.start}"
        self.socket.sendall(f"GET {path} HTTP/1.1\r\nHost: bench\r\n\r\n".encode())
        self._received = [_receive(self.socket)]
        assert self._received[0].startswith(b"HTTP/1.1 200"), self._received

    def read(self) -> bool:
        """Read from the stream. Return `False` once the script's last event has arrived."""
        self._received.append(_receive(self.socket))
        return b"id: %d\n" % self.script.end not in b"".join(self._received[-2:])

    def saw_everything(self) -> bool:
        seen = [int(version) for version in _EVENT_ID.findall(b"".join(self._received))]
        return seen == list(range(self.script.start + 1, self.script.end + 1))


def play(
    rig: Rig, scripts: list[Script], connections: int = 16, viewers: list[Viewer] | None = None
) -> Run:
    """Send all the scripts' moves, and measure the speed and the CPU time.

    The clock stops when every move is answered and every viewer has received its last event. CPU
    time is counted for longer, until the projections have caught up.
    """
    rig.settle()
    waiting = iter(scripts)
    players = [_Player(rig.port, waiting) for _ in range(connections)]
    with selectors.DefaultSelector() as selector:
        for viewer in viewers or ():
            selector.register(viewer.socket, selectors.EVENT_READ, viewer)
        cpu, began = rig.cpu(), time.perf_counter()
        for player in players:
            if player.send():
                selector.register(player.socket, selectors.EVENT_READ, player)
        while selector.get_map():
            ready = selector.select(_TIMEOUT_SECONDS)
            assert ready, f"The server sent nothing for {_TIMEOUT_SECONDS} s."
            for key, _ in ready:
                if not key.data.read():
                    selector.unregister(key.fileobj)
        seconds = time.perf_counter() - began
    rig.settle()
    for player in players:
        player.socket.close()
    moves = sum(len(script.requests) for script in scripts)
    used = (1000 * (now - then) / moves for now, then in zip(rig.cpu(), cpu, strict=True))
    return Run(moves / seconds, *used)


def _receive(connection: socket.socket) -> bytes:
    data = connection.recv(65536)
    assert data, "The server closed a connection."
    return data
