"""Release 1.2 put no limit on what undos repeat, so it could store very large games."""

import io
from functools import cache

import msgspec
import pytest
from click.testing import CliRunner

from greed.backup import json_texts
from greed.backup.exports import export_store, import_store
from greed.cli.main import main
from greed.games.codec import entry_to_json
from greed.games.replay import LOG_FORMAT
from greed.rules.actions import Play, Resign, SetAside, Undo
from greed.rules.log_size import MAX_ROLLS_IN_A_TURN
from tests.support.table import RulesTable


@cache
def hot_rolls_then_undos():
    """Play past today's limits, which the service applies but the rules do not."""
    table, past = RulesTable(real_dice=True), {}
    for _ in range(MAX_ROLLS_IN_A_TURN + 110):
        past[table.game.version] = table.game
        table.roll("DDDDDD")
        past[table.game.version] = table.game
        table.do(Play(0, SetAside((0, 1, 2, 3, 4, 5))))
    while table.game.last_step:
        table.do(Play(0, Undo(past[table.game.undo_version()])))
    table.do(Play(0, Resign()))
    return table, list(map(entry_to_json, table.log))


@pytest.fixture(autouse=True)
def scaled_down(monkeypatch):
    """This game of 2 MB stands for one of 100 MB, whose commas also pass the fixed allowance."""
    monkeypatch.setattr(json_texts, "MAX_SEPARATORS", 40_000)


def test_such_a_game_is_imported_and_exported_whole(stack):
    table, events = hot_rolls_then_undos()
    line = {
        "secret": table.dice.reveal(),
        "invite_hash": None,
        "token_hashes": {0: "a" * 64, 1: "b" * 64},
        "requests": {},
        "events": events,
    }
    data = msgspec.json.Encoder().encode_lines([{"format": "greed-export/1"}, line, {"games": 1}])
    assert import_store(stack.service, io.BytesIO(data), [table.game.id]).added == 1
    export_store(stack.service, out := io.BytesIO(), pytest.fail)
    assert out.getvalue().splitlines()[1:] == data.splitlines()[1:]


@pytest.mark.parametrize("command", ["replay", "review"])
def test_its_log_is_read(command):
    log = msgspec.json.encode({"format": LOG_FORMAT, "events": hot_rolls_then_undos()[1]})
    result = CliRunner().invoke(main, [command, "--json", "-"], input=log)
    assert result.exit_code == 0, result.output
