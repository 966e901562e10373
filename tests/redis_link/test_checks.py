"""The manual's ACL is enough, and a Redis that the service cannot work on is named as such."""

import re
import socketserver
import threading
import uuid
from contextlib import closing

import hiredis
import pytest

from greed.redis_link.errors import StoreError
from greed.redis_link.urls import link_to
from greed.server.stores import checks
from greed.settings import SetupError, read_settings
from tests.docs.pages import Page
from tests.faults.fleet import log_lines
from tests.faults.stores import ask
from tests.support.accounts import Holder, once
from tests.support.client import ADA, AI, BOB, OPEN, Client, ok
from tests.support.processes import (
    DURABLE,
    ROOT,
    RedisServer,
    Server,
    eventually,
    free_port,
    greed,
)
from tests.support.stack import Stack

_COMMAND = Page("docs/reference/redis.md").section("Permissions").blocks("sh")[0]
LEAST = _COMMAND.partition("SETUSER greed")[2].replace("\\", "").replace("'", "").split()
# The manual says what goes on without each of these.
OPTIONAL = {"+acl|dryrun", "+config|get", "+client|setname", "+client|info"}
CLUSTERED = [*DURABLE, "--cluster-enabled", "yes", "--cluster-port"]
IDLE_CONNECTIONS = 14
ALL = ["on", ">PASSWORD", "~*", "&*", "+@all"]


@pytest.fixture(scope="module")
def redis(real_redis, tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), *DURABLE) as server:
        yield server


def check_redis(url, queue_url=""):
    checks.check_redis(url, read_settings({"GREED_QUEUE_URL": queue_url}))


def url_with(redis, *rules):
    ask(redis, "ACL", "SETUSER", "greed", "reset", *rules)
    return redis.url.replace("//", "//greed:PASSWORD@")


def use_accounts(api):
    ada, bob = Holder(api, "Ada"), Holder(api, "Bob")
    table = ada.create(ADA, bob.asked(), rules={"target": 1000})
    eventually(lambda: bob.games(asked=True) and bob.notices())
    ok(bob.join(table))
    table.play_out()
    ok(ada.post(f"{table.path}/rematch"))
    eventually(lambda: ada.standings() and ada.games(status="finished"))
    ada.key = ok(ada.post("/v1/account/key", once()))["key"]
    assert bob.delete().status_code == 204


def use_everything(redis, url, folder):
    """Use every part of the service, and return the lines that were logged above info."""
    redis.client.flushall()
    redis.client.script_flush()
    ask(redis, "ACL", "LOG", "RESET")
    settings = {"GREED_REDIS_URL": url, "GREED_RATE_LIMIT": "replays=1/minute"}
    settings["GREED_REDIS_CONNECTIONS"] = 2
    with Server(folder, **settings) as server, Client(server.url) as api:
        table = api.create(ADA, AI, OPEN, public=True, rules={"target": 1000})
        assert [game["id"] for game in ok(api.get("/v1/games"))["games"]] == [table.id]
        with table.stream() as events:
            ok(table.join("Cy", key=uuid.uuid4()))
            table.play_out()
            assert [event["type"] for event in events][-1] == "game_finished"
        long = api.create(AI, AI, AI, AI, seed="long", rules={"target": 20_000})
        long.play_out()
        ok(long.get(version=600))
        eventually(lambda: table.get("/review").status_code == 200)
        resigned = api.create(ADA, BOB)
        ok(resigned.move("resign"))
        assert resigned.get("/review").status_code == 202  # This looks for the last in its queue.
        use_accounts(api)
        log = ok(table.get("/log"))
        limited = [api.post("/v1/replays", json=log).status_code for _ in range(2)]
        assert limited == [200, 429]
        [stored] = redis.client.keys(f"*{table.id}:log")
        eventually(lambda: redis.client.type(stored) == b"string")  # It has been packed.
        assert "greed_store_up 1.0" in api.get("/metrics").text
        ok(api.get("/readyz"))
        eventually(lambda: len(redis.client.client_list()) - 1 <= IDLE_CONNECTIONS)

        for command in (
            ["export", folder / "games"],
            ["rebuild"],
            ["worker", "--check"],
            ["status"],
            ["games"],
            ["logs"],
            ["remove", table.id, "--yes"],
        ):
            assert (done := greed(*command, **settings)).returncode == 0, done.stderr
        assert greed("import", folder / "games", "--only", table.id, **settings).returncode == 0
        assert table.events() == log["events"]
    return [line for line in log_lines(server.output()) if line["level"] != "info"]


@pytest.mark.processes
def test_everything_works_under_the_manuals_acl(redis, tmp_path):
    assert use_everything(redis, url_with(redis, *LEAST), tmp_path) == []
    assert [(e["reason"], e["object"]) for e in redis.client.acl_log()] == []
    assert "Warning" not in (tmp_path / "serve.log").read_text()


@pytest.mark.processes
def test_everything_works_without_what_is_optional(redis, tmp_path):
    url = url_with(redis, *[rule for rule in LEAST if rule not in OPTIONAL])
    use_everything(redis, url, tmp_path)
    assert "Warning: Could not check that Redis has" in (tmp_path / "serve.log").read_text()


def test_a_user_who_cannot_use_the_queue_is_refused_unless_the_queue_is_elsewhere(redis):
    url = url_with(redis, *[rule for rule in LEAST if rule != "~rq:*"])
    with pytest.raises(SetupError, match=r"GREED_REDIS_URL .* Grant it ~rq:\*"):
        check_redis(url)
    check_redis(url, queue_url=redis.url)


