"""Each of a real Redis's refusals is sorted as temporary or permanent, and keeps its message."""

import socket
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.urls import link_to
from tests.faults.outages import full, read_only
from tests.faults.stores import ask
from tests.support.processes import RedisServer, eventually, free_port

WRITE = SimpleNamespace(
    durable=False, source="return redis.call('SET', KEYS[1], ARGV[1])", sha="0" * 40
)


@pytest.fixture(scope="module")
def redis(real_redis, tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis"), "--busy-reply-threshold", 1) as server:
        yield server


def _in_a_transaction(link):
    with link as client:
        client.pipeline().set("BUSY", "hunter2").execute()


def failures(url):
    """Write by a pipeline, a script and a transaction, and return the three errors."""
    found = []
    with closing(link_to(url)) as link:
        for write in (
            lambda: link.gather([("SET", "BUSY", "hunter2")]),
            lambda: link.run(WRITE, ("BUSY",), "hunter2"),
            lambda: _in_a_transaction(link),
        ):
            with pytest.raises((StoreError, StoreUnavailable)) as raised:
                write()
            assert "hunter2" not in f"{raised.value} {raised.value.cause}"
            found.append(raised.value)
    return found


@contextmanager
def short_of_replicas(redis):
    redis.client.config_set("min-replicas-to-write", 1)
    yield
    redis.client.config_set("min-replicas-to-write", 0)


@contextmanager
def unable_to_save(redis):
    (redis.folder / "dump.rdb").mkdir()
    redis.client.config_set("save", "1000 1")
    redis.client.bgsave()
    eventually(lambda: redis.client.info()["rdb_last_bgsave_status"] == "err")
    yield
    redis.client.config_set("save", "")


@contextmanager
def busy(redis):
    def refuses():
        return ask_plainly(redis, b"PING").startswith(b"-BUSY")

    with socket.create_connection(("127.0.0.1", redis.port)) as looping:
        looping.sendall(b'EVAL "while true do end" 0\r\n')
        eventually(refuses)
        yield
        ask_plainly(redis, b"SCRIPT KILL")
        looping.recv(1000)


def ask_plainly(redis, line):
    with socket.create_connection(("127.0.0.1", redis.port)) as connection:
        connection.sendall(line + b"\r\n")
        return connection.recv(1000)


@pytest.mark.parametrize(
    ("trouble", "code", "state"),
    [
        (full, "OOM", "full"),
        (read_only, "READONLY", "read-only"),
        (short_of_replicas, "NOREPLICAS", "refusing requests"),
        (unable_to_save, "MISCONF", "refusing requests"),
        (busy, "BUSY", "refusing requests"),
    ],
)
def test_a_temporary_state_makes_the_store_unavailable(redis, trouble, code, state):
    with trouble(redis):
        found = failures(redis.url)
    for error in found:
        assert (type(error), str(error)) == (StoreUnavailable, f"The store is {state}.")
        assert error.cause.startswith(f"{code} ")


def test_loading_makes_the_store_unavailable(real_redis, tmp_path):
    with RedisServer(tmp_path, "--enable-debug-command", "yes") as redis:
        ask(redis, "DEBUG", "POPULATE", 100_000)
        ask(redis, "CONFIG", "SET", "key-load-delay", 1000)
        ask(redis, "CONFIG", "SET", "loading-process-events-interval-bytes", 1024)
        with socket.create_connection(("127.0.0.1", redis.port)) as reloading:
            reloading.sendall(b"DEBUG RELOAD\r\n")
            eventually(lambda: ask_plainly(redis, b"PING").startswith(b"-LOADING"))
            found = failures(redis.url)
    assert {(type(e), e.cause.split()[0]) for e in found} == {(StoreUnavailable, "LOADING")}


def test_a_cluster_that_is_down_makes_the_store_unavailable(real_redis, tmp_path):
    with RedisServer(tmp_path, "--cluster-enabled", "yes", "--cluster-port", free_port()) as redis:
        found = failures(redis.url)
    assert {(type(e), e.cause.split()[0]) for e in found} == {(StoreUnavailable, "CLUSTERDOWN")}


@pytest.mark.parametrize("rule", ["-set", "resetkeys"])
def test_a_missing_permission_is_permanent(redis, rule):
    ask(redis, "ACL", "SETUSER", "limited", "reset", "on", ">hunter2", "~*", "+@all", rule)
    found = failures(redis.url.replace("//", "//limited:hunter2@"))
    assert {type(error) for error in found} == {StoreError}
    assert found[0].cause.startswith("NOPERM ")


def test_a_temporary_state_is_not_read_into_the_middle_of_a_message(redis):
    redis.client.lpush("list", 1)
    with closing(link_to(redis.url)) as link:
        for source, cause in [
            ("return redis.call('GET', KEYS[1])", "WRONGTYPE Operation against"),
            ("return redis.error_reply('ERR MISCONF is not a hash')", "ERR MISCONF is not"),
            ("return redis.error_reply('BUSYGROUP exists')", "BUSYGROUP exists"),
        ]:
            with pytest.raises(StoreError) as raised:
                link.run(SimpleNamespace(durable=False, source=source, sha="0" * 40), ("list",))
            assert raised.value.cause.startswith(cause)


def test_a_password_that_redis_quotes_back_is_left_out(real_redis, tmp_path):
    with RedisServer(tmp_path, "--rename-command", "AUTH", "") as redis:
        found = failures(redis.url.replace("//", "//:hunter2@"))
    assert found[0].cause == "ERR unknown command 'AUTH'"
