"""`greed serve` as a newcomer meets it."""

import ast
import re
import signal
import socket
import stat
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from redis import Redis

from tests.docs.pages import Page
from tests.support.client import ADA, BOB, Client
from tests.support.processes import ROOT, Server, free_port, greed

pytestmark = pytest.mark.processes


def play_the_readme_game(url, folder):
    output = Page("README.md").run(folder, url, script="python first_game.py")
    assert max(ast.literal_eval(output.splitlines()[-1]).values()) >= 5000


def test_a_private_redis_keeps_games_and_ctrl_c_stops_every_child(real_redis, tmp_path):
    data = tmp_path / ("a folder with a long name " * 5)
    with Server(tmp_path, GREED_DATA_DIR=data, GREED_RATE_LIMIT="on") as server:
        assert f"{server.url}/docs" in server.output()
        play_the_readme_game(server.url, tmp_path)
        table = Client(server.url).create(ADA, BOB)
        game = table.play_turn()
        children = psutil.Process(server.process.pid).children(recursive=True)
        [redis] = [child for child in children if child.name().startswith(("redis", "valkey"))]
        assert redis.net_connections("inet") == []
        [path] = {link.laddr for link in redis.net_connections("unix")} - {""}
        assert stat.S_IMODE(Path(path).stat().st_mode) == 0o600
        with Redis(unix_socket_path=path) as private:
            assert private.config_get("lazyfree-lazy-expire") == {"lazyfree-lazy-expire": "yes"}
        second = greed("serve", "--port", 0, GREED_DATA_DIR=data)
        assert "Another greed process" in second.stderr
        assert server.stop(signal.SIGINT) == 0
        assert not [child for child in children if child.is_running()]
        assert "Traceback" not in server.output()
        assert table.tokens[0] not in server.output()
    assert list(data.rglob("*.aof"))
    with Server(tmp_path, GREED_DATA_DIR=data) as server:
        table.api = Client(server.url)
        assert table.game() == game


def test_games_that_were_saved_in_a_file_move_into_redis(real_redis, tmp_path):
    saved = (ROOT / "tests" / "fixtures" / "export-3.jsonl").read_bytes()
    (data := tmp_path / "data").mkdir()
    (data / "games.jsonl").write_bytes(saved)
    with Server(tmp_path, "--workers", 0) as server:
        assert re.search(r"Moved [1-9]\d* saved games into Redis", server.output())
    [kept] = data.glob("*.jsonl")
    assert (kept.name.endswith(".imported.jsonl"), kept.read_bytes()) == (True, saved)
    again = greed("import", kept, GREED_DATA_DIR=data)
    assert (again.returncode, again.stderr.startswith("Imported 0 games;")) == (0, True)


def test_a_damaged_saved_file_stops_the_start_and_is_left_as_it_is(real_redis, tmp_path):
    (saved := tmp_path / "games.jsonl").write_text('{"format":"greed-export/1"}\n')
    done = greed("serve", "--port", 0, GREED_DATA_DIR=tmp_path)
    assert (done.returncode, saved.read_text()) == (1, '{"format":"greed-export/1"}\n')
    assert "cut off" in done.stderr


@pytest.mark.parametrize(
    ("flags", "settings", "why"),
    [
        (["--port", "{busy}"], {}, "is in use"),
        (["--port", "70000"], {}, "--port must be"),
        (["--workers", "-1"], {}, "--workers must be"),
        ([], {"GREED_REDIS_URL": "redis://:hunter2@127.0.0.1:{free}"}, "Cannot reach"),
        ([], {"GREED_REDIS_URL": "localhost"}, "not a Redis URL"),
        ([], {"GREED_RATE_LIMIT": "lots"}, "GREED_RATE_LIMIT must be"),
        ([], {"GREED_DATA_DIR": "/dev/null/x"}, "as the data folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_stops_the_start_gets_one_clear_line(tmp_path, flags, settings, why):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        ports = {"busy": busy.getsockname()[1], "free": free_port()}
        given = {name: value.format(**ports) for name, value in settings.items()}
        words = [flag.format(**ports) for flag in flags]
        done = greed("serve", "--port", 0, *words, **{"GREED_DATA_DIR": tmp_path / "d"} | given)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert why in line
    assert "hunter2" not in line
    assert not (tmp_path / "d").exists()


def raw_reply(server, request):
    """A server that answers before it has read everything then resets the connection."""
    reply = b""
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        with suppress(OSError):
            connection.sendall(request)
            connection.shutdown(socket.SHUT_WR)
        with suppress(ConnectionResetError):
            while more := connection.recv(65536):
                reply += more
    return reply


@pytest.mark.parametrize(
    ("request_bytes", "code"),
    [
        (b"GET /v1/games/%ff HTTP/1.1\r\nHost: x\r\n\r\n", "game_not_found"),
        (b"GET /v1/games?\xff=\xff HTTP/1.1\r\nHost: x\r\n\r\n", "(invalid|bad)_request"),
        (b"GET /" + b"seat_secret" * 7000 + b" HTTP/1.1\r\nHost: x\r\n\r\n", "bad_request"),
        (b"GET /seat_secret x HTTP/1.1\r\n\r\n", "bad_request"),
        (b"POST /v1/score HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{", "bad_request"),
        (b"POST /v1/score HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999\r\n\r\n", "too_large"),
        (
            b"POST /v1/score HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
            "bad_request",
        ),
        (
            b"POST /v1/score HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
            + (b"10001\r\n" + b" " * 0x10001 + b"\r\n0\r\n\r\n"),
            "too_large",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_http_gets_a_problem_too(server, request_bytes, code):
    reply = raw_reply(server, request_bytes).decode()
    assert "application/problem+json" in reply
    assert re.search(f'"code":"{code}"', reply)
    assert "seat_secret" not in server.output()
