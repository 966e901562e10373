"""What format 3 stored must open whole in every release. Never edit these fixtures.

They hold real dice, undo, every added house rule, a league with a game that retention removed, a
renamed account, a deleted one, a webhook, a declined challenge and a cancelled rematch.
"""

import io
import json

import pytest

from greed.backup.exports import import_store
from tests.support.accounts import Holder
from tests.support.client import Table, ok, refusal
from tests.support.format_1 import FIXTURES, as_far_as, load_redis_data

KNOWN = json.loads((FIXTURES / "replies-3.json").read_bytes())


def from_export(stack):
    import_store(stack.service, io.BytesIO((FIXTURES / "export-3.jsonl").read_bytes()))


def from_redis_data(stack):
    load_redis_data(stack.redis, "redis-3.json")


@pytest.mark.parametrize("restore", [from_export, from_redis_data])
def test_everything_reads_as_it_did_and_play_goes_on(stack, restore):
    stack.clock.now = KNOWN["now"]
    restore(stack)
    stack.settle()
    for read in KNOWN["reads"]:
        headers = {"Authorization": f"Bearer {read['key']}"} if read["key"] else {}
        found = ok(stack.api.get(read["path"], headers=headers))
        assert as_far_as(read["reply"], found) == read["reply"], read["path"]
    assert refusal(Holder(stack.api, key=KNOWN["deleted_key"]).get()) == (401, "token_invalid")

    live, finished, league = (
        Table(stack.api, KNOWN["games"][name]) for name in ("live", "finished", "league")
    )
    assert ok(live.move("undo"))["game"]["turn"]["points"] == 2500
    finished.get("/review")
    stack.work()
    assert {decision["seat"] for decision in ok(finished.get("/review"))["decisions"]} == {0, 1}
    assert ok(league.move("rematch", 1))["game"]["status"] == "waiting"
