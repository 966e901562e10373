"""Which server the private Redis runs, and a first start on a machine that has none."""

import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from greed.server.stores.programs import redis_program
from greed.settings import SetupError
from tests.faults.fleet import Node, kill
from tests.support.client import ADA, AI, Client, ok
from tests.support.processes import GREED, ROOT, environment, eventually, free_port, greed

pytestmark = pytest.mark.processes


@pytest.fixture
def no_redis(tmp_path):
    """The environment of a machine with no Redis. On macOS the cache is under HOME."""
    return {"PATH": tmp_path / "bin", "HOME": tmp_path, "XDG_CACHE_HOME": tmp_path / "cache"}


@pytest.fixture
def offline(no_redis):
    proxy = f"http://127.0.0.1:{free_port()}"
    return no_redis | {"HTTPS_PROXY": proxy, "https_proxy": proxy, "NO_PROXY": "", "no_proxy": ""}


@pytest.fixture
def install(offline, monkeypatch):
    """Return a function that puts a stand-in for a server on an otherwise empty PATH."""
    for name, value in offline.items():
        monkeypatch.setenv(name, str(value))
    offline["PATH"].mkdir()

    def install(name, version):
        program = offline["PATH"] / f"{name}-server"
        program.write_text(f"#!/bin/sh\necho {name.title()} server v={version} bits=64\n")
        program.chmod(0o700)
        return str(program)

    return install


def saved_by(folder, server, version):
    (files := folder / "appendonlydir").mkdir(exist_ok=True)
    header = f"REDIS0011\xfa\x09{server}-ver\x05{version}"
    (files / "appendonly.aof.1.base.rdb").write_bytes(header.encode("latin-1"))
    return folder


def test_the_server_on_path_that_can_read_the_folder_is_chosen(tmp_path, install):
    redis, valkey = install("redis", "7.0.15"), install("valkey", "9.0.0")
    assert redis_program(tmp_path) == redis
    assert redis_program(saved_by(tmp_path, "redis", "7.0.1")) == redis
    assert redis_program(saved_by(tmp_path, "redis", "7.2.4")) == valkey
    assert redis_program(saved_by(tmp_path, "valkey", "8.1.0")) == valkey


@pytest.mark.parametrize(
    ("writer", "why"),
    [
        (None, r"Could not fetch Valkey 9\.1: .* Install Redis 7\.0 or later"),
        (("valkey", "9.1.0"), r"Could not fetch Valkey 9\.1: .* Install Valkey 9\.1 or later"),
        (("valkey", "8.1.0"), "`apt install valkey-server` or `brew install valkey`"),
        (("redis", "7.4.1"), "`apt install redis-server` or `brew install redis`"),
        (("redis", "8.0.2"), r"Could not fetch Redis 8\.8: .* Install Redis 8\.0 or later"),
        (("redis", "99.1.0"), r"They are safe\. Put Redis 99\.1 or later on PATH"),
    ],
)
def test_a_server_that_is_too_old_is_passed_over(tmp_path, install, writer, why):
    install("redis", "6.0.16")
    with pytest.raises(SetupError, match=why):
        redis_program(saved_by(tmp_path, *writer) if writer else tmp_path)


def test_with_no_way_to_fetch_it_says_what_to_install_and_serves_nothing(tmp_path, offline):
    done = greed("serve", "--port", 0, GREED_DATA_DIR=tmp_path / "data", **offline)
    [fetching, error] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "Fetching Valkey 9.1 from conda-forge" in fetching
    assert "apt install redis-server" in error


@pytest.mark.toolchain
def test_interrupted_and_simultaneous_first_starts_end_in_a_redis_that_keeps_moves(
    real_redis, tmp_path, no_redis, offline
):
    # The first folder holds games already, saved by the Redis that is on the tests' PATH.
    export = ROOT / "tests" / "fixtures" / "export-3.jsonl"
    assert greed("import", export, GREED_DATA_DIR=tmp_path / "a" / "data").returncode == 0
    settings = environment(GREED_DATA_DIR=tmp_path / "b" / "data", **no_redis)
    with psutil.Popen([*GREED, "serve", "--port", "0"], env=settings, stderr=subprocess.PIPE) as p:
        eventually(lambda: p.stderr.readline().startswith(b"Downloading"), 120)
        kill(*p.children(recursive=True), p)

    with ThreadPoolExecutor() as pool:
        starts = [pool.submit(Node, tmp_path / name, **no_redis) for name in "ab"]
    with starts[0].result(), starts[1].result() as new, Client(new.url) as api:
        again = greed("import", export, GREED_DATA_DIR=tmp_path / "a" / "data")
        assert again.stderr.startswith("Imported 0 games;")
        table = api.create(ADA, AI, rules={"target": 1000})
        rolled = ok(table.move("roll", key="k"))
        new.kill()
        assert new.stop() == -signal.SIGKILL

    with Node(tmp_path / "b", **offline) as restarted, Client(restarted.url) as table.api:
        assert "Fetching" not in restarted.output()
        assert ok(table.move("roll", key="k")) == rolled
        assert table.play_out()["status"] == "finished"
