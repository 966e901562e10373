"""Bots in the arena under the house rules that add or forbid a move."""

import sys

import pytest

from tests.support.arena import results, run, saved_logs, working_in

BOTS = """
from greed import Move, legal_moves

def first(position):
    return legal_moves(position)[0]

def old(position):
    return Move(first(position).set_aside, "bank")

def taker(position):
    return legal_moves(position)[-1 if position.carry else 0]
"""
PROGRAM = """
import json, sys
for line in sys.stdin:
    moves = json.loads(line)["legal_moves"]
    print(json.dumps(moves[-1 if moves[-1].get("carry_over") else 0]), flush=True)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "ours.py").write_text(BOTS)
    yield from working_in(tmp_path)


def seats_with(kind, log):
    return {event["seat"] for event in log["events"] if event["type"] == kind}


@pytest.mark.parametrize(
    "flag", ["", pytest.param("--on-error forfeit", marks=pytest.mark.processes)]
)
def test_every_bot_is_asked_about_a_carry_over(folder, flag):
    players = "ours:first ours:taker easy"
    report = results(f"{players} --carry-over --games 1 --logs logs {flag}")
    assert [player["forfeits"] for player in report["players"]] == [0, 0, 0]
    assert seats_with("carried_over", *saved_logs(folder / "logs", 1)) == {1, 2}


def test_a_bot_that_always_banks_plays_on_when_hot_dice_must_be_rolled(folder):
    results("ours:old ours:old --roll-hot-dice --games 4 --logs logs --no-mistakes")
    events = [event for log in saved_logs(folder / "logs", 4) for event in log["events"]]
    after_hot_dice = {
        following["type"]
        for rolled, kept, following in zip(events, events[1:], events[2:], strict=False)
        if kept["type"] == "dice_set_aside" and len(kept["positions"]) == len(rolled["faces"])
    }
    assert after_hot_dice == {"dice_rolled"}


def test_a_poor_carry_over_is_listed_as_a_mistake(folder):
    result = run("ours:taker normal --carry-over --games 2 --jobs 1 --show 50")
    assert "played  take the carry-over" in result.stdout
    assert "best    roll afresh" in result.stdout


@pytest.mark.processes
def test_a_program_takes_a_carry_over_by_sending_back_a_legal_move(folder):
    (folder / "bot.py").write_text(PROGRAM)
    report = results(f"'{sys.executable} bot.py' easy --carry-over --games 1 --logs logs")
    assert report["players"][0]["forfeits"] == 0
    assert 0 in seats_with("carried_over", *saved_logs(folder / "logs", 1))


@pytest.mark.parametrize(
    ("players", "names"),
    [
        ("easy ours:first", ["easy", "ours:first"]),
        ("easy easy normal", ["1. easy", "2. easy", "3. normal"]),
    ],
)
def test_a_player_has_one_name_in_the_logs_whatever_its_seat(folder, players, names):
    results(f"{players} --games 2 --target 500 --logs logs")
    seated = [log["events"][0]["players"] for log in saved_logs(folder / "logs", 2)]
    assert [[each["name"] for each in game] for game in seated] == [names, [*names[1:], names[0]]]
