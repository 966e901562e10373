"""What `import greed` offers is promised for ever, so a change here must only add."""

import subprocess
import sys
from dataclasses import fields

import pytest

import greed
from greed import Move, Position, after_set_aside, legal_moves
from greed.rules.house_rules import HouseRules
from greed.rules.state import FinalRound


def names(cls):
    return " ".join(field.name for field in fields(cls))


def test_the_public_names_and_fields():
    assert greed.__all__ == ["Move", "Position", "after_set_aside", "legal_moves"]
    assert names(Move) == "set_aside then"
    assert names(Position) == (
        "scores seat turn_points roll dice_left rules resigned final_round leader"
    )
    assert names(HouseRules) == "target opening_score minimum_bank spare_dice scoring pips"
    assert names(FinalRound) == "opened_by seats_left"


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_importing_greed_does_not_import_numpy():
    assert run("import sys, greed; print('numpy' in sys.modules)").stdout == "False\n"


def test_serving_does_not_import_numba():
    code = (
        "import sys, greed.ai.advice, greed.ai.review, greed.cli.arena, greed.cli.solve;"
        "greed.ai.advice.warm_up(); print('numba' in sys.modules)"
    )
    assert run(code).stdout == "False\n"


def test_legal_moves_come_most_points_first_and_obey_the_least_bank():
    position = Position((0, 0), 0, 300, ("g", "r", "d"), rules=HouseRules(opening_score=400))
    assert legal_moves(position) == [
        Move((0, 2), "bank"),
        Move((0, 2), "roll"),
        Move((2,), "bank"),
        Move((2,), "roll"),
        Move((0,), "roll"),
    ]


def test_setting_every_die_aside_leaves_six():
    kept = after_set_aside(Position((0, 0), 0, 300, ("g", "d")), Move((0, 1), "roll"))
    assert kept == Position((0, 0), 0, 450, dice_left=6)


@pytest.mark.parametrize("set_aside", [None, (), (1,), (0, 0), (-1,), (3,)])
def test_dice_that_do_not_score_cannot_be_set_aside(set_aside):
    with pytest.raises(ValueError, match="not a scoring set"):
        after_set_aside(Position((0, 0), 0, 300, ("g", "r", "d")), Move(set_aside, "roll"))
