"""A log stays under its stated size, whatever people enter and undo."""

from contextlib import suppress

import pytest

from greed.games.codec import encode_entry
from greed.games.replay import MAX_LOG_BYTES, MAX_LOG_STRINGS, parse_log
from greed.games.strict_json import count_strings
from greed.rules.actions import Play, Roll, SetAside, Undo
from greed.rules.dice import SecretDice
from greed.rules.log_size import MAX_ROLLS_IN_A_TURN, check_room_for
from greed.rules.refusals import TooLong
from tests.support.client import ADA, BOB, ok, refusal
from tests.support.table import RulesTable

ALL_SIX = (0, 1, 2, 3, 4, 5)
HOT = Roll(faces=("e_green",) * 6)


def largest_undo_log():
    """Return a table that has undone the longest turn while it could, and then the shortest."""
    table = RulesTable(8, real_dice=True, dice=SecretDice.from_seed("undo"))

    def play(move):
        check_room_for(table.game, move)
        table.do(Play(table.seat, move))

    def roll_and_undo_until_refused():
        with suppress(TooLong):
            while table.game.turn:
                earlier = table.game
                play(HOT)
                if table.game.turn:
                    play(Undo(earlier))

    for _ in range(MAX_ROLLS_IN_A_TURN - 1):
        play(HOT)
        play(SetAside(ALL_SIX))
    roll_and_undo_until_refused()
    play(SetAside(ALL_SIX))
    table.do(Play(0, Roll(faces=("dollar", "dollar", "r", "r", "e_green", "e_blue"))))
    roll_and_undo_until_refused()
    return table


def test_the_largest_log_of_undos_is_under_the_limits():
    table = largest_undo_log()
    assert table.game.reason == "too_long"
    events = b",".join(map(encode_entry, table.log))
    assert 5 * 2**20 < len(events) < MAX_LOG_BYTES
    assert len(parse_log(b"[%b]" % events)) == len(table.log)
    assert count_strings(events) < MAX_LOG_STRINGS


@pytest.mark.parametrize("alone", [False, True])
def test_a_turn_ends_by_its_hundredth_roll_and_can_be_undone_to_its_start(fake, alone):
    table = fake.api.create(ADA, BOB, real_dice=True)
    ok(table.move("roll", numbers=[1] * 6))
    for _ in range(MAX_ROLLS_IN_A_TURN - 1):
        ok(table.move("roll", numbers=[1] * 6, set_aside=ALL_SIX))
    if alone:
        ok(table.move("set-aside", positions=ALL_SIX))
    keep = {} if alone else {"set_aside": ALL_SIX}
    assert refusal(table.move("roll", numbers=[1] * 6, **keep)) == (409, "too_long")

    game = ok(table.move("bank", **keep))["game"]
    while "undo" in game:
        game = ok(table.move("undo"))["game"]
    assert (game["turn"]["number"], game["turn"]["kept"]) == (1, [])
    log = fake.api.get(table.path + "/log")
    assert len(log.content) < 2**20
    assert ok(fake.api.post("/v1/replays", json=log.json()))["game"] == game


def test_an_undo_is_refused_once_the_log_has_no_room_for_it(fake, monkeypatch):
    monkeypatch.setattr("greed.rules.log_size.MAX_RESTORED_SET_ASIDES", 1)
    table = fake.api.create(ADA, BOB, real_dice=True)
    ok(table.move("roll", numbers=[1] * 6))
    ok(table.move("roll", numbers=[1] * 6, set_aside=ALL_SIX))
    ok(table.move("undo"))
    ok(table.move("bank"))
    assert refusal(table.move("undo")) == (409, "too_long")
