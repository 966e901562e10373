"""What format 4 stored must open whole in every release. Never edit these fixtures.

They hold format 3's data with its standings as an opening balance, and then corrections, rulings
that were made and withdrawn, a removed game, a guest, a deleted rival and a replaced key.
"""

import io
import json

import pytest

from greed.backup.exports import import_store
from tests.support.accounts import Holder
from tests.support.client import Table, ok, refusal
from tests.support.format_1 import FIXTURES, as_far_as, load_redis_data

KNOWN = json.loads((FIXTURES / "replies-4.json").read_bytes())


def from_export(stack, fixture="export-4.jsonl"):
    import_store(stack.service, io.BytesIO((FIXTURES / fixture).read_bytes()))


def from_redis_data(stack):
    load_redis_data(stack.redis, "redis-4.json")


def check_reads(stack):
    stack.settle()
    for read in KNOWN["reads"]:
        headers = {"Authorization": f"Bearer {read['key']}"} if read["key"] else {}
        found = ok(stack.api.get(read["path"], headers=headers))
        assert as_far_as(read["reply"], found) == read["reply"], read["path"]
    assert refusal(stack.api.get(f"/v1/games/{KNOWN['removed']}")) == (404, "game_not_found")


@pytest.mark.parametrize("restore", [from_export, from_redis_data])
def test_everything_reads_as_it_did_and_play_goes_on(stack, restore):
    stack.clock.now = KNOWN["now"]
    restore(stack)
    check_reads(stack)
    stack.service.rebuilder.rebuild()
    check_reads(stack)

    tables = {name: Table(stack.api, known) for name, known in KNOWN["games"].items()}
    assert tables["live"].game()["players"][0]["score"] == 450
    assert ok(tables["live"].move("undo"))["game"]["players"][0]["score"] == 300
    assert refusal(tables["before_new_key"].move("rematch")) == (403, "not_your_seat")

    host = Holder(stack.api, key=KNOWN["host_key"])
    for name in ("ruled", "void", "old"):
        assert host.withdraw_ruling(tables[name]).is_success
    record = {row["name"]: (row["wins"], row["games"]) for row in host.standings(league="spring")}
    assert record == {"Ada L": (3, 4), "Bob": (1, 2), "Zoë": (0, 2), "Di": (0, 2)}


def test_an_export_keeps_what_was_removed_and_what_was_brought_back(stack):
    stack.clock.now = 1800000000000
    from_export(stack, "export-4-removals.jsonl")
    stack.settle()
    host = Holder(
        stack.api, key="account_0c70d1d0a9467b29568c9ed37380894d_rUl0hkPvhTsCphzH_WMvAMJ82tnzXuK5"
    )
    assert host.games() == ["438d551e90afa39c3b4fc2468a0e28a4"]
    record = {row["name"]: (row["wins"], row["games"]) for row in host.standings(league="club")}
    assert record == {"Ann": (0, 1), "Ben": (1, 1)}
    assert set(stack.service.removal.removed_ids()) == {
        "2f6174ccf04d19475068a5e7e37cf270",
        "516ec4cdbd79487deb7ea0737a5feee0",
    }
