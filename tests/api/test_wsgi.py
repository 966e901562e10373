"""`greed.wsgi:app` under a gunicorn that the operator starts."""

import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from tests.support.client import ADA, BOB, Client, ok, refusal
from tests.support.processes import RedisServer, environment, eventually, free_port

pytestmark = pytest.mark.processes

GUNICORN = [sys.executable, "-m", "gunicorn", "--no-control-socket", "greed.wsgi:app"]
STOCK = ["-k", "gevent"]
CONFIGURED = ["-c", "python:greed.server.gunicorn_config", "-w", "2"]


@contextmanager
def gunicorn(folder, *flags, **settings):
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        (folder / "log").open("w") as log,
        Client(f"http://127.0.0.1:{listener.getsockname()[1]}") as api,
    ):
        process = subprocess.Popen(
            [*GUNICORN, "-b", f"fd://{listener.fileno()}", *flags],
            pass_fds=[listener.fileno()],
            env=environment(TMPDIR=folder, **settings),
            cwd=folder,
            stderr=log,
        )
        try:
            yield process, api
        finally:
            process.terminate()
            process.wait(60)


def metric(api, name):
    text = api.get("/metrics", headers={"Connection": "close"}).text
    return float(re.search(rf"^{name} (.*)", text, re.M)[1])


def test_stock_gunicorn_plays_streams_counts_and_stops_with_a_viewer(redis_url, tmp_path):
    patient = ["--graceful-timeout", "600"]
    with gunicorn(tmp_path, *STOCK, *patient, GREED_REDIS_URL=redis_url) as (process, api):
        table = api.create(ADA, BOB)
        with table.stream(after=table.game()["version"]) as events:
            played = ok(table.move("roll"))["events"]
            assert [next(events) for _ in played] == played
            assert metric(api, "greed_viewers") == 1
            process.terminate()
            assert list(events) == []
        api.close()
        assert process.wait(60) == 0
    log = (tmp_path / "log").read_text()
    assert '"operation":"roll"' in log
    assert not re.search("Traceback|Warning", log)


def test_the_config_adds_up_the_metrics_of_live_processes_and_tidies_up(redis_url, tmp_path):
    with gunicorn(tmp_path, *CONFIGURED, GREED_REDIS_URL=redis_url) as (process, api):
        table = api.create(ADA, BOB)
        workers = eventually(
            lambda: len(them := psutil.Process(process.pid).children()) == 2 and them
        )
        with ExitStack() as viewers:
            for worker in workers:
                worker.suspend()  # So that the other takes this viewer.
                try:
                    viewer = viewers.enter_context(Client(api.base_url))
                    viewers.enter_context(viewer.stream("GET", f"{table.path}/stream"))
                finally:
                    worker.resume()
            assert metric(api, "greed_viewers") == 2
            workers[0].kill()
            eventually(lambda: not workers[0].is_running())
            eventually(lambda: metric(api, "greed_viewers") == 1)
    assert [path.name for path in tmp_path.iterdir()] == ["log"]


@pytest.mark.parametrize(
    "settings", [{}, {"GREED_REDIS_URL": "http://:hunter2@127.0.0.1"}], ids=["missing", "bad"]
)
def test_a_missing_or_bad_url_stops_gunicorn_with_one_line(tmp_path, settings):
    with gunicorn(tmp_path, *STOCK, **settings) as (process, _):
        assert process.wait(60) != 0
    log = (tmp_path / "log").read_text()
    [ours] = [line for line in log.splitlines() if not line.startswith("[")]
    assert re.match("Error: .*GREED_REDIS_URL", ours)
    assert "hunter2" not in log


def test_a_redis_that_can_lose_moves_stops_gunicorn(real_redis, tmp_path):
    with (
        RedisServer(tmp_path / "redis") as redis,
        gunicorn(tmp_path, *STOCK, GREED_REDIS_URL=redis.url) as (process, _),
    ):
        assert process.wait(60) != 0
    assert re.search("^Error: .*CONFIG SET appendonly yes", (tmp_path / "log").read_text(), re.M)


def test_one_that_comes_up_later_gets_no_change_until_it_is_mended(real_redis, tmp_path):
    port = free_port()
    with gunicorn(tmp_path, *STOCK, GREED_REDIS_URL=f"redis://127.0.0.1:{port}") as (_, api):
        ok(api.get("/healthz"))
        with RedisServer(tmp_path / "redis", port=port) as redis:
            created = api.post("/v1/games", json={"players": [ADA, BOB]})
            assert refusal(created) == refusal(api.get("/readyz")) == (503, "store_unavailable")
            assert "not set up to keep every change" in created.text
            assert str(port) not in created.text
            assert redis.client.keys("*:log") == []

            [mend] = set(re.findall("run `(.*?)`", (tmp_path / "log").read_text()))
            subprocess.run(mend, shell=True, check=True)
            eventually(lambda: api.get("/readyz").status_code == 200)
            api.create(ADA, BOB)
