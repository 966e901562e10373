"""Bots in the arena under the house rules that add or forbid a move."""

import pytest

from tests.support.arena import results, run, saved_logs, working_in

BOTS = """
from greed import Move, legal_moves

def old(position):
    assert position.roll
    return Move(legal_moves(position)[0].set_aside, "bank")

def taker(position):
    return Move(None, "roll", carry_over=True) if position.carry else old(position)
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
def test_only_the_levels_and_the_named_bots_take_a_carry_over(folder, flag):
    players = "ours:old ours:taker easy --sees-offers ours:taker"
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
    result = run(
        "ours:taker normal --sees-offers ours:taker --carry-over --games 2 --jobs 1 --show 50"
    )
    assert "played  take the carry-over" in result.stdout
    assert "best    roll afresh" in result.stdout


def test_the_bot_that_sees_offers_must_be_a_player(folder):
    assert (
        "'ours:taker' is not one of the players" in run("easy easy --sees-offers ours:taker").stderr
    )
