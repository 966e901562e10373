import re
import uuid

import pytest

from greed_workers.duties import duties_running
from tests.support.client import ADA, AI, BOB, OPEN, Table, ok
from tests.support.format_1 import (
    EXPORTED_AGAIN,
    KNOWN,
    exported,
    from_export,
    from_redis_data,
    table_of,
)
from tests.support.processes import eventually
from tests.support.stack import key_of


def is_packed(stack, table):
    return stack.redis.type(key_of(table, "log")) == b"string"


def test_a_packed_game_reads_the_same_through_every_route_stream_retry_and_export(stack):
    def create():
        setup = {"players": [ADA, AI, OPEN], "public": True, "rules": {"target": 1000}}
        return stack.api.post("/v1/games", json=setup, headers={"Idempotency-Key": str(keys[0])})

    def everything():
        replies = [
            create(),
            table.join("Cy", key=keys[1]),
            table.move("roll", key="first", nonce='"}'),
            table.move("roll", key="late"),
            table.move("bank", key="first"),
            table.join("Dee"),
            stack.api.get("/v1/games", params={"status": "finished"}),
            *(table.get(tail) for tail in ("", "/log", "/hint", "/review")),
            *(table.get(version=version) for version in (1, 7, end, end + 1)),
            *(table.get("/events", after=n, limit=5, wait=9) for n in (0, end - 2, end, end + 1)),
            *(table.get("/stream", after=after) for after in (0, 7, end, end + 1)),
        ]
        return [(reply.status_code, reply.content) for reply in replies], exported(stack)

    keys = uuid.uuid4(), uuid.uuid4()
    table = Table(stack.api, ok(create()))
    ok(table.join("Cy", key=keys[1]))
    ok(table.move("roll", key="first", nonce='"}'))
    end = table.play_out(stack.work)["version"]
    table.get("/review")
    stack.work()
    before = everything()
    assert not is_packed(stack, table)

    stack.project()
    assert is_packed(stack, table)
    assert everything() == before

    expiring = [key_of(table, part) for part in ("snapshot", "review")]
    assert all(stack.redis.ttl(key) > 0 for key in expiring)
    stack.redis.delete(*expiring, key_of(table, "review_asked"))
    table.get("/review")
    stack.work()
    assert everything() == before
    assert all(stack.redis.ttl(key) > 0 for key in expiring)


def test_a_viewer_who_is_pages_behind_reads_on_into_the_pack(stack):
    table = stack.api.create(AI, AI, AI, seed="long", rules={"target": 10_000})
    stack.work()
    batches = stack.service.queries.follow(table.id, 0, 1)
    first = next(batches)
    stack.project()
    rest = [line for batch in batches for line in batch]
    assert rest
    assert first + rest == stack.service.queries.log(table.id)


@pytest.mark.parametrize("restore", [from_redis_data, from_export])
def test_a_worker_packs_the_games_that_release_1_0_finished_with_no_command(stack, restore):
    restore(stack)
    tables = {name: table_of(stack, name) for name in KNOWN["games"]}
    log = tables["finished"].events()
    with duties_running(stack.service):
        eventually(lambda: is_packed(stack, tables["finished"]))
        eventually(lambda: not stack.service.rebuilder.unbuilt())
    assert [name for name, table in tables.items() if is_packed(stack, table)] == ["finished"]
    assert (tables["finished"].events(), exported(stack)) == (log, (EXPORTED_AGAIN, []))


def test_the_metrics_show_a_projection_s_backlog_and_dead_letters(stack):
    def shown(name):
        return float(re.search(rf"^greed_{name} (.*)", stack.api.get("/metrics").text, re.M)[1])

    table = stack.api.create(ADA, BOB)
    table.move("resign")
    stack.redis.xdel(key_of(table, "log"), "2-0")
    assert shown("outbox_entries") == 2
    eventually(lambda: shown('projection_lag_seconds{projection="packing"}') > 0)
    stack.project()
    assert shown("outbox_entries") == shown('projection_lag_seconds{projection="packing"}') == 0
    assert shown('projection_dead_letters{projection="packing"}') == 1
