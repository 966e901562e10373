"""What format 2 stored must open whole in every release. Never edit these fixtures."""

import io
import json
import re

import pytest

from greed.accounts import records
from greed.backup import account_lines
from greed.backup.exports import InvalidExport, export_store, import_store
from tests.support.accounts import Holder
from tests.support.client import Table, ok, refusal
from tests.support.format_1 import FIXTURES, as_far_as, load_redis_data

EXPORT = (FIXTURES / "export-2.jsonl").read_bytes()
KNOWN = json.loads((FIXTURES / "accounts-2.json").read_bytes())
LINES = EXPORT.splitlines(keepends=True)


def from_export(stack, data=EXPORT):
    stack.clock.now = KNOWN["now"]
    return import_store(stack.service, io.BytesIO(data))


def from_redis_data(stack):
    stack.clock.now = KNOWN["now"]
    load_redis_data(stack.redis, "redis-2.json")


def exported(stack):
    export_store(stack.service, out := io.BytesIO(), pytest.fail)
    return out.getvalue()


def holder(stack, key):
    return Holder(stack.api, key=key)


def check_accounts(stack):
    stack.settle()
    for known in KNOWN["accounts"].values():
        who = holder(stack, known["key"])
        assert known["account"].items() <= ok(who.get()).items()
        assert (who.games(), who.games(asked=True)) == (known["games"], known["asked"])
        for found, wanted in [
            (who.notices(), known["notices"]),
            (who.standings(), known["standings"]),
        ]:
            assert [
                {name: it[name] for name in was} for it, was in zip(found, wanted, strict=True)
            ] == wanted
        assert [row["wins"] for row in who.standings(scoring="farkle")] == [
            row["wins"] for row in known["farkle_standings"]
        ]


@pytest.mark.parametrize("restore", [from_export, from_redis_data])
def test_accounts_packs_and_rematches_open_and_go_on(stack, restore):
    restore(stack)
    check_accounts(stack)
    tables = {name: Table(stack.api, known) for name, known in KNOWN["games"].items()}
    for name, table in tables.items():
        known = KNOWN["games"][name]["game"]
        assert as_far_as(known, table.game()) == known
        assert table.events() == KNOWN["games"][name]["events"]
    again = holder(stack, KNOWN["old_key"]).post(
        "/v1/account/key", {"Idempotency-Key": KNOWN["key_request"]}
    )
    assert ok(again)["key"] == KNOWN["accounts"]["ada"]["key"]
    assert refusal(holder(stack, KNOWN["deleted_key"]).get()) == (401, "token_invalid")
    started = ok(tables["finished"].move("rematch", 1))["game"]
    assert (started["id"], started["status"]) == (tables["rematch"].id, "playing")


def test_an_export_of_an_import_differs_only_in_its_format_and_tombstone(stack):
    imported = from_export(stack)
    assert (imported.added, imported.accounts) == (4, 3)
    tombstone = b'{"deleted_account":"%b"}\n' % json.loads(LINES[1])["account"].encode()
    # A row of the standings has gained two last fields, which are empty here.
    assert re.sub(rb"(\.[-e\d]+),null,\[]]", rb"\1]", exported(stack)) == b"".join(
        [b'{"format":"greed-export/3"}\n', tombstone, *LINES[2:]]
    )


def test_an_account_that_an_earlier_release_deleted_is_erased_by_the_next_worker(stack):
    from_redis_data(stack)
    deleted = holder(stack, KNOWN["deleted_key"]).id
    assert b'"Cy"' not in exported(stack)
    assert stack.service.rebuilder.unbuilt()
    stack.service.rebuilder.build()
    assert [key.rpartition(b":")[2] for key in stack.redis.keys(f"*{deleted}*")] == [b"tombstone"]


def test_a_large_account_goes_in_parts(fake, monkeypatch):
    from_export(fake)
    monkeypatch.setattr(account_lines, "PAGE", 2)
    monkeypatch.setattr(records, "PAGE", 2)
    in_parts = exported(fake)
    assert in_parts.count(b"part_of") > EXPORT.count(b"part_of")
    fake.redis.flushall()
    from_export(fake, in_parts)
    check_accounts(fake)


def test_a_second_import_doubles_nothing_and_brings_no_account_back(fake):
    from_export(fake)
    fake.settle()
    assert from_export(fake).present == 4
    check_accounts(fake)
    bob = holder(fake, KNOWN["accounts"]["bob"]["key"])
    bob.delete()
    assert from_export(fake).accounts == 0
    assert refusal(bob.get("/standings")) == (401, "token_invalid")


def without(word):
    at = next(number for number, line in enumerate(LINES) if word in line)
    return b"".join(LINES[:at] + LINES[at + 1 :])


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (without(b"part_of"), "must follow its own 1 parts"),
        (without(b"key_replaced"), "parts"),
        (without(b"account_deleted"), "differs from the 2 accounts"),
        (EXPORT.replace(b'"key_hash":"', b'"key_hash":"0'), "key_hash"),
        (EXPORT.replace(b"first_played", b"account_merged"), "account_merged"),
        (EXPORT.replace(b'"last_notice":', b'"last_notice":-'), "last_notice"),
        (EXPORT.replace(b'"greed::', b'"greed:*:'), "standings is damaged"),
        (EXPORT.replace(b'"rematch":{"game_id":"', b'"rematch":{"game_id":"x'), "rematch's ids"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_import_checks_every_account_before_it_writes(fake, data, why):
    with pytest.raises(InvalidExport, match=why):
        from_export(fake, data)
    assert fake.dump() == {}


def test_a_damaged_account_is_named_and_does_not_stop_an_export(fake):
    from_export(fake)
    damaged = KNOWN["accounts"]["ada"]["account"]["id"]
    fake.redis.set(fake.redis.keys(f"*{damaged}:rows")[0], "not a hash")
    counts = export_store(fake.service, io.BytesIO(), (complaints := []).append)
    assert (counts, [damaged in line for line in complaints]) == (
        {"games": 4, "accounts": 2},
        [True],
    )
    assert f'greed_unreadable_account{{account="{damaged}"}}' in fake.api.get("/metrics").text
