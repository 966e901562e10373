import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from greed import Position
from greed.ai.advice import advise
from greed.ai.arena import Entrant, interval, play, tally
from greed.ai.levels import LEVELS
from greed.cli.arena import arena
from greed.rules.house_rules import HouseRules

POLICIES = """
import os
from greed import Move, legal_moves

def raises(position): return 1 / 0
def exits(position): raise SystemExit(0)
def dies(position): os._exit(1)
def forgets(position): pass
def passes(position): return Move(legal_moves(position)[0].set_aside, "pass")
def keeps_nothing(position): return Move(None, "roll")
def keeps_a_seventh(position): return Move((6,), "roll")
def keeps_all(position): return Move(tuple(range(len(position.roll))), "bank")
def banks(position): return Move(legal_moves(position)[0].set_aside, "bank")
def never_banks(position): return Move(legal_moves(position)[0].set_aside, "roll")
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "my_policies.py").write_text(POLICIES)
    (tmp_path / "unfinished.py").write_text("def play(:")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield tmp_path
    sys.modules.pop("my_policies", None)


def run(arguments):
    return CliRunner().invoke(arena, arguments.split())


def run_apart(arguments):
    # -P keeps the current folder off the path, as it is for the installed command.
    command = [sys.executable, "-P", "-m", "greed", "arena", *arguments.split()]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def entrants(*levels):
    return [Entrant(level, LEVELS[level]) for level in levels]


@pytest.mark.parametrize(("seats", "games"), [(2, 1200), (3, 600)])
def test_simulated_games_agree_with_the_table(seats, games):
    rules, wins = HouseRules(500), Counter()
    for game in range(games):
        *_, last = play(entrants(*["optimal"] * seats), rules, str(game))
        wins[last.game.winner] += 1
    advice = advise(Position((0,) * seats, 0, dice_left=6, rules=rules))
    for seat, chance in enumerate(advice.win_probabilities):
        low, high = interval(wins[seat], games)
        assert low < chance < high


@pytest.mark.parametrize("seats_each", [1, 2])
@pytest.mark.parametrize("levels", [("optimal", "normal"), ("normal", "easy")])
@pytest.mark.slow
def test_each_level_beats_the_one_below(seats_each, levels):
    games = 200
    wins = tally(entrants(*levels * seats_each), HouseRules(), "greed", range(games))
    assert interval(wins[0] + wins[2], games)[0] > 0.5


def test_seats_rotate():
    seen = []

    def watcher(position):
        seen.append(position.seat)
        return LEVELS["easy"](position)

    tally([Entrant("", watcher), *entrants("easy", "easy")], HouseRules(), "", range(3))
    assert list(dict.fromkeys(seen)) == [0, 2, 1]


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.slow
def test_the_manuals_policy_plays_the_same_games_in_any_number_of_processes(folder):
    manual = (Path(__file__).parents[2] / "docs" / "ai.md").read_text(encoding="utf-8")
    (folder / "mine.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    arguments = "mine:play easy --games 150 --target 500"
    alone, together = run_apart(f"{arguments} --jobs 1"), run_apart(f"{arguments} --jobs 2")
    assert alone.stdout == together.stdout
    assert re.search(r"mine:play +\d+ +[\d.]+% +[\d.]+% to [\d.]+%", alone.stdout)


def test_the_seed_chooses_the_dice():
    first, again, other = (run(f"easy easy easy --games 30 --target 500 --seed {s}") for s in "aab")
    assert first.stdout == again.stdout != other.stdout


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("easy", "2 to 8 players"),
        ("easy hard", "neither a level (easy, normal, optimal)"),
        ("easy easy --target 525", "steps of 50"),
        ("easy easy --games 0", "--games"),
        ("easy missing:play", "No module named 'missing'"),
        ("easy unfinished:play", "SyntaxError"),
        ("easy my_policies:missing", "no function named 'missing'"),
        ("easy my_policies:raises", "line 5, in raises"),
        ("easy my_policies:exits", "raised SystemExit"),
        ("easy my_policies:forgets", "returned None. A policy must return a greed.Move"),
        ("easy my_policies:passes", 'then must be "roll" or "bank"'),
        ("easy my_policies:keeps_nothing", "must be a tuple of ints"),
        ("easy my_policies:keeps_a_seventh", "run from 0 to 5"),
        ("easy my_policies:keeps_all", "is not a scoring set.\nThe position: Position("),
        ("easy my_policies:banks --opening-score 1000", "at least 1000"),
    ],
)
def test_a_mistake_is_explained(arguments, words):
    result = run(f"--jobs 1 {arguments}")
    assert result.exit_code in (1, 2)
    assert words in result.stderr


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("policy", "words"), [("raises", "raised ZeroDivisionError"), ("dies", "A process died")]
)
def test_a_failure_in_another_process_is_explained(policy, words):
    result = run_apart(f"easy my_policies:{policy} --jobs 2 --games 100000")
    assert result.returncode == 1
    assert result.stderr.startswith("Error: ")
    assert words in result.stderr


@pytest.mark.usefixtures("folder")
def test_a_game_that_nobody_ends_has_no_winner():
    result = run("my_policies:never_banks my_policies:never_banks --games 1")
    assert "1 reached the limit of 20,000 events" in result.stdout
