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


def as_it_reads_now(path, reply):
    """Ada has been renamed, which her row shows now, and a public table has no accounts."""
    if "standings" not in reply:
        return reply
    rows = reply["standings"]
    if path.startswith("/v1/games/"):
        rows = [row | {"account": None} for row in rows]
    renamed = dict.fromkeys(("name", "display_name"), "Ada L")
    return reply | {"standings": [row | renamed if row["name"] == "Ada" else row for row in rows]}


@pytest.mark.parametrize("restore", [from_export, from_redis_data])
def test_everything_reads_as_it_did_and_play_goes_on(stack, restore):
    stack.clock.now = KNOWN["now"]
    restore(stack)
    stack.settle()
    for read in KNOWN["reads"]:
        headers = {"Authorization": f"Bearer {read['key']}"} if read["key"] else {}
        found = ok(stack.api.get(read["path"], headers=headers))
        wanted = as_it_reads_now(read["path"], read["reply"])
        assert as_far_as(wanted, found) == wanted, read["path"]
    assert refusal(Holder(stack.api, key=KNOWN["deleted_key"]).get()) == (401, "token_invalid")

    live, finished, league = (
        Table(stack.api, KNOWN["games"][name]) for name in ("live", "finished", "league")
    )
    assert ok(live.move("undo"))["game"]["turn"]["points"] == 2500
    finished.get("/review")
    stack.work()
    assert {decision["seat"] for decision in ok(finished.get("/review"))["decisions"]} == {0, 1}
    assert ok(league.move("rematch", 1))["game"]["status"] == "waiting"


@pytest.mark.parametrize("restore", [from_export, from_redis_data])
def test_a_game_in_the_opening_balance_can_be_ruled_on(stack, restore):
    stack.clock.now = KNOWN["now"]
    restore(stack)
    table = Table(stack.api, KNOWN["games"]["league"])
    game = table.game()
    key = next(read["key"] for read in KNOWN["reads"] if game["host"] in (read["key"] or ""))
    host, before = Holder(stack.api, key=key), ok(table.get("/standings"))

    def record():
        stack.settle()
        return sorted((row["wins"], row["games"]) for row in host.standings(league="spring"))

    assert record() == [(1, 2), (1, 2)]
    ok(host.rule(table, winner=1 - game["winner"]))
    assert record() == [(0, 2), (2, 2)]
    ok(host.rule(table, void=True))
    assert record() == [(0, 1), (1, 1)]
    host.withdraw_ruling(table)
    assert ok(table.get("/standings")) == before
