"""Idle connections, slow uploads and unread replies, on both of the real servers."""

import socket
import sys
import time
from contextlib import ExitStack
from http.client import HTTPResponse
from pathlib import Path

import pytest

from tests.support.processes import Server, eventually

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: greed.test\r\n\r\n"
MOST = 101

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")


@pytest.fixture(scope="module", params=["gunicorn", "threaded"])
def node(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("node")
    settings = {"GREED_RATE_LIMIT": "on", "GREED_STREAMS_PER_CLIENT": 1}
    if request.param == "gunicorn":
        settings["GREED_REDIS_URL"] = request.getfixturevalue("shared_redis").url
    else:
        settings["PATH"] = "/nonexistent"
    with Server(folder, "--workers", 0, **settings) as server:
        server.kind = request.param
        yield server
    assert "Traceback" not in server.output()


def connect(node, address):
    return socket.create_connection(("127.0.0.1", node.port), 20, (address, 0))


def reply_on(connection):
    reply = HTTPResponse(connection)
    reply.begin()
    return reply.status, reply.read()


def test_a_client_holds_only_so_many_connections(node):
    with ExitStack() as stack:
        held = [stack.enter_context(connect(node, "127.0.0.2")) for _ in range(MOST)]
        other = stack.enter_context(connect(node, "127.0.0.3"))
        other.sendall(HEALTH)
        assert reply_on(other)[0] == 200
        time.sleep(1.1)
        held += [stack.enter_context(connect(node, "127.0.0.2")) for _ in range(20)]
        if node.kind == "gunicorn":  # The oldest idle ones make way.
            assert [connection.recv(1) for connection in held[:20]] == [b""] * 20
            held[20].sendall(HEALTH)
            assert reply_on(held[20])[0] == 200
        else:
            assert reply_on(held[-1])[0] == 429


def test_little_of_an_unread_reply_waits_in_the_kernel(node):
    with connect(node, "127.0.0.5") as connection:
        connection.sendall(b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n")
        ends = f":{node.port:04X} 0500007F:{connection.getsockname()[1]:04X} "

        def unsent():
            [line] = [
                each for each in Path("/proc/net/tcp").read_text().split("\n") if ends in each
            ]
            return int(line.split()[4].partition(":")[0], 16)

        eventually(unsent)
        assert max(unsent() for _ in range(20)) < 200_000
        status, body = reply_on(connection)
    assert status == 200
    assert len(body) > 1_000_000


def test_a_client_that_sends_all_of_a_refused_body_still_gets_its_reply(node):
    with connect(node, "127.0.0.6") as connection:
        connection.sendall(b"POST /v1/score HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000\r\n\r\n")
        time.sleep(0.3)
        connection.sendall(b" " * 9_000_000)
        assert reply_on(connection)[0] == 413
