"""docs/guides/home.md and its files in deploy/, run in a folder that stands for the machine."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from redis import Redis

from greed.server.stores.data_folder import DataFolder
from tests.docs.pages import Page
from tests.support.client import ADA, BOB, Client, ok, refusal
from tests.support.needs import need
from tests.support.processes import NO_REDIS, REDIS_PROGRAM, ROOT, eventually, free_port
from tests.support.stack import key_of

pytestmark = pytest.mark.toolchain

GUIDE = Page("docs/guides/home.md")
NOT_RUN = re.compile(r"^sudo (apt|systemctl disable|useradd|python3 -m venv|\S+/pip) .*\n", re.M)
FOLDERS = ["deploy", "etc/caddy", "etc/default", "etc/systemd/system", "opt", "usr/local/bin"]
STAND_INS = f"""
sudo() {{ if [[ $1 == -Hu ]]; then shift 2; fi; "$@"; }}
systemctl() {{ "{sys.executable}" "{Path(__file__).with_name("systemctl.py")}" "$@"; }}
"""
CADDY_ON_LOOPBACK = """
	local_certs
	skip_install_trust
	default_bind 127.0.0.1
	http_port {}
	https_port {}
"""


class Machine:
    def __init__(self, root, caddyfile_changes):
        self.root, self.backups = root, root / "var/lib/greed-backups"
        self.node_port, self.http_port, self.port = free_port(), free_port(), free_port()
        self.authority = root / "caddy/caddy/pki/authorities/local/root.crt"
        for name in FOLDERS:
            (root / name).mkdir(parents=True)
        (root / "opt/greed").symlink_to(sys.prefix)
        for path in ROOT.glob("deploy/greed*"):
            (root / "deploy" / path.name).write_text(self._local(path.read_text()))

        config = self._local((ROOT / "deploy/Caddyfile").read_text())
        on_loopback = CADDY_ON_LOOPBACK.format(self.http_port, self.port)
        for old, new in {"admin off\n": f"admin off{on_loopback}", **caddyfile_changes}.items():
            assert old in config
            config = config.replace(old, new)
        (root / "deploy/Caddyfile").write_text(config)
        (root / "etc/systemd/system/caddy.service").write_text(
            f"Environment=XDG_DATA_HOME={root}/caddy\n"
            f"ExecStart=caddy run --config {root}/etc/caddy/Caddyfile\n"
        )

    def _local(self, text):
        text = re.sub(r"/(etc|opt|usr/local|var/lib)/", rf"{self.root}\g<0>", text)
        return re.sub(r"(?<=[ :])8000\b", str(self.node_port), text)

    def follow(self, heading, **variables):
        script = NOT_RUN.sub("", "".join(GUIDE.section(heading).blocks("sh")))
        script = script.replace("DOMAIN=greed.example.com", f"DOMAIN=localhost:{self.port}")
        return self.run(script, **variables)

    def run(self, script, **variables):
        return GUIDE.run(
            self.root,
            script=STAND_INS + self._local(script),
            MACHINE=self.root,
            HOME=self.root / "var/lib/greed",
            CURL_CA_BUNDLE=self.authority,
            **dict.fromkeys(["GREED_DATA_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], ""),
            **variables,
        )

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.authority)

    def wait(self):
        def healthy():
            with suppress(httpx.TransportError):
                return httpx.get(f"{self.url}/healthz", verify=self.tls, trust_env=False).is_success

        eventually(healthy, 90)

    @property
    def url(self):
        return f"https://localhost:{self.port}"


@contextmanager
def installed(root, caddyfile_changes=None):
    need(sys.platform == "linux", "the guide is for Linux")
    need(REDIS_PROGRAM, NO_REDIS)
    need(shutil.which("caddy") and shutil.which("curl"), "needs caddy and curl")
    machine = Machine(root, caddyfile_changes or {})
    try:
        assert '{"status":"ok"}' in machine.follow("Install")
        with Client(machine.url, verify=machine.tls) as api:
            yield machine, api
    finally:
        machine.run("systemctl stop caddy greed")


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """The guide's machine, with short timeouts, and with the `encode` that many hosts add."""
    changes = {
        "read_header 20s": "read_header 1s",
        "read_body 60s": "read_body 1s",
        "idle 20s": "idle 1s",
        "lb_try_duration 10s": "lb_try_duration 1s",
        "\treverse_proxy": "\tencode gzip {\n\t\tminimum_length 1\n\t}\n\treverse_proxy",
    }
    with installed(tmp_path_factory.mktemp("home"), changes) as both:
        yield both


