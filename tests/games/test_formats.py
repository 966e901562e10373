"""What format 1 stored must open whole in every release. Never edit these fixtures."""

import json

import pytest

from greed.backup.exports import InvalidExport
from greed.games.replay import parse_log, replay_log
from greed.rules.events import EVENT_TYPES
from tests.support.client import ADA, BOB, ok
from tests.support.format_1 import (
    EXPORT,
    EXPORTED_AGAIN,
    FIXTURES,
    KNOWN,
    as_far_as,
    exported,
    from_export,
    from_redis_data,
    table_of,
)
from tests.support.stack import DAY, Stack, key_of


@pytest.mark.parametrize("restore", [from_export, from_redis_data])
def test_stored_games_of_every_status_open_and_go_on(stack, restore):
    restore(stack)
    tables = {name: table_of(stack, name) for name in KNOWN["games"]}
    for name, table in tables.items():
        known = KNOWN["games"][name]["game"]
        assert as_far_as(known, table.game()) == known
    lobby = [game["id"] for game in ok(stack.api.get("/v1/games"))["games"]]
    assert lobby == [tables["ai_on_turn"].id, tables["finished"].id]

    assert ok(tables["waiting"].join("Bob"))["game"]["status"] == "playing"
    assert ok(tables["playing"].move("roll", key="first-roll"))["game"]["version"] == 4
    rolled = ok(tables["playing"].move("roll", set_aside=[0]))["events"][1]
    assert rolled["faces"] == ["g", "e_green", "g", "e_blue", "r"]

    stack.clock.advance(601)
    assert stack.sweep() == 2
    assert "turn_timed_out" in tables["playing"].types()
    assert tables["ai_on_turn"].game()["turn"]["seat"] == 1
    stack.project()
    stack.clock.advance(DAY - 300)
    assert (
        Stack(stack.link, stack.clock, GREED_RETENTION_DAYS="1").service.retention.remove_expired()
        == 1
    )
    assert tables["finished"].get().status_code == 404


def test_a_log_with_every_type_of_event_still_replays():
    log = parse_log((FIXTURES / "log-1.json").read_bytes())
    assert len({event["type"] for event in log["events"]} & EVENT_TYPES.keys()) == 13
    assert replay_log(log).dice_verified


def test_an_export_of_an_import_has_the_same_lines(stack):
    assert from_export(stack).added == 4
    assert exported(stack) == (EXPORTED_AGAIN, [])


def test_import_never_overwrites_a_game(stack):
    from_export(stack)
    playing = table_of(stack, "playing")
    playing.move("bank", set_aside=[0])
    later, _ = exported(stack)
    before = stack.dump()
    assert from_export(stack).present == 4
    assert stack.dump() == before

    stack.redis.flushall()
    from_export(stack)
    assert from_export(stack, later).differing == [playing.id]
    assert playing.game()["version"] == 4


def pretty(data):
    return "\n".join(json.dumps(json.loads(line), indent=2) for line in data.splitlines()).encode()


@pytest.mark.parametrize(
    "saved",
    [
        pretty,
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data.decode().encode("utf-16"),
        bytes.rstrip,
    ],
)
def test_an_export_opens_however_it_was_saved(fake, saved):
    from_export(fake, saved(EXPORT))
    assert exported(fake)[0] == EXPORTED_AGAIN


LINES = EXPORT.splitlines(keepends=True)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "empty"),
        (b"".join(LINES[:-1]), "cut off"),
        (EXPORT[:-40], "Line 5: The line is not valid JSON, or is cut off"),
        (b"".join(LINES[:2] + LINES[3:]), "count differs"),
        (b"".join(LINES[:2] + LINES[1:]), "twice"),
        (b"[%b]" % b",".join(EXPORT.splitlines()), "one JSON array"),
        (b"\n [\n%b]" % b",".join(LINES), "one JSON array"),
        (EXPORT + EXPORT, "after its closing line"),
        (EXPORT.replace(b"export/1", b"export/5"), "newer format"),
        (EXPORT.replace(b'["g","r","r","g","d"', b'["d","r","r","g","d"'), "Event 4 is wrong"),
        (EXPORT.replace(b'"token_hashes":{"0"', b'"token_hashes":{"5"'), "token_hashes"),
        (EXPORT.replace(b'{"secret":"', b'{"secret":"0'), "hex digits"),
        (EXPORT.replace(b'"requests":', b'"request":'), "unknown field"),
        (EXPORT.replace(b"Ada", b"\xff"), "not UTF-8"),
        ((FIXTURES / "log-1.json").read_bytes(), "not a Greed export"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_import_checks_the_whole_file_before_it_writes(fake, data, why):
    with pytest.raises(InvalidExport, match=why):
        from_export(fake, data)
    assert fake.dump() == {}


def test_a_damaged_game_is_named_and_does_not_stop_an_export(stack):
    damaged, sound = stack.api.create(ADA, BOB), stack.api.create(ADA, BOB)
    stack.redis.delete(key_of(damaged, "secrets"))
    data, [complaint] = exported(stack)
    assert damaged.id in complaint
    assert sound.id.encode() in data


def test_a_second_import_finishes_one_that_was_interrupted(stack):
    from_export(stack)
    stack.redis.delete(*stack.redis.keys("*:requests"))
    from_export(stack)
    assert exported(stack)[0] == EXPORTED_AGAIN
