"""The flags of `greed arena`, its Python policies, and its error messages."""

import json

import pytest

from greed.ai.margin import wilson_interval
from greed.cli.arena import runner
from tests.support.arena import run, run_in_subprocess, saved_logs, working_in

POLICIES = """
import os, time
from greed import Move, legal_moves

def raises(position): return 1 / 0
def shouts(position): raise ValueError("\\x1b[2J")
def exits(position): raise SystemExit(0)
def dies(position): os._exit(1)
def forgets(position): pass
def passes(position): return Move(legal_moves(position)[0].set_aside, "pass")
def keeps_nothing(position): return Move(None, "roll")
def keeps_a_seventh(position): return Move((6,), "roll")
def keeps_all(position): return Move(tuple(range(len(position.roll))), "bank")
def banks(position): return Move(legal_moves(position)[0].set_aside, "bank")
def dawdles(position): print("thinking"); time.sleep(0.1); return banks(position)
def never_banks(position): return Move(legal_moves(position)[0].set_aside, "roll")
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my_policies.py").write_text(POLICIES)
    (tmp_path / "unfinished.py").write_text("def play(:")
    yield from working_in(tmp_path)


@pytest.mark.processes
@pytest.mark.parametrize("flags", ["", "--on-error forfeit"])
def test_a_policy_may_be_in_a_folder_below(folder, flags):
    (folder / "students").mkdir()
    (folder / "students/ada.py").write_text(POLICIES)
    played = run_in_subprocess(
        f"./students/ada.py:banks easy --games 1 --target 500 --json {flags}"
    )
    assert [player["forfeits"] for player in json.loads(played.stdout)["players"]] == [0, 0]
    assert "or below it" in run(f"{folder}/students/ada.py:banks easy {flags}").stderr


def test_seats_rotate(folder):
    run("normal easy easy --games 3 --target 500 --logs .")
    logs = saved_logs(folder, 3)
    levels = [[player["level"] for player in log["events"][0]["players"]] for log in logs]
    assert [each.index("normal") for each in levels] == [0, 2, 1]


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_seed_chooses_the_dice():
    first, again, other = (run(f"easy easy easy --games 30 --target 500 --seed {s}") for s in "aab")
    assert first.stdout == again.stdout != other.stdout


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("easy", "2 to 8 players"),
        ("easy " * 9, "or more with --round-robin"),
        ("easy ./missing", "Cannot run './missing'"),
        ("easy 'sh \"'", "No closing quotation"),
        ("easy missing:play --round-robin", "Cannot import 'missing'"),
        ("easy easy --move-seconds nan", "not a number of seconds"),
        ("easy easy --logs unfinished.py/logs", "Not a directory"),
        ("easy my_policies:shouts", "ValueError: \\x1b[2J"),
        ("easy hard", "neither a level (easy, normal, optimal)"),
        ("easy easy --target 525", "steps of 50"),
        ("easy easy --games 0", "--games"),
        ("easy missing:play", "No module named 'missing'"),
        ("easy unfinished:play", "SyntaxError"),
        ("easy my_policies:missing", "no function named 'missing'"),
        ("easy my_policies:raises", "line 5, in raises"),
        ("easy my_policies:exits", "raised SystemExit"),
        ("easy my_policies:forgets", "returned None. move: Expected `Move`"),
        ("easy my_policies:passes", "move.then: Invalid enum value"),
        ("easy my_policies:keeps_nothing", "Set dice aside from the latest roll"),
        ("easy my_policies:keeps_a_seventh", "run from 0 to 5"),
        ("easy my_policies:keeps_all", "is not a scoring set.\nThe position: Position("),
        ("easy my_policies:banks --opening-score 1000", "at least 1000"),
    ],
)
def test_a_mistake_is_explained(arguments, words):
    result = run(f"--jobs 1 {arguments}")
    assert result.exit_code in (1, 2)
    assert words in result.stderr


@pytest.mark.processes
@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("policy", "words"), [("raises", "raised ZeroDivisionError"), ("dies", "A process died")]
)
def test_a_failure_in_another_process_is_explained(policy, words):
    result = run_in_subprocess(f"easy my_policies:{policy} --jobs 2 --games 100000")
    assert result.returncode == 1
    assert result.stderr.startswith("Error: ")
    assert words in result.stderr


@pytest.mark.usefixtures("folder")
def test_a_game_that_nobody_ends_has_no_winner():
    result = run("my_policies:never_banks my_policies:never_banks --games 1")
    assert "1 reached the limit of 20,000 events" in result.stdout


@pytest.mark.usefixtures("folder")
def test_a_slow_policy_is_remarked_on_and_its_prints_stay_out_of_the_json(monkeypatch):
    monkeypatch.setattr(runner, "PATIENCE_SECONDS", 0.01)
    result = run("easy my_policies:dawdles --games 1 --target 500 --json")
    assert json.loads(result.stdout)["games"] == 1
    assert "thinking" in result.stderr
    assert "run again with --move-seconds" in result.stderr
