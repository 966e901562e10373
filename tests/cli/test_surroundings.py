"""`greed serve` on a machine that gets in its way."""

import shutil
import socket
from contextlib import ExitStack

import httpx
import pytest

from tests.faults.fleet import Node, kill, status_of
from tests.support.client import ADA, BOB, Client, ok
from tests.support.processes import GREED, Server, eventually, greed

pytestmark = [pytest.mark.processes, pytest.mark.usefixtures("real_redis")]


def test_it_carries_on_when_the_temp_folder_is_cleaned(tmp_path):
    (temp := tmp_path / "temp").mkdir()
    with Node(tmp_path, "--workers", 0, TMPDIR=temp) as node:
        shutil.rmtree(temp)
        eventually(lambda: "restarting a child" in node.output())
        assert status_of(f"{node.url}/metrics") == 200
        kill(*eventually(node.serving))
        assert status_of(f"{node.url}/readyz") == 200
    assert list(temp.iterdir()) == []


def test_script_name_is_the_path_that_it_serves_under(tmp_path):
    with Server(tmp_path, "--workers", 0, SCRIPT_NAME="/dice/") as server:
        assert server.url.endswith("/dice")
        assert status_of(f"{server.url}/v1/rules") == 200
        for query in ("", "?a=%2F"):
            bare = httpx.get(server.url + query, trust_env=False)
            assert (bare.status_code, bare.headers["Location"]) == (308, f"/dice/{query}")
        outside = httpx.get(server.url.replace("/dice", "/v1/rules"), trust_env=False)
        assert (outside.status_code, outside.json()["code"]) == (404, "not_found")
        for path in ("/healthz", "/readyz", "/metrics"):
            assert status_of(server.url + path) == 200
            assert status_of(server.url.replace("/dice", path)) == 200


def test_a_script_name_that_is_no_path_is_refused(tmp_path):
    done = greed("serve", "--port", 0, SCRIPT_NAME="my script.sh", GREED_DATA_DIR=tmp_path)
    [line] = done.stderr.splitlines()
    assert (done.returncode, "SCRIPT_NAME must be" in line) == (1, True)


def test_with_few_open_files_it_says_so_and_viewers_leave_room_for_moves(tmp_path):
    limited = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *GREED]
    with Server(tmp_path, "--workers", 0, command=limited) as server, ExitStack() as viewers:
        assert "hold only 128 connections" in server.output()
        table = viewers.enter_context(Client(server.url)).create(ADA, BOB)
        request = f"GET {table.path}/stream HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"
        statuses = []
        for _ in range(300):
            viewer = viewers.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            viewer.sendall(request.encode())
            statuses.append(viewer.recv(12)[-3:])
            if statuses[-1] != b"200":
                viewer.close()
        assert statuses == [b"200"] * 102 + [b"429"] * 198
        table.api = viewers.enter_context(Client(server.url))
        ok(table.move("roll"))
        assert "Too many open files" not in server.output()
