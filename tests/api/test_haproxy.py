"""The shipped proxy's defences against floods of connections, slow uploads and unread replies."""

import json
import resource
import select
import selectors
import socket
import sys
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse, IncompleteRead
from pathlib import Path

import pytest

from tests.support.client import ADA, BOB, Client, ok
from tests.support.haproxy import HAPROXY, NO_HAPROXY, haproxy
from tests.support.needs import need
from tests.support.processes import Server, eventually

pytestmark = pytest.mark.processes

SHORT_TIMEOUTS = {"http-request 20s": "http-request 1s", "timeout client 60s": "timeout client 2s"}
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
LONG_REPLY = b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n"


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    need(sys.platform == "linux", "only Linux has spare loopback addresses")
    need(HAPROXY, NO_HAPROXY)
    with Server(tmp_path_factory.mktemp("node"), "--workers", 0) as server:
        yield server
    assert "Traceback" not in server.output()


@pytest.fixture
def proxy(node):
    with haproxy(node.folder, node.port) as port:
        yield port


@pytest.fixture
def impatient_proxy(node):
    with haproxy(node.folder, node.port, SHORT_TIMEOUTS) as port:
        yield port


def send(port, data, address="127.0.0.2"):
    connection = socket.create_connection(("127.0.0.1", port), 30, (address, 0))
    connection.sendall(data)
    return connection


def upload(path, length):
    head = b"POST %b HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n" % path
    return head + b"Content-Length: %d\r\n\r\n" % length


def reply_on(connection):
    with HTTPResponse(connection) as reply:
        reply.begin()
        return reply.status, reply.read()


def status_of(port, request, address="127.0.0.2"):
    with send(port, request, address) as connection:
        return reply_on(connection)[0]


def test_one_address_holds_at_most_1000_connections(proxy):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4000)), hard))
    with ExitStack() as opened, selectors.DefaultSelector() as closed:
        for _ in range(1020):
            with suppress(ConnectionError):
                closed.register(opened.enter_context(send(proxy, b"")), selectors.EVENT_READ)
        assert status_of(proxy, HEALTH, "127.0.0.3") == 200
        eventually(lambda: len(closed.get_map()) - len(closed.select(0)) == 1000, 10)


def test_under_script_name_the_node_passes_its_check_and_hides_its_metrics(tmp_path):
    need(HAPROXY, NO_HAPROXY)
    with (
        Server(tmp_path, "--workers", 0, SCRIPT_NAME="/greed") as server,
        haproxy(tmp_path, f"{server.port} check") as port,
    ):
        time.sleep(1.5)  # HAProxy uses a node until its first check fails.
        paths = [b"/greed/v1/rules", b"/greed/metrics", b"/greed/readyz", b"/metrics", b"/readyz"]
        statuses = [status_of(port, HEALTH.replace(b"/healthz", path)) for path in paths]
    assert statuses == [200, 404, 404, 404, 404]


def test_an_idle_connection_is_closed(impatient_proxy):
    with send(impatient_proxy, b"") as connection:
        assert connection.recv(1) == b""


@pytest.mark.parametrize(
    "start", [upload(b"/v1/score", 2000), upload(b"/v1/replays", 10**7), b"GET / HTTP/1.1\r\nX: "]
)
def test_a_request_that_trickles_is_cut_off(impatient_proxy, start):
    with send(impatient_proxy, start) as connection:
        for _ in range(200):
            if select.select([connection], [], [], 0.07)[0]:
                break
            connection.sendall(b" ")
        else:
            pytest.fail("It was never cut off.")
        status, body = reply_on(connection)
    assert status == 408
    if start.startswith(b"POST"):  # For unfinished headers, HAProxy can send only its own page.
        assert json.loads(body)["code"] == "bad_request"


def test_one_address_has_at_most_32_large_transfers_in_progress(proxy):
    log = b"GET /v1/games/%b/l%%6Fg HTTP/1.1\r\nHost: x\r\n\r\n" % (b"0" * 32)
    with send(proxy, b"") as kept_alive:  # A transfer that has finished does not count.
        for _ in range(40):
            kept_alive.sendall(log)
            assert reply_on(kept_alive)[0] == 404
        with ExitStack() as unfinished:
            start = upload(b"/v1/replays", 10**7) + b" " * 20_000
            uploads = [unfinished.enter_context(send(proxy, start)) for _ in range(31)]
            assert status_of(proxy, log) == 404
            # They may arrive in any order, so any one of them can be the 33rd.
            uploads += [unfinished.enter_context(send(proxy, start)) for _ in range(2)]
            refused = select.select(uploads, [], [], 30)[0]
            assert reply_on(refused[0])[0] == 429
            assert status_of(proxy, HEALTH) == 200
            assert status_of(proxy, log, "127.0.0.3") == 404
        eventually(lambda: status_of(proxy, log) == 404)


def test_little_of_an_unread_reply_waits_in_the_kernel(proxy):
    with send(proxy, LONG_REPLY) as connection:
        ports = f":{proxy:04X} 0200007F:{connection.getsockname()[1]:04X} "

        def unsent_bytes():
            [line] = [x for x in Path("/proc/net/tcp").read_text().splitlines() if ports in x]
            return int(line.split()[4].partition(":")[0], 16)

        eventually(unsent_bytes)
        time.sleep(0.5)
        assert unsent_bytes() < 200_000
        status, body = reply_on(connection)
    assert status == 200
    assert len(body) > 1_000_000


def test_a_client_that_stops_reading_is_cut_off(impatient_proxy):
    with send(impatient_proxy, LONG_REPLY) as connection:
        time.sleep(6)
        with pytest.raises((IncompleteRead, ConnectionResetError)):
            reply_on(connection)


def test_streams_long_polls_and_large_uploads_pass(impatient_proxy):
    with Client(f"http://127.0.0.1:{impatient_proxy}") as api:
        table = api.create(ADA, BOB)
        version = table.game()["version"]
        assert ok(table.get("/events", after=version, wait=1.5))["events"] == []
        with table.stream(after=version) as events:
            assert ok(table.move("roll"))["events"][0] == next(events)
        padded = table.get("/log").content + b" " * 3_000_000
        replayed = api.post(
            "/v1/replays", content=padded, headers={"Content-Type": "application/json"}
        )
        assert ok(replayed)["game"] == table.game()
