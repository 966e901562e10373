"""A Redis that can lose acknowledged moves is refused, and the advice that is given mends it."""

import re
import shutil
import signal
import subprocess
from contextlib import closing

import pytest

from greed.redis_link.urls import link_to
from greed.server.stores.checks import check_redis
from greed.settings import SetupError, read_settings
from tests.docs.pages import Page
from tests.faults.fleet import Fleet
from tests.faults.outages import down
from tests.faults.stores import ask, wait_for_replica
from tests.support.client import ADA, BOB, Client, ok, refusal
from tests.support.needs import need
from tests.support.processes import DURABLE, ROOT, RedisServer, eventually, free_port, greed
from tests.support.stack import Stack

pytestmark = pytest.mark.usefixtures("real_redis")

MANUAL = Page("docs/reference/redis.md")
STRICT = read_settings({})
NO_CONFIG = ("--rename-command", "CONFIG", "")


def run_the_advice(error):
    need(shutil.which("redis-cli"), "redis-cli is not on PATH")
    [command] = re.findall("run `(.*?)`", str(error))
    subprocess.run(command, shell=True, check=True, capture_output=True)


@pytest.mark.parametrize(
    "setting",
    [
        "appendonly no",
        "appendfsync everysec",
        "no-appendfsync-on-rewrite yes",
        "aof-load-truncated yes",
        "maxmemory-policy volatile-ttl",
    ],
)
def test_each_unsafe_setting_is_refused_and_mended_for_good(tmp_path, setting, capsys):
    [safe] = MANUAL.section("Durability").blocks("")
    (config := tmp_path / "redis.conf").write_text(f"{safe}\n{setting}\n")
    with RedisServer(tmp_path, config) as redis:
        with pytest.raises(SetupError, match=f"it has {setting}\\. .*DURABILITY=relaxed") as raised:
            check_redis(redis.url, STRICT)
        run_the_advice(raised.value)
        eventually(lambda: not redis.client.info()["aof_rewrite_in_progress"])
        with down(redis):
            pass
        check_redis(redis.url, STRICT)
    assert capsys.readouterr().err == ""


def test_without_config_it_goes_by_info(tmp_path, capsys):
    with RedisServer(tmp_path / "stock", *NO_CONFIG) as redis:
        advice = "it has appendonly no.* add `--appendonly yes --appendfsync always"
        with pytest.raises(SetupError, match=advice):
            check_redis(redis.url, STRICT)
    with RedisServer(tmp_path / "safe", *DURABLE, *NO_CONFIG) as redis:
        check_redis(redis.url, STRICT)
        assert "Could not check that Redis has appendfsync always" in capsys.readouterr().err
        ask(redis, "ACL", "SETUSER", "default", "-acl|dryrun")
        check_redis(redis.url, STRICT)
        assert "default user" not in capsys.readouterr().err
        ask(redis, "ACL", "SETUSER", "default", "-info")
        with pytest.raises(SetupError, match=r"Grant the user \+info"):
            check_redis(redis.url, STRICT)


@pytest.mark.processes
def test_commands_refuse_a_stock_redis_unless_the_risk_is_accepted(tmp_path):
    export = ROOT / "tests" / "fixtures" / "export-3.jsonl"
    with RedisServer(tmp_path) as redis:
        for command in (["serve", "--port", 0], ["worker"], ["import", export]):
            done = greed(*command, GREED_REDIS_URL=redis.url)
            [line] = done.stderr.splitlines()
            assert done.returncode == 1
            assert f"-p {redis.port} CONFIG SET appendonly yes" in line
        assert redis.client.dbsize() == 0

        with Fleet(tmp_path, 1, 1, GREED_REDIS_URL=redis.url, GREED_DURABILITY="relaxed") as fleet:
            table = Client(fleet.urls()[0]).create(ADA, BOB)
            for command in (*fleet.nodes, *fleet.workers):
                assert command.output().count("Warning") == 1
        assert table.id in greed("export", GREED_REDIS_URL=redis.url).stdout