def test_the_manuals_acl_passes_without_a_warning(redis, capsys):
    check_redis(url_with(redis, *LEAST))
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("rule", ["resetkeys", "resetchannels", "-@write", "-@scripting"])
def test_readiness_fails_with_redis_own_message(redis, rule):
    with closing(link_to(url_with(redis, *ALL))) as link:
        api = Stack(link).api
        ok(api.get("/readyz"))
        url_with(redis, *ALL, rule)
        reply = api.get("/readyz")
    assert reply.status_code == 500
    assert "NOPERM" in reply.text
    assert "PASSWORD" not in reply.text


@pytest.mark.processes
def test_any_other_missing_permission_is_logged_in_redis_own_words(redis, tmp_path):
    url = url_with(redis, *ALL, "-zrevrangebylex")
    with Server(tmp_path, "--workers", 0, GREED_REDIS_URL=url) as server, Client(server.url) as api:
        assert api.get("/v1/games").status_code == 500
        eventually(lambda: re.search("NOPERM.*'zrevrangebylex'", server.output()))


def test_the_games_redis_needs_no_keys_of_the_queue(redis):
    check_redis(url_with(redis, *ALL, "resetkeys", "~greed:*"), queue_url=redis.url)
    with pytest.raises(StoreError, match="NOPERM"):
        check_redis(url_with(redis, *ALL, "resetkeys", "~rq:*"), queue_url=redis.url)


def test_the_manuals_acl_has_every_command_that_a_script_uses():
    scripts = "".join(path.read_text() for path in (ROOT / "service").rglob("*.lua"))
    used = {f"+{name.lower()}" for name in re.findall(r"redis\.p?call\('(\w+)'", scripts)}
    assert used
    assert used <= set(LEAST)


class Redis6(socketserver.BaseRequestHandler):
    """Answers the checks' first commands as Ubuntu 22.04's Redis would."""

    def handle(self):
        replies = {b"PING": b"+PONG\r\n", b"INFO": b"$20\r\nredis_version:6.0.16\r\n"}
        reader = hiredis.Reader()
        while data := self.request.recv(4096):
            reader.feed(data)
            while command := reader.gets():
                self.request.sendall(replies.get(command[0], b"-ERR wrong arguments\r\n"))


def test_redis_6_is_refused_with_what_to_install():
    with socketserver.TCPServer(("127.0.0.1", 0), Redis6) as old:
        threading.Thread(target=old.handle_request, daemon=True).start()
        with pytest.raises(SetupError, match=r"names Redis 6\.0\.16\. Install Redis 7\.0 or"):
            check_redis(f"redis://127.0.0.1:{old.server_address[1]}")


def test_a_cluster_node_under_a_plain_url_is_named(redis, tmp_path):
    with RedisServer(tmp_path, *CLUSTERED, free_port()) as node:
        with pytest.raises(SetupError, match="GREED_REDIS_URL names a Redis in cluster mode"):
            check_redis(node.url, queue_url=redis.url)
        ask(node, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        eventually(lambda: b"cluster_state:ok" in ask(node, "CLUSTER", "INFO"))
        check_redis(node.url, queue_url=redis.url)  # Alone in its Cluster, it serves every game.
        with pytest.raises(SetupError, match="GREED_QUEUE_URL names a Redis in cluster mode"):
            check_redis(redis.url, queue_url=node.url)
        with pytest.raises(SetupError, match="GREED_REDIS_URL names a Redis in cluster mode"):
            check_redis(node.url)


def test_the_manuals_additions_for_a_cluster_and_a_database_are_enough(redis, tmp_path):
    check_redis(url_with(redis, *LEAST, "+select") + "/1")
    with RedisServer(tmp_path, *CLUSTERED, free_port()) as node:
        ask(node, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        ask(node, "CONFIG", "SET", "cluster-announce-ip", "127.0.0.1")
        eventually(lambda: b"cluster_state:ok" in ask(node, "CLUSTER", "INFO"))
        url = url_with(node, *LEAST, "+cluster|slots", "+command", "+asking")
        check_redis(url.replace("redis:", "redis+cluster:"), queue_url=redis.url)
        assert node.client.acl_log() == []
        url_with(node, *LEAST, "+cluster|slots", "+command", "resetchannels")
        with pytest.raises(StoreError, match=r"NOPERM.*channel"):
            check_redis(url.replace("redis:", "redis+cluster:"), queue_url=redis.url)


def test_a_sentinel_under_a_plain_url_is_named(real_redis, tmp_path):
    (config := tmp_path / "sentinel.conf").touch()
    with (
        RedisServer(tmp_path, config, "--sentinel") as sentinel,
        pytest.raises(SetupError, match="If it is a Sentinel"),
    ):
        check_redis(sentinel.url)


def test_a_replica_and_too_few_clients_are_warned_of(redis, tmp_path, capsys):
    options = ["--maxclients", 19, "--replicaof", "127.0.0.1", redis.port]
    with RedisServer(tmp_path, *DURABLE, *options) as replica:
        check_redis(replica.url)
    [role, clients] = capsys.readouterr().err.splitlines()
    assert "names a replica" in role
    assert "maxclients 19" in clients


@pytest.mark.processes
@pytest.mark.parametrize("command", [["serve", "--port", 0], ["worker"]], ids=lambda c: c[0])
def test_serve_and_worker_name_a_missing_permission_in_one_line(redis, command):
    done = greed(*command, GREED_REDIS_URL=url_with(redis, *ALL, "resetchannels"))
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert re.search("NOPERM.*channel", line)
