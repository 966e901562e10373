import sys
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest
from click.testing import CliRunner

from greed.ai.solver.kernels import best_turn
from greed.ai.tables import RECIPES, Recipe, Solution, shipped
from greed.ai.throws import greed_throws
from greed.cli import solve as command
from greed.rules.scoring import Scorer


def solve(*arguments):
    return CliRunner().invoke(command.solve, [str(argument) for argument in arguments])


def test_rolls_fall_into_classes_that_cover_them_all():
    throws = greed_throws(Scorer())
    assert (len(throws.chance), len(throws.jump)) == (187, 899)
    assert throws.bust * 6 ** np.arange(1, 7) == pytest.approx([4, 16, 60, 204, 600, 1440])
    assert np.add.reduceat(throws.chance, throws.first_class[:-1]) == pytest.approx(1 - throws.bust)


def test_the_highest_average_turn():
    points = np.arange(1000) * 50
    payoff = np.where(points, points / 1e6, -1)
    banked, bust = best_turn(greed_throws(Scorer()), payoff, 0.0)
    assert banked.sum() + bust == pytest.approx(1)
    assert banked @ points == pytest.approx(414.6769, abs=1e-4)


@pytest.mark.slow
def test_pig_gives_the_published_figure():
    assert "the first player wins 0.530593" in solve("--pig").output


@pytest.mark.slow
def test_a_small_target_solved_afresh_matches_every_shipped_table():
    result = solve("--check", "--target", 1000)
    assert result.exit_code == 0, result.output
    assert result.output.count("largest difference") == len(RECIPES)


def test_the_check_fails_on_a_table_that_is_wrong(monkeypatch):
    table = shipped(Recipe(2))
    odds = table.odds.copy()
    odds[3, 4] += 0.001
    monkeypatch.setattr(command, "RECIPES", [Recipe(2)])
    monkeypatch.setattr(command, "shipped", lambda recipe: replace(table, odds=odds))
    result = solve("--check", "--target", 500)
    assert result.exit_code == 1
    assert "Shipped tables that differ: 2_seats." in result.output


def test_a_written_table_reads_back(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "RECIPES", [Recipe(2)])
    assert solve("--target", 500, "--out", tmp_path / "new").exit_code == 0
    with np.load(tmp_path / "new" / "2_seats.npz", allow_pickle=False) as arrays:
        assert Solution(arrays["odds"], arrays["ending"]).chances((1, 1))[0] == pytest.approx(
            0.561620, abs=1e-6
        )


def test_the_shipped_tables_are_whole_and_small():
    for recipe in RECIPES:
        steps = recipe.largest_target // 50
        assert shipped(recipe).odds.shape[:-1] == (steps,) * recipe.seats
        assert np.isfinite(shipped(recipe).odds).all()
    stored = [path for path in files("greed.ai.tables").iterdir() if path.name.endswith(".npz")]
    assert len(stored) == len(RECIPES)
    assert sum(len(path.read_bytes()) for path in stored) < 10_000_000


def test_without_numba_one_line_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    result = solve()
    assert result.exit_code == 1
    assert result.output.endswith("pip install -e '.[solve]'\n")
    assert result.output.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--target", 525], "steps of 50"),
        (["--target", 0], "500 to 20000"),
        (["--target", 6000], "--seats 2"),
        (["--seats", 4], "--seats"),
        (["--pig", "--check"], "--pig does not go"),
        (["--out", f"{__file__}/tables"], "Cannot write"),
    ],
)
def test_bad_options_are_named(arguments, words):
    result = solve(*arguments)
    assert result.exit_code == 2
    assert words in result.output