def test_changes_stop_when_redis_becomes_unsafe(tmp_path):
    with RedisServer(tmp_path, *DURABLE) as redis, closing(link_to(redis.url, strict=True)) as link:
        table = Stack(link).api.create(ADA, BOB)
        redis.client.config_set("appendfsync", "no")
        eventually(lambda: not table.api.get("/readyz").is_success)
        before = table.events()
        assert refusal(table.move("roll")) == (503, "store_unavailable")
        assert table.events() == before


class GuardedRedis(RedisServer):
    """A Redis with the manual's user, and with `default_user` as the line for the default one."""

    def __init__(self, folder, default_user):
        recipe = MANUAL.section("Permissions").blocks("sh")[0].partition("SETUSER")[2]
        rules = " ".join(recipe.replace("\\", "").replace("'", "").split())
        (users := folder / "users.acl").write_text(f"user {rules}\n{default_user}\n")
        super().__init__(folder, *DURABLE, "--aclfile", users, login="greed:PASSWORD@")


def test_the_manuals_users_keep_every_game_through_a_restart(tmp_path):
    [default_user] = MANUAL.section("Permissions").blocks("acl")
    with GuardedRedis(tmp_path, default_user) as redis:
        check_redis(redis.url, STRICT)
        table = Stack(link_to(redis.url, strict=True)).api.create(ADA, BOB)
        game = table.play_turn()
        redis.signal(signal.SIGTERM)
        redis.process.wait()
        redis.start()
        table.api = Stack(link_to(redis.url, strict=True)).api
        assert table.game() == game


def test_a_default_user_without_permissions_is_refused(tmp_path):
    with GuardedRedis(tmp_path, "user default off") as redis:
        version = tuple(map(int, redis.client.info()["redis_version"].split(".")))
        need(version < (8, 8), "this Redis replays its file whatever the default user may do")
        with pytest.raises(SetupError, match=r"SETUSER default .*`user default off ~\*") as raised:
            check_redis(redis.url, STRICT)
        assert "PASSWORD" not in str(raised.value)


@pytest.mark.processes
def test_the_manuals_repair_command_removes_a_torn_write(tmp_path):
    need(shutil.which("redis-check-aof"), "redis-check-aof is not on PATH")
    with RedisServer(tmp_path, *DURABLE) as redis:
        redis.client.set("kept", 1)
        [path] = tmp_path.rglob("*.incr.aof")
        sound = path.read_bytes()
        redis.client.pipeline().set("torn", 1).set("torn", 2).execute()
    path.write_bytes(path.read_bytes()[:-9])
    [script] = MANUAL.section("A write that was cut short").blocks("sh")
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, input=b"y\n", check=True)
    assert path.read_bytes() == sound


def test_a_cluster_waits_for_the_replica_of_the_games_primary(tmp_path):
    buses = free_port(), free_port()
    options = [*DURABLE, "--repl-diskless-sync-delay", 0, "--cluster-enabled", "yes"]
    with (
        RedisServer(tmp_path / "a", *options, "--cluster-port", buses[0]) as primary,
        RedisServer(tmp_path / "b", *options, "--cluster-port", buses[1]) as replica,
    ):
        ask(primary, "CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        ask(replica, "CLUSTER", "MEET", "127.0.0.1", primary.port, buses[0])
        for node in (primary, replica):
            eventually(lambda node=node: b"cluster_state:ok" in ask(node, "CLUSTER", "INFO"))
        ask(replica, "CLUSTER", "REPLICATE", ask(primary, "CLUSTER", "MYID"))
        wait_for_replica(primary)
        url = f"redis+cluster://127.0.0.1:{primary.port},127.0.0.1:{replica.port}"
        with closing(link_to(url, strict=True)) as link:
            table = Stack(link).api.create(ADA, BOB)
            replica.signal(signal.SIGSTOP)
            assert refusal(table.move("roll", key="k")) == (503, "store_unavailable")
            replica.signal(signal.SIGCONT)
            eventually(lambda: table.move("roll", key="k").is_success)
            rolled = ok(table.move("roll", key="k"))

            primary.kill()
            ask(replica, "CLUSTER", "FAILOVER", "TAKEOVER")
            eventually(lambda: table.move("roll", key="k").is_success)
            assert ok(table.move("roll", key="k")) == rolled
