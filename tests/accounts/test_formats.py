"""What format 2 stored must open whole in every release. Never edit these fixtures."""

import io
import json
from operator import itemgetter

import pytest

from greed.accounts.keys import OLD_STANDINGS
from greed.accounts.results import events
from greed.backup import account_history, account_lines
from greed.backup.exports import InvalidExport, export_store, import_store
from greed.redis_link.errors import StoreUnavailable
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
    luck = itemgetter("luck")  # Rows that tie on mistakes used to be in no particular order.
    stack.settle()
    for known in KNOWN["accounts"].values():
        who = holder(stack, known["key"])
        assert known["account"].items() <= ok(who.get()).items()
        assert (who.games(), who.games(asked=True)) == (known["games"], known["asked"])
        for found, wanted in [
            (who.notices(), known["notices"]),
            (sorted(who.standings(), key=luck), sorted(known["standings"], key=luck)),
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


def test_an_import_of_format_2_goes_out_and_in_again_unchanged(stack):
    imported = from_export(stack)
    assert (imported.added, imported.accounts) == (4, 3)
    upgraded = exported(stack)
    assert upgraded.splitlines(keepends=True)[-5:] == LINES[-5:]
    stack.redis.flushall()
    from_export(stack, upgraded)
    assert exported(stack) == upgraded
    check_accounts(stack)


def test_the_old_totals_are_migrated_once_even_if_that_is_interrupted(stack, monkeypatch):
    from_redis_data(stack)
    monkeypatch.setattr(events, "_APPEND_AT_ONCE", 1)
    append = stack.service.results.store.append

    def stop_after(*arguments):
        append(*arguments)
        raise StoreUnavailable("not answering")

    with monkeypatch.context() as patch:
        patch.setattr(stack.service.results.store, "append", stop_after)
        assert holder(stack, KNOWN["accounts"]["ada"]["key"]).get("/standings").status_code == 503
    stack.service.rebuilder.build()
    assert not [key for name in OLD_STANDINGS for key in stack.redis.keys(f"*:account:*:{name}")]
    check_accounts(stack)


@pytest.mark.parametrize("restore", [from_export, from_redis_data])
def test_a_game_in_the_opening_balance_can_be_removed(stack, restore):
    restore(stack)
    stack.service.removal.remove(KNOWN["games"]["finished"]["game"]["id"])
    stack.service.rebuilder.rebuild()
    for known in KNOWN["accounts"].values():
        assert known["standings"]
        assert holder(stack, known["key"]).standings() == []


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
    monkeypatch.setattr(account_history, "PAGE", 2)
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
        (EXPORT.replace(b'"greed::', b'"greed:*:'), "rows"),
        (EXPORT.replace(b'"rematch":{"game_id":"', b'"rematch":{"game_id":"x'), "rematch's ids"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_import_checks_every_account_before_it_writes(fake, data, why):
    with pytest.raises(InvalidExport, match=why):
        from_export(fake, data)
    assert fake.dump() == {}


@pytest.mark.parametrize(
    ("restore", "key"), [(from_redis_data, "account:{}:rows"), (from_export, "results:{}:log")]
)
def test_a_damaged_account_is_named_and_does_not_stop_an_export(fake, restore, key):
    restore(fake)
    damaged = KNOWN["accounts"]["ada"]["account"]["id"]
    fake.redis.set(fake.redis.keys(f"*:{key.format(damaged)}")[0], "of the wrong type")
    counts = export_store(fake.service, io.BytesIO(), (complaints := []).append)
    assert (counts, [damaged in line for line in complaints]) == (
        {"games": 4, "accounts": 2},
        [True],
    )
    assert f'greed_unreadable_account{{account="{damaged}"}}' in fake.api.get("/metrics").text
