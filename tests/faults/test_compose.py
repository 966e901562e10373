"""docker-compose.yml's own commands, settings and health checks, run as processes.

Only addresses and the proxy's path are changed: each API container gets a loopback address.
"""

import os
import re
import resource
import selectors
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import pytest
import yaml

from greed.settings import read_settings
from tests.faults.crowd import Crowd
from tests.faults.fleet import kill, log_lines, status_of
from tests.faults.name_server import NameServer
from tests.faults.outages import down
from tests.faults.trial import breaches_after, let_play
from tests.support.client import ADA, BOB, Client, ok, refusal
from tests.support.needs import need
from tests.support.processes import ROOT, RedisServer, environment, eventually, free_port

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"])


def interpolated(text, shell):
    """Expand `${NAME:-default}` and `${NAME:+replacement}`, as Compose does."""

    def expand(found):
        name, operator, word = found.groups()
        return (shell.get(name) or word) if operator == "-" else word * bool(shell.get(name))

    return re.sub(r"\$\{(\w+):([-+])(.*?)}", expand, text)


class ComposeRedis(RedisServer):
    def command(self):
        program, *words = SERVICES["redis"]["command"]
        return [shutil.which(program, path=PATH), *words]


class Deployment(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.names = self.enter_context(NameServer("api"))
        self.redis = self.enter_context(ComposeRedis(folder / "redis"))

        [mount] = SERVICES["proxy"]["volumes"]
        source, self._mounted, _ = mount.split(":")
        config = self._local((ROOT / source).read_text(), "127.0.0.1")
        resolver = f"nameserver test 127.0.0.1:{self.names.port}"
        (folder / "proxy.cfg").write_text(config.replace("parse-resolv-conf", resolver))

    def start(self, service, address="127.0.0.1"):
        with (self.folder / f"{service}-{address}.log").open("w") as log:
            started = self._run(service, SERVICES[service]["command"], address, log)
        self.callback(_end, started)
        self.names.addresses += [address] * (service == "api")
        return started

    def healthy(self, service, address="127.0.0.1"):
        kind, *words = SERVICES[service]["healthcheck"]["test"]
        assert kind == "CMD"
        return self._run(service, words, address, subprocess.DEVNULL).wait(60) == 0

    def requests_at(self, address):
        lines = log_lines((self.folder / f"api-{address}.log").read_text())
        return [line for line in lines if line["event"] == "request"]

    def _run(self, service, words, address, output):
        words = [self._local(word, address) for word in words]
        given = SERVICES[service].get("environment", {})
        defaults = {name: interpolated(value, {}) for name, value in given.items() if value}
        settings = {name: self._local(value, address) for name, value in defaults.items()}
        return psutil.Popen(
            [shutil.which(words[0], path=PATH), *words[1:]],
            env=environment(no_proxy="*", OPENBLAS_NUM_THREADS=1, **settings),
            cwd=self.folder,
            stdout=output,
            stderr=output,
        )

    def _local(self, text, address):
        here = {
            self._mounted: str(self.folder / "proxy.cfg"),
            "//redis:": "//127.0.0.1:",
            "0.0.0.0": address,
            "127.0.0.1": address,
            "8000": str(self.port),
            "6379": str(self.redis.port),
        }
        return re.sub("|".join(map(re.escape, here)), lambda found: here[found[0]], text)


def _connections_kept(url, count):
    """Open `count` connections from one address, and return how many the proxy keeps open."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * count), most))
    address = httpx.URL(url).host, httpx.URL(url).port
    with ExitStack() as opened, selectors.DefaultSelector() as closed:
        for _ in range(count):
            with suppress(ConnectionResetError):
                connection = socket.create_connection(address, 30, ("127.0.0.8", 0))
                closed.register(opened.enter_context(connection), selectors.EVENT_READ)
        assert status_of(f"{url}/healthz") == 200
        return len(closed.get_map()) - len(closed.select(0))


def _end(process):
    if process.poll() is None:
        kill(*process.children(recursive=True), process)
        process.wait()


def test_only_the_proxy_is_published_and_games_are_on_a_volume():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    [volume] = SERVICES["redis"]["volumes"]
    folder, user = SERVICES["redis"]["working_dir"], SERVICES["redis"]["user"]
    assert volume in [f"{name}:{folder}" for name in COMPOSE["volumes"]]
    assert re.search(rf"install -d -o {user} .* {folder}\n", (ROOT / "Dockerfile").read_text())


@pytest.mark.processes
def test_redis_repairs_a_torn_tail_and_stops_at_damage_in_the_middle(real_redis, tmp_path):
    with ComposeRedis(tmp_path) as redis:
        for name in "abc":
            redis.client.pipeline().set(name, name).incr("writes").execute()
        [path] = tmp_path.rglob("*.incr.aof")
        with down(redis):
            path.write_bytes(torn := path.read_bytes()[:-9])
        assert redis.client.mget("b", "c", "writes") == [b"b", None, b"2"]
        assert [copy.read_bytes() for copy in tmp_path.glob("*.damaged")] == [torn]

        redis.kill()
        path.write_bytes(damaged := path.read_bytes().replace(b"$1\r\na\r\n", bytes(7)))
        with pytest.raises(AssertionError, match="Redis stopped"):
            redis.start()
        assert path.read_bytes() == damaged


def test_every_setting_is_passed_on():
    class Asked(dict):
        def get(self, name, default=None):
            return self.setdefault(name, default)

    read_settings(asked := Asked())
    for service in ("api", "worker"):
        given = SERVICES[service]["environment"]
        # The data folder is the image's own volume.
        assert given.keys() == asked.keys() - {"GREED_DATA_DIR"}
        assert all(value.startswith(f"${{{name}:") for name, value in given.items() if value)


@pytest.mark.parametrize("service", ["api", "worker"])
def test_the_hosts_folder_of_tables_is_mounted_where_the_setting_points(service):
    [mount] = SERVICES[service]["volumes"]
    setting = SERVICES[service]["environment"]["GREED_TABLES_DIR"]
    shell = {"GREED_TABLES_DIR": "my-tables"}
    assert (mount["type"], interpolated(mount["source"], shell)) == ("bind", "my-tables")
    assert interpolated(setting, shell) == mount["target"]
    assert read_settings({"GREED_TABLES_DIR": interpolated(setting, {})}).tables_dir is None
    assert (ROOT / interpolated(mount["source"], {})).is_dir()


def test_the_image_alone_has_a_redis_and_a_volume_for_its_data_folder():
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    [folder] = re.findall(r"^ENV GREED_DATA_DIR=(\S+)", last_stage, re.M)
    assert f"\nVOLUME {folder}\n" in last_stage
    assert re.search(rf"install -d -o greed .* {folder}\n", last_stage)
    assert re.search(r"apt-get install .* redis-server", last_stage)


def test_the_image_is_given_what_it_copies_and_does_not_run_as_root():
    steps = [line.split() for line in (ROOT / "Dockerfile").read_text().splitlines() if line]
    copies = [step for step in steps if step[0] == "COPY" and not step[1].startswith("--from")]
    copied = {source for step in copies for source in step[1:-1]}
    assert copied == set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M))
    assert all((ROOT / source).exists() for source in copied)
    assert int([step[1] for step in steps if step[0] == "USER"][-1]) > 0


@pytest.mark.processes
def test_the_services_come_up_healthy_and_scale(real_redis, tmp_path):
    need(sys.platform == "linux", "only Linux has spare loopback addresses")
    for program in ("haproxy", "wget", "redis-cli"):
        need(shutil.which(program, path=PATH), f"{program} is not on PATH")
    first, second = "127.0.0.2", "127.0.0.3"

    with Deployment(tmp_path) as deployed, Client(deployed.url) as api:
        assert deployed.healthy("redis")
        deployed.start("proxy")
        eventually(lambda: status_of(deployed.url) == 503)
        assert refusal(api.get("/v1/games")) == (503, "store_unavailable")
        assert not any(deployed.healthy(service) for service in ("proxy", "worker"))

        leaving = deployed.start("api", first)
        deployed.start("worker")
        eventually(lambda: deployed.healthy("proxy"), 90)
        assert deployed.healthy("api", first)
        eventually(lambda: deployed.healthy("worker"), 90)
        assert "Warning" not in (tmp_path / f"api-{first}.log").read_text()
        assert "<title>Greed" in api.get("/").text
        for path in ("/metrics", "/readyz", "/metrics?x", "/%6detrics", "//readyz", "/%2Freadyz"):
            direct = httpx.get(f"http://{first}:{deployed.port}{path}", trust_env=False)
            proxied = httpx.get(deployed.url + path, trust_env=False)
            assert (direct.status_code, refusal(proxied)) == (200, (404, "not_found"))

        # A stream that was buffered would give nothing before its game's end.
        table = api.create(ADA, BOB)
        with table.stream(after=table.game()["version"]) as events:
            assert ok(table.move("roll"))["events"][0] == next(events)

        elsewhere = httpx.HTTPTransport(local_address="127.0.0.9")
        with Client(deployed.url, transport=elsewhere) as visitor:
            ok(visitor.get("/v1/rules", headers={"X-Forwarded-For": "127.0.0.77"}))
        assert deployed.requests_at(first)[-1]["client"] == "127.0.0.9"

        eventually(lambda: _connections_kept(deployed.url, 1010) == 1000)

        with down(deployed.redis):
            assert not deployed.healthy("redis")
            assert not deployed.healthy("api", first)
        assert table.types().count("dice_rolled") == 1
        deployed.redis.client.flushall()

        deployed.start("api", second)
        deployed.start("worker", second)
        eventually(lambda: api.get("/v1/rules") and deployed.requests_at(second), 90)
        with Crowd(lambda: [deployed.url], seed=4, clients=6, think=0.05) as crowd:
            let_play(crowd, moves=20)
            leaving.terminate()
            assert breaches_after(crowd, deployed.redis.url) == []
        assert leaving.wait(60) == 0
