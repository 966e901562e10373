"""The guides that start servers of their own. Only addresses and paths are changed."""

import json
import re
import shutil
import ssl
import subprocess
from contextlib import ExitStack, suppress

import httpx
import pytest

from tests.docs.pages import Page
from tests.support.haproxy import HAPROXY, NO_HAPROXY
from tests.support.needs import need
from tests.support.processes import ROOT, eventually, free_port

pytestmark = pytest.mark.processes

HOSTING = Page("docs/guides/hosting.md")
HOUSE_RULES = Page("docs/guides/house-rules.md")
AI_GAME = {"players": [{"kind": "ai"}, {"kind": "ai"}], "rules": {"target": 500}}


def wait_for(client):
    def healthy():
        with suppress(httpx.TransportError):
            return client.get("/healthz").is_success

    eventually(healthy, 90)


def client_for(port, scheme="http", **options):
    return httpx.Client(base_url=f"{scheme}://127.0.0.1:{port}", trust_env=False, **options)


def self_signed_certificate(folder):
    pem = folder / "greed.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=greed -keyout - -out -"
    made = subprocess.run(
        [*command.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
        capture_output=True,
        check=True,
    )
    pem.write_bytes(made.stdout)
    return pem


def test_a_public_host_plays_a_game_over_tls(real_redis, tmp_path):
    need(HAPROXY, NO_HAPROXY)
    need(shutil.which("redis-cli") and shutil.which("openssl"), "needs redis-cli and openssl")
    steps, pem = HOSTING.section("Start the service"), self_signed_certificate(tmp_path)
    redis_port, node_port, port = free_port(), free_port(), free_port()
    bind, node = steps.blocks("haproxy")[0].splitlines()
    bind = bind.replace(":443", f"127.0.0.1:{port}").replace("/etc/haproxy/greed.pem", str(pem))
    config = re.sub(r"bind .*", bind, (ROOT / "deploy/haproxy.cfg").read_text())
    config = re.sub(r"server-template .*", node.replace("8000", str(node_port)), config)
    (tmp_path / "haproxy.cfg").write_text(config)

    redis, serve, proxy = steps.blocks("sh")
    with ExitStack() as stack:

        def start(script, changes):
            stack.enter_context(steps.started(tmp_path, script=script, changes=changes))

        start(redis, {"6379": redis_port, "/var/lib/greed": tmp_path})
        steps.run(tmp_path, script=f"until redis-cli -p {redis_port} ping; do sleep 0.1; done")
        start(serve, {":6379": f":{redis_port}", "--port 8000": f"--port {node_port}"})
        wait_for(stack.enter_context(client_for(node_port, timeout=60)))
        start(proxy, {"haproxy -f": f"{HAPROXY} -f"})
        trusted = ssl.create_default_context(cafile=pem)
        api = stack.enter_context(client_for(port, "https", verify=trusted, timeout=60))
        wait_for(api)

        game = api.post("/v1/games", json=AI_GAME).json()["game"]
        assert api.get(f"/v1/games/{game['id']}?wait=30").json()["status"] == "finished"
        assert api.get("/metrics").status_code == 404


def test_a_server_line_from_the_guide_is_checked_every_second():
    above, _ = (ROOT / "deploy/haproxy.cfg").read_text().split("    server-template ")
    assert above.endswith("default-server inter 1s rise 1\n")


def test_your_own_gunicorn_serves_the_api(redis_url, tmp_path):
    port, steps = free_port(), HOSTING.section("Use your own gunicorn")
    with (
        steps.started(tmp_path, changes={"8000": port}, GREED_REDIS_URL=redis_url),
        client_for(port, timeout=60) as api,
    ):
        wait_for(api)
        assert api.post("/v1/games", json=AI_GAME).status_code == 201


def test_a_family_plays_by_its_rules(server, tmp_path):
    HOUSE_RULES.save_files(tmp_path)
    assert "3000" in HOUSE_RULES.section("Play").run(tmp_path, server.url, typed="q\n")


@pytest.mark.toolchain
def test_solving_the_familys_rules_makes_advice_exact(api, tmp_path):
    HOUSE_RULES.save_files(tmp_path)
    port, steps = free_port(), HOUSE_RULES.section("Make the AI exact")
    rules = json.loads((tmp_path / "ours.json").read_text().replace('"1"', '"d"'))
    rules["preset"] = "farkle_flat"
    position = {"scores": [0, 0], "seat": 0, "turn_points": 0, "dice_left": 6, "rules": rules}
    assert api.post("/v1/advice", json=position).json()["exact"] is False

    solve, serve = steps.blocks("sh")
    steps.run(tmp_path, script=solve)
    with (
        steps.started(tmp_path, script=serve, changes={"serve": f"serve --port {port}"}),
        client_for(port, timeout=60) as solved,
    ):
        wait_for(solved)
        assert solved.post("/v1/advice", json=position).json()["exact"] is True