def test_from_nothing_to_https_a_backup_and_a_restore(tmp_path):
    with installed(tmp_path) as (machine, api):
        plain = httpx.get(f"http://localhost:{machine.http_port}/", trust_env=False)
        assert plain.headers["Location"].startswith("https://localhost")
        assert "max-age" in api.get("/").headers["Strict-Transport-Security"]
        table = api.create(ADA, BOB, public=True)
        saved = table.play_turn()

        machine.follow("Look after it")
        machine.wait()
        assert ok(api.get("/v1/games"))["games"] == []
        assert table.id in machine.run("sudo -Hu greed greed games")

        machine.backups.mkdir()
        old = [f"greed-2020-01-{day:02}T040000Z.jsonl" for day in range(1, 32)]
        for name in [*old, "greed-mine.jsonl"]:
            (machine.backups / name).touch()
        with pytest.raises(AssertionError, match="greed-backup failed"):
            machine.follow("Backups", GREED_REDIS_URL=f"unix://{tmp_path}/missing.sock")
        assert len(list(machine.backups.iterdir())) == 32
        *kept, newest, mine = machine.follow("Backups").split()
        assert (kept, mine) == (old[2:], "greed-mine.jsonl")
        assert (machine.backups / newest).stat().st_mode & 0o077 == 0

        later = api.create(ADA, BOB)
        with pytest.raises(AssertionError, match="No such file"):
            machine.follow("Restore", BACKUP="mistyped.jsonl")
        ok(later.get())
        machine.follow("Restore", BACKUP=newest)
        machine.wait()
        assert refusal(later.get()) == (404, "game_not_found")
        assert table.game()["version"] == saved["version"]
        ok(table.move("roll", saved["turn"]["seat"]))

        data = tmp_path / "var/lib/greed/.local/share/greed"
        with Redis(unix_socket_path=str(DataFolder(data).socket())) as redis:
            redis.set(key_of(table, "log"), "damaged")
        with pytest.raises(AssertionError, match="greed-backup failed"):
            machine.follow("Backups")
        assert len(list(machine.backups.glob("greed-*Z.jsonl"))) == 30
        assert len(list(machine.backups.glob("*.incomplete"))) == 1


def test_systemd_accepts_the_units_and_rates_their_sandbox(tmp_path):
    need(shutil.which("systemd-analyze"), "systemd-analyze is not on PATH")
    units = sorted(Machine(tmp_path, {}).root.glob("deploy/greed*"))
    done = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert (len(units), done.returncode, done.stderr) == (3, 0, "")  # A wrong key only warns.
    for unit in tmp_path.glob("deploy/*.service"):
        rate = ["systemd-analyze", "security", "--offline=true", "--threshold=20", unit]
        subprocess.run(rate, check=True)


def test_the_service_knows_the_client_and_hides_its_metrics(impatient):
    machine, api = impatient
    for path in ("/metrics", "/readyz"):
        assert refusal(api.get(path, headers={"Connection": "X-Forwarded-For"}))[0] == 404
        assert httpx.get(f"http://127.0.0.1:{machine.node_port}{path}", trust_env=False).is_success
    elsewhere = httpx.HTTPTransport(local_address="127.0.0.9", verify=machine.tls)
    with Client(machine.url, transport=elsewhere) as visitor:
        ok(visitor.get("/v1/rules", headers={"X-Forwarded-For": "127.0.0.77"}))
    assert '"127.0.0.9"' in (machine.root / "greed.log").read_text().splitlines()[-1]


def test_a_fresh_etag_is_accepted_behind_encode(impatient):
    _, api = impatient
    assert api.get("/healthz").headers["Content-Encoding"] == "gzip"
    table = api.create(ADA, BOB)
    headers = {"Authorization": f"Bearer {table.tokens[0]}"}
    headers["If-Match"] = table.get().headers["ETag"]
    ok(api.post(f"{table.path}/roll", headers=headers))
    assert refusal(api.post(f"{table.path}/roll", headers=headers)) == (412, "precondition_failed")


def test_a_stream_outlasts_the_timeouts(impatient):
    table = impatient[1].create(ADA, BOB)
    with table.stream(after=table.game()["version"]) as events:
        time.sleep(2)
        assert ok(table.move("roll"))["events"][0] == next(events)


def test_a_long_poll_outlasts_them_over_http_2(impatient):
    machine, api = impatient
    table = api.create(ADA, BOB)
    url = f"{machine.url}{table.path}/events?after={table.game()['version']}&wait=2"
    said = machine.run(f"curl -sS -o /dev/null -w '%{{http_version}} %{{http_code}}' '{url}'")
    assert said == "2 200"


@pytest.mark.parametrize(
    "start",
    [
        b"",
        b"GET / HTTP/1.1\r\nX: ",
        b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"POST /v1/score HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        b"Content-Length: 2000\r\n\r\n{",
    ],
    ids=["silent", "headers", "idle", "body"],
)
def test_a_connection_that_stalls_is_closed(impatient, start):
    machine, _ = impatient
    with (
        socket.create_connection(("127.0.0.1", machine.port), 15) as plain,
        machine.tls.wrap_socket(plain, server_hostname="localhost") as connection,
    ):
        connection.sendall(start)
        while connection.recv(4096):  # This raises TimeoutError if Caddy keeps it open.
            pass


def test_while_greed_is_down_caddy_sends_a_problem_and_logs_no_token(impatient):
    machine, api = impatient
    machine.run("systemctl stop greed")
    try:
        reply = api.get("/v1/games?token=hush", headers={"X-Secret": "hush"})
    finally:
        machine.run("systemctl start greed")
    machine.wait()
    assert refusal(reply) == (503, "store_unavailable")
    assert "hush" not in (machine.root / "caddy.log").read_text()
