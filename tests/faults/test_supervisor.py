"""`greed serve` and its children: restarts, stopping and metrics."""

import json
import signal
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.faults.fleet import Node, kill, log_lines, running, status_of
from tests.support.client import ADA, AI, BOB, Client
from tests.support.processes import REDIS_PROGRAM, eventually

pytestmark = [pytest.mark.processes, pytest.mark.usefixtures("real_redis")]

CHILDREN = {
    "serving process": Node.serving,
    "API master": Node.masters,
    "AI worker": Node.workers,
    "private Redis": lambda node: node.children(Path(REDIS_PROGRAM).name),
}


@pytest.fixture(scope="module")
def node(real_redis, tmp_path_factory):
    with Node(tmp_path_factory.mktemp("node"), GREED_API_PROCESSES=2) as started:
        yield started


def metric(node, name, **labels):
    with Client(node.url) as api:
        families = text_string_to_metric_families(api.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def stream_held_by(process, node, table, streams):
    """With its siblings stopped, only `process` can take the connection."""
    siblings = [other for other in node.serving() if other != process]
    for sibling in siblings:
        sibling.suspend()
    try:
        api = streams.enter_context(Client(node.url))
        assert api.get("/v1/rules").status_code == 200
        streams.enter_context(api.stream("GET", f"{table.path}/stream"))
    finally:
        for sibling in siblings:
            sibling.resume()


def test_metrics_add_up_over_processes_and_outlast_one_of_them(node):
    def figures():
        asked = metric(node, "greed_request_seconds_count", operation="getRules", status="200")
        return asked, metric(node, "greed_viewers")

    one, other = eventually(lambda: len(found := node.serving()) == 2 and found)
    with Client(node.url) as api, ExitStack() as streams:
        table = api.create(ADA, BOB)
        for process in (one, other, other):
            stream_held_by(process, node, table, streams)
        assert figures() == (3, 3)
        kill(other)
        eventually(lambda: figures() == (3, 1))


@pytest.mark.parametrize("kind", CHILDREN)
def test_a_child_that_dies_is_restarted(node, kind):
    with Client(node.url) as api:
        table = api.create(ADA, AI, rules={"target": 500})
        table.move("roll")
        logged = table.events()
    family = node.family()
    kill(*(victims := eventually(lambda: CHILDREN[kind](node))))
    eventually(lambda: set(CHILDREN[kind](node)) - set(victims))
    # What a killed master leaves behind must go too.
    eventually(lambda: {process for process in family if running(process)} <= set(node.family()))
    eventually(lambda: status_of(f"{node.url}/readyz") == 200)
    with Client(node.url) as table.api:
        assert table.events()[: len(logged)] == logged
        assert table.play_out()["status"] == "finished"


def test_a_killed_supervisor_leaves_nothing_behind_and_its_games_go_on(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with Node(tmp_path, TMPDIR=scratch) as first, Client(first.url) as api:
        table = api.create(ADA, BOB)
        eventually(lambda: len(first.family()) == 6)
        family = first.family()
        first.stop(signal.SIGKILL)
        try:
            eventually(lambda: not any(map(running, family)))
        finally:
            kill(*family)
    assert not list(scratch.glob("**/*.db"))
    with Node(tmp_path, "--workers", 0, TMPDIR=scratch) as second, Client(second.url) as table.api:
        assert table.move("roll").status_code == 200


def test_sigterm_finishes_the_requests_under_way(tmp_path):
    with Node(tmp_path) as node, Client(node.url) as api:
        table = api.create(ADA, BOB)
        family, body = node.family(), b'{"nonce": "late"}'
        head = (
            f"POST {table.path}/roll HTTP/1.1\r\nHost: greed\r\nExpect: 100-continue\r\n"
            f"Authorization: Bearer {table.tokens[0]}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
        )
        with (
            table.stream(after=table.game()["version"]) as events,
            socket.create_connection(("127.0.0.1", node.port), timeout=60) as mover,
            mover.makefile("rb") as reply,
        ):
            mover.sendall(head.encode())
            assert reply.readline().split()[1] == b"100"
            node.process.terminate()
            assert list(events) == []  # The stream's end shows that the node is stopping.
            mover.sendall(body)
            _, _, answer = reply.read().rpartition(b"\r\n\r\n")
        assert json.loads(answer)["events"][0]["nonce"] == "late"
        assert node.process.wait(60) == 0
        assert not any(map(running, family))
        assert [line for line in log_lines(node.output()) if line["level"] != "info"] == []
