"""What `import greed` offers is promised for ever, so a change here must only add."""

import copy
import subprocess
import sys
from dataclasses import fields, replace

import numpy as np
import pytest

import greed
from greed import (
    FinalRound,
    HouseRules,
    Move,
    Position,
    SeededGame,
    advise,
    after_set_aside,
    legal_moves,
)
from greed.ai.arena import Entrant, play
from greed.ai.levels import LEVELS

ROLLED = Position((4000, 4800), 0, 900, ("g", "r", "d"))
FARKLE = HouseRules.preset("farkle")


def names(cls):
    return " ".join(field.name for field in fields(cls))


def test_the_public_names_and_fields():
    assert " ".join(greed.__all__) == (
        "ApiError Carry Client FinalRound HouseRules Move Position SeededGame Table "
        "advise after_set_aside legal_moves replay"
    )
    assert [name for name in dir(SeededGame) if name[0] != "_"] == (
        ["play", "position", "scores", "winner"]
    )
    advice = advise(ROLLED)
    assert names(advice) == "exact win_probabilities moves"
    assert names(advice.moves[0]) == "set_aside then carry_over win_probability"
    assert names(Move) == "set_aside then carry_over"
    assert names(Position) == (
        "scores seat turn_points roll dice_left rules resigned final_round leader greed_outs carry"
    )
    assert names(HouseRules) == (
        "target opening_score minimum_bank spare_dice scoring pips "
        "roll_hot_dice first_to_target greed_out_penalty carry_over"
    )
    assert names(greed.Carry) == "points dice_left"
    assert names(FinalRound) == "opened_by seats_left"


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


@pytest.mark.processes
def test_importing_greed_does_not_import_numpy():
    assert run("import sys, greed; print('numpy' in sys.modules)").stdout == "False\n"


