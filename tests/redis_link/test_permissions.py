"""The manual's ACL is enough, and whatever a Redis withholds does no harm or is named at start."""

import re
import uuid
from contextlib import closing

import pytest

from greed.redis_link.urls import link_to
from greed.server.stores.permissions import GAMES, QUEUE
from greed.server.stores.preflight import WORKER_CONNECTIONS, check_redis
from greed.settings import SetupError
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

MANUAL = (ROOT / "docs/reference/redis.md").read_text()
[_BLOCK] = re.findall(r"ACL SETUSER greed (.*?)```", MANUAL, re.S)
LEAST = _BLOCK.replace("\\", "").replace("'", "").split()
# The manual says what goes on without each of these.
OPTIONAL = {"+info", "+config|get", "+client|setname", "+client|info"}
ALL = ["on", ">PASSWORD", "~*", "&*", "+@all"]


@pytest.fixture(scope="module")
def redis(real_redis, tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), *DURABLE) as server:
        yield server


def url_with(redis, *rules):
    ask(redis, "ACL", "SETUSER", "greed", "reset", *rules)
    return redis.url.replace("//", "//greed:PASSWORD@")


def check(url, queue_url=None):
    with closing(link_to(url)) as games, closing(link_to(queue_url or url)) as queue:
        check_redis(games, queue if queue_url else games, api_processes=1, workers=1)


def grants_named(url, queue_url=None):
    with pytest.raises(SetupError, match="lacks permissions") as raised:
        check(url, queue_url)
    return re.search("Grant it (.*), or", str(raised.value))[1].split()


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
    """Gives the lines that were logged above info."""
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
        of_the_api, of_this_test = 2 + 1, 1
        assert len(redis.client.client_list()) <= WORKER_CONNECTIONS + of_the_api + of_this_test

        for command in (["export", folder / "games"], ["rebuild"], ["worker", "--check"]):
            assert (done := greed(*command, **settings)).returncode == 0, done.stderr
        redis.client.delete(*redis.client.keys(f"*{table.id}*"))
        assert greed("import", folder / "games", **settings).returncode == 0
        assert table.events() == log["events"]
    return [line for line in log_lines(server.output()) if line["level"] != "info"]


@pytest.mark.slow
def test_everything_works_under_the_manuals_acl(redis, tmp_path):
    assert use_everything(redis, url_with(redis, *LEAST), tmp_path) == []
    assert [(e["reason"], e["object"]) for e in redis.client.acl_log()] == []
    assert "Warning" not in (tmp_path / "serve.log").read_text()


@pytest.mark.slow
def test_everything_works_without_what_is_optional(redis, tmp_path):
    url = url_with(redis, *[rule for rule in LEAST if rule not in OPTIONAL])
    use_everything(redis, url, tmp_path)
    assert "Warning: Could not check that Redis keeps" in (tmp_path / "serve.log").read_text()


def test_each_other_rule_of_the_manuals_acl_is_named_when_it_is_missing(redis, capsys):
    check(url_with(redis, *LEAST))
    assert capsys.readouterr().err == ""
    for rule in {rule for rule in LEAST if rule[0] in "+~&"} - OPTIONAL:
        assert rule in grants_named(url_with(redis, *[kept for kept in LEAST if kept != rule]))


@pytest.mark.parametrize(
    "rules",
    ["resetchannels", "-@pubsub", "-script", "-@scripting", "resetkeys ~greed:*", "-@write"],
)
def test_granting_what_is_named_is_enough(redis, rules):
    granted = [*ALL, *rules.split()]
    # Without EVAL, Redis cannot be asked about the rest.
    for _ in range(1 + (rules == "-@scripting")):
        named = grants_named(url_with(redis, *granted))
        granted += [rule for rule in named if rule[0] != "&" or rules == "resetchannels"]
    check(url_with(redis, *granted))


def test_each_redis_needs_only_the_permissions_for_its_own_part(redis):
    url = url_with(redis, *ALL, "resetkeys", "~greed:*")
    check(url, queue_url=redis.url)
    assert grants_named(redis.url, queue_url=url) == ["~rq:*"]


def test_no_script_uses_a_command_that_is_not_checked():
    scripts = "".join(path.read_text() for path in (ROOT / "service").rglob("*.lua"))
    used = {name.lower() for name in re.findall(r"redis\.p?call\('(\w+)'", scripts)}
    checked = {line.split()[0] for need in GAMES + QUEUE for line in need.commands.split(", ")}
    assert used
    assert used <= checked


def test_each_command_is_checked_with_enough_arguments(redis):
    for need in GAMES + QUEUE:
        for line in need.commands.split(", "):
            [known] = ask(redis, "COMMAND", "INFO", line.split()[0]).values()
            arity = known["arity"]
            given = len(line.replace("|", " ").split())
            assert given == arity or given >= -arity > 0, line


def test_a_cluster_node_under_a_plain_url_is_named(redis, tmp_path):
    with RedisServer(tmp_path, "--cluster-enabled", "yes", "--cluster-port", free_port()) as node:
        with pytest.raises(SetupError, match="GREED_REDIS_URL names a Redis in cluster mode"):
            check(node.url, queue_url=redis.url)
        ask(node, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        eventually(lambda: b"cluster_state:ok" in ask(node, "CLUSTER", "INFO"))
        check(node.url, queue_url=redis.url)  # Alone in its Cluster, it serves every game.
        with pytest.raises(SetupError, match="GREED_QUEUE_URL names a Redis in cluster mode"):
            check(redis.url, queue_url=node.url)
        with pytest.raises(SetupError, match="GREED_REDIS_URL names a Redis in cluster mode"):
            check(node.url)


def test_the_manuals_additions_for_a_cluster_and_a_database_are_enough(redis, tmp_path):
    assert grants_named(url_with(redis, *LEAST, "+select", "-time") + "/1") == ["+time"]
    with RedisServer(tmp_path, "--cluster-enabled", "yes", "--cluster-port", free_port()) as node:
        ask(node, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        ask(node, "CONFIG", "SET", "cluster-announce-ip", "127.0.0.1")
        url = url_with(node, *LEAST, "+cluster|slots", "+command", "+asking")
        check(url.replace("redis:", "redis+cluster:"), queue_url=redis.url)
        assert node.client.acl_log() == []
        url_with(node, *LEAST, "+cluster|slots", "+command", "resetchannels")
        assert "&greed:*" in grants_named(url.replace("redis:", "redis+cluster:"), redis.url)


def test_a_sentinel_under_a_plain_url_is_named(real_redis, tmp_path):
    (config := tmp_path / "sentinel.conf").touch()
    with (
        RedisServer(tmp_path, config, "--sentinel") as sentinel,
        pytest.raises(SetupError, match="If it is a Sentinel"),
    ):
        check(sentinel.url)


def test_the_manual_counts_a_workers_connections_as_the_warning_does():
    assert f"| a worker | {WORKER_CONNECTIONS}," in MANUAL


def test_a_replica_and_too_few_clients_are_warned_of(redis, tmp_path, capsys):
    options = ["--maxclients", 30, "--replicaof", "127.0.0.1", redis.port]
    with RedisServer(tmp_path, *DURABLE, *options) as replica:
        check(replica.url)
    [role, clients] = capsys.readouterr().err.splitlines()
    assert "names a replica" in role
    assert "maxclients 30" in clients


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["worker"]], ids=lambda c: c[0])
def test_serve_and_worker_name_it_in_one_line(redis, command):
    done = greed(*command, GREED_REDIS_URL=url_with(redis, *ALL, "resetchannels"))
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "&greed:*" in line
