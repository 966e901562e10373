"""Redis dies in the middle of writing a move, and its file is repaired before it restarts."""

import pytest

from tests.faults.outages import down
from tests.support.client import ADA, BOB, Client, ok
from tests.support.processes import DURABLE, RedisServer, Server

pytestmark = [pytest.mark.usefixtures("real_redis"), pytest.mark.processes]


def test_half_of_a_move_never_replaces_the_one_that_was_acknowledged(tmp_path):
    with (
        RedisServer(tmp_path / "redis", *DURABLE) as redis,
        Server(tmp_path, "--workers", 0, GREED_REDIS_URL=redis.url) as server,
        Client(server.url) as api,
    ):
        table = api.create(ADA, BOB)
        ok(table.move("roll", nonce="torn"))
        with down(redis):
            [path] = redis.folder.rglob("*.incr.aof")
            written = path.read_bytes()
            path.write_bytes(written[: written.index(b"EXEC", written.index(b'"torn"'))])
        rolled = ok(table.move("roll", nonce="acknowledged"))["events"]
        with down(redis):
            pass
        assert table.events()[-len(rolled) :] == rolled