@pytest.mark.processes
def test_serving_does_not_import_numba():
    code = (
        "import sys, greed.ai.advice, greed.ai.review, greed.cli.arena.command, greed.cli.solve;"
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


def keep_the_g(position):
    return after_set_aside(position, Move((0,), "roll"))


@pytest.mark.parametrize("function", [legal_moves, keep_the_g, advise])
@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"roll": (5, 4, 1)}, "got `int`. From one pip to six, the faces are d, e_blue, "),
        ({"roll": ("G", "R", "D")}, r"position.roll\[0\]: Invalid enum value 'G'"),
        ({"roll": "grd"}, "position.roll: Expected `array"),
        ({"roll": ()}, "1 to 6 faces"),
        ({"roll": ("g",) * 7}, "1 to 6 faces"),
        ({"roll": None, "dice_left": 7}, "dice_left: Must be 1 to 6"),
        ({"roll": None, "dice_left": "3"}, "dice_left: Expected `int"),
        ({"scores": None}, "scores: Expected `array`"),
        ({"scores": (6000,)}, "scores: Must list 2 to 8"),
        ({"scores": ("0", "0")}, r"scores\[0\]: Expected `int`"),
        ({"seat": 2}, "seat: Seats run from 0 to 1"),
        ({"seat": -1}, "seat: Seats run from 0 to 1"),
        ({"seat": object()}, "seat: Expected `int`"),
        ({"turn_points": True}, "turn_points: Expected `int`, got `bool`"),
        ({"turn_points": 900.0}, "turn_points: Expected `int`, got `float`"),
        ({"turn_points": np.float64(900)}, "turn_points: Expected `int`, got `float`"),
        ({"turn_points": -50}, "turn_points: Must be 0 to"),
        ({"turn_points": 10**30}, "turn_points: Must be 0 to"),
        ({"resigned": None}, "resigned: Expected `array`"),
        ({"final_round": True}, "final_round: Expected `object"),
        ({"rules": "farkle"}, "rules: Expected `object`"),
        ({"rules": {"preset": "farkle"}}, "rules: Expected `HouseRules`"),
        ({"rules": HouseRules(minimum_bank="500")}, "rules.minimum_bank: Expected `int`"),
        ({"rules": HouseRules(spare_dice="no")}, "rules.spare_dice: Expected `bool`"),
        ({"rules": HouseRules(scoring=replace(FARKLE.scoring, two_trios=None))}, "two_trios"),
    ],
)
def test_a_bad_position_is_refused_in_plain_words(function, change, words):
    with pytest.raises((TypeError, ValueError), match=words):
        function(replace(ROLLED, **change))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rules": HouseRules(525)}, "rules.target: Must be 500 to 20000"),
        ({"scores": (0, 5000)}, "final_round: Required"),
    ],
)
def test_advice_is_only_for_positions_that_a_game_can_reach(change, words):
    with pytest.raises((TypeError, ValueError), match=words):
        advise(replace(ROLLED, **change))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: legal_moves(None), "position: Expected `Position`, got `NoneType`"),
        (lambda: after_set_aside(ROLLED, (0,)), "move: Expected `Move`, got `tuple`"),
        (lambda: after_set_aside(ROLLED, Move(0, "roll")), "set_aside: Expected `array"),
        (lambda: after_set_aside(ROLLED, Move((False,), "roll")), "Expected `int`, got `bool`"),
        (lambda: HouseRules.preset("yahtzee"), "greed, farkle, farkle_flat"),
        (lambda: SeededGame(None), "seed: Expected `int`"),
        (lambda: SeededGame(1, seats=9), "seats must be 2 to 8"),
        (lambda: SeededGame(1, seats=2.0), "seats: Expected `int`"),
        (lambda: SeededGame(1, rules=HouseRules(5000.0)), "rules.target: Expected `int`"),
        (lambda: SeededGame(1, rules=HouseRules(50)), "rules.target: Must be 500"),
    ],
)
def test_other_bad_arguments_are_refused_in_plain_words(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_a_position_may_hold_numpy_ints():
    position = replace(ROLLED, scores=np.array([4000, 4800]), seat=np.int64(0))
    assert legal_moves(position) == legal_moves(ROLLED)
    assert after_set_aside(position, Move((np.int64(0), 2), "bank")).turn_points == 1050


def test_advice_covers_the_final_round_and_its_moves_can_be_played():
    position = Position(
        (4900, 5000), 0, roll=("d",) * 3 + ("r",) * 3, final_round=FinalRound(1, (0,))
    )
    advice = advise(position)
    assert advice.win_probabilities == (1, 0)
    assert advice.moves[0].move() == legal_moves(position)[0]
    assert after_set_aside(position, advice.moves[0]).turn_points == 700


@pytest.mark.parametrize(("seats", "rules"), [(3, HouseRules(1000)), (2, FARKLE)])
def test_a_seeded_game_is_the_arenas_game(seats, rules):
    steps = list(play([Entrant("normal", LEVELS["normal"])] * seats, rules, "7"))
    game = SeededGame(7, seats=seats, rules=rules)
    for step in steps:
        if step.move:
            assert (game.position, game.winner) == (step.position, None)
            game.play(step.move)
    end = steps[-1].entries[-1].event
    assert (game.position, game.winner, game.scores) == (None, end.winner, end.scores)
    with pytest.raises(ValueError, match="The game is over"):
        game.play(Move((0,), "bank"))


def test_neither_a_refused_move_nor_a_copys_move_changes_a_game():
    game = SeededGame("greed")
    before, branch = game.position, copy.copy(game)
    with pytest.raises(ValueError, match="run from 0 to 5"):
        game.play(Move((6,), "bank"))
    branch.play(advise(before).moves[0])
    assert game.position == before != branch.position


def test_narrow_numpy_ints_get_the_same_advice():
    narrow = Position((np.int8(100), np.int8(50)), 0, np.int8(100), dice_left=5)
    assert advise(narrow) == advise(Position((100, 50), 0, 100, dice_left=5))


def test_a_move_may_hold_numpy_ints():
    plain, with_numpy = SeededGame(1), SeededGame(1)
    move = legal_moves(plain.position)[0]
    plain.play(move)
    with_numpy.play(Move(tuple(np.array(move.set_aside)), move.then))
    assert with_numpy.position == plain.position != SeededGame(1).position
