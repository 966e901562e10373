"""Whatever is wrong with one line of an export, the other lines can be imported."""

import io
import json

import pytest

from greed.backup import json_texts
from greed.backup.exports import InvalidExport, export_store, import_store
from tests.support.accounts import Holder
from tests.support.client import ADA, BOB
from tests.support.format_1 import EXPORT

LINES = EXPORT.splitlines()
DAMAGE = {
    "cut after a comma": lambda line: line[: line.index(b",") + 1],
    "zeros": lambda line: bytes(len(line)),
    "not UTF-8": lambda line: line.replace(b'"name":"', b'"name":"\xe9', 1),
    "not an object": lambda line: b"[1]",
    "a wrong event": lambda line: line.replace(b'"version":1,', b'"version":2,'),
    "too many values": lambda line: b"[" + b"{}," * 2_000_000 + b"{}]",
}


def salvage(stack, lines):
    said = []
    return import_store(stack.service, io.BytesIO(b"\n".join(lines)), (), said.append), said


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_game_costs_only_itself(fake, damage):
    imported, [said] = salvage(fake, [*LINES[:2], damage(LINES[2]), *LINES[3:]])
    assert (imported.added, said[:7]) == (3, "Line 3:")


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ([LINES[0][:9], *LINES[1:]], "Line 1: The line is not valid JSON"),
        (LINES[1:], "Line 1: This is not a Greed export"),
        (LINES[:-1], "cut off"),
        ([*LINES[:2], *LINES[1:]], "Line 3: Game "),
        (LINES * 2, "Line 7: The export goes on"),
    ],
    ids=["cut header", "no header", "no closing line", "a repeated line", "two exports"],
)
def test_damage_around_the_games_costs_none(fake, lines, why):
    imported, [said] = salvage(fake, lines)
    assert imported.added == 4
    assert why in said


def test_a_newer_format_is_never_imported_in_part(fake):
    with pytest.raises(InvalidExport, match="newer format"):
        salvage(fake, [b'{"format":"greed-export/99"}', *LINES[1:]])


def test_a_pretty_printed_export_is_read_past_its_damage(fake):
    objects = [json.dumps(json.loads(line), indent=2).encode() for line in LINES]
    objects[1] = objects[1][:-1]
    imported, [said] = salvage(fake, objects)
    assert (imported.added, said[:7]) == (3, "Line 4:")


def test_a_line_past_the_limit_is_skipped(fake, monkeypatch):
    monkeypatch.setattr(json_texts, "MAX_LENGTH", len(EXPORT))
    imported, [said] = salvage(fake, [*LINES[:2], b"x" * 3 * len(EXPORT), *LINES[2:], b"", b""])
    assert (imported.added, said) == (4, f"Line 3: The line {json_texts.TOO_LONG}.")


def test_export_names_a_game_that_import_would_refuse_for_its_size(fake, monkeypatch):
    table = fake.api.create(ADA, BOB)
    monkeypatch.setattr(json_texts, "MAX_LENGTH", 100)
    assert export_store(fake.service, io.BytesIO(), (said := []).append)["games"] == 0
    assert table.id in said[0]


def test_reading_stops_when_the_rest_is_not_an_export(fake):
    imported, said = salvage(fake, [*LINES[:2], *[b"y"] * 5000])
    assert (imported.added, len(said)) == (1, 1001)


def test_a_damaged_account_does_not_take_the_next_one_with_it(fake):
    for name in ("Ada", "Bob"):
        Holder(fake.api, name).create(ADA, BOB)
    fake.settle()
    export_store(fake.service, out := io.BytesIO(), pytest.fail)
    lines = out.getvalue().splitlines()
    assert [b'"part_of"' in line for line in lines[1:3]] == [True, False]
    for at in (1, 2):
        for instead in ([], [b"{"]):
            fake.redis.flushall()
            imported, said = salvage(fake, [*lines[:at], *instead, *lines[at + 1 :]])
            assert (imported.accounts, imported.added, bool(said)) == (1, 2, True)
