"""Stalled clients, unread bodies and a prompt stop, on the real HTTP server."""

import os
import socket
import sys
import time
from contextlib import suppress
from http.client import HTTPResponse

import pytest

from tests.support.processes import Server, eventually

pytestmark = pytest.mark.processes

SHORT_TIMEOUT = "from greed.server import gunicorn_worker\ngunicorn_worker.STALL_SECONDS = 2\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


@pytest.fixture(scope="module")
def settings(shared_redis):
    return {"GREED_REDIS_URL": shared_redis.url}


@pytest.fixture(scope="module")
def node(settings, tmp_path_factory):
    folder = tmp_path_factory.mktemp("node")
    (folder / "sitecustomize.py").write_text(SHORT_TIMEOUT)
    path = os.pathsep.join([str(folder), *sys.path])
    with Server(folder, "--workers", 0, PYTHONPATH=path, **settings) as server:
        yield server
    assert "Traceback" not in server.output()


def connect(node):
    return socket.create_connection(("127.0.0.1", node.port), 20)


def post(path, length):
    return b"POST %b HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % (path, length)


def status_on(connection):
    reply = HTTPResponse(connection)
    reply.begin()
    reply.read()
    return reply.status


def is_closed(connection):
    """Return whether a write fails, as it does soon after the server has closed its end."""
    with suppress(ConnectionError):
        connection.sendall(b" ")
        return False
    return True


@pytest.mark.parametrize("path", [b"/v1/replays", b"/v1/score"])
def test_an_upload_that_stalls_is_refused(node, path):
    with connect(node) as connection:
        connection.sendall(post(path, 2000) + b"{")
        assert status_on(connection) == 400


def test_a_client_that_stops_reading_is_cut_off(node):
    with connect(node) as connection:
        connection.sendall(b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 30)
        eventually(lambda: is_closed(connection))


def test_a_client_that_sends_all_of_a_refused_body_still_gets_its_reply(node):
    with connect(node) as connection:
        connection.sendall(post(b"/v1/score", 9_000_000))
        time.sleep(0.3)
        connection.sendall(b" " * 9_000_000)
        assert status_on(connection) == 413


@pytest.mark.parametrize(
    ("size", "ending", "status"),
    [
        (2**16, b"0\r\n\r\n", 200),
        (2**16 + 1, b"0\r\n\r\n", 413),
        (2**17, b"0\r\n\r\n", 413),
        (20, b"zz\r\n", 400),
        (20, b"0\r\nnot a trailer\r\n\r\n", 400),
    ],
)
def test_a_chunked_body_is_read_whole_or_refused(node, size, ending, status):
    with connect(node) as connection:
        connection.sendall(
            b"POST /v1/score HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
            b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n%b"
            % (size, b'{"numbers": [1]}'.ljust(size), ending)
        )
        assert status_on(connection) == status


def test_a_refused_body_that_is_broken_only_ends_the_connection(node):
    with connect(node) as connection:
        connection.sendall(b"POST /none HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n")
        assert status_on(connection) == 404
        connection.sendall(b"zz\r\n")
        with suppress(ConnectionResetError):
            assert connection.recv(1) == b""


def test_a_stop_does_not_wait_for_idle_connections(settings, tmp_path):
    with (
        Server(tmp_path, "--workers", 0, **settings) as server,
        connect(server),
        connect(server) as used,
    ):
        used.sendall(HEALTH)
        assert status_on(used) == 200
        server.process.terminate()
        assert server.process.wait(15) == 0  # Requests under way would get 20 s.
    assert "Traceback" not in server.output()
