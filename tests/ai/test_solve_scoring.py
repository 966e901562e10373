"""The solver under scoring other than Greed's, and the estimates measured against it."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest
from click.testing import CliRunner

from greed import Position
from greed.ai.advice import advise, use_tables
from greed.ai.between_turns import main_phase
from greed.ai.rolls import roll_table
from greed.ai.solver.final_round import NO_CHASERS, add_chaser
from greed.ai.solver.turns import solve_turns
from greed.ai.tables import Table
from greed.ai.turn import turn_reach
from greed.cli.main import main
from greed.rules.house_rules import PRESETS, HouseRules
from greed.settings import read_settings
from greed.wiring import load_tables
from tests.ai.exact_loss import given_up
from tests.support.scoring_tables import DOUBLING, TABLES

FARKLE = PRESETS["farkle"]


def start(*scores, rules):
    return Position(scores, 0, dice_left=6, rules=rules)


def test_the_highest_average_turn_in_farkle():
    points = np.arange(2000) * 50
    banks = np.where(points, points / 1e6, -1).reshape(1, -1, 1)
    assert 1e6 * solve_turns(roll_table(FARKLE.scorer), banks, np.zeros((1, 1)))[
        0, 0, 0
    ] == pytest.approx(551.2748, abs=1e-4)


def test_the_reach_of_a_turn_agrees_with_the_solver():
    beats = turn_reach(FARKLE.scorer).beats
    final_round = add_chaser(roll_table(FARKLE.scorer), NO_CHASERS, len(beats))
    assert beats == pytest.approx(final_round[:, 1])


@pytest.mark.parametrize("name", TABLES)
def test_the_estimate_gives_up_under_a_fifth_of_a_point(name):
    lost, error = given_up(replace(TABLES[name], target=2000))
    assert -1e-6 < lost < 0.002
    assert error < 0.08


def test_a_useless_estimate_would_give_up_more(monkeypatch):
    even = Table(np.zeros((40, 40, 1), np.float32), np.empty(0))
    monkeypatch.setattr(main_phase, "estimate_table", lambda *_: even)
    assert given_up(replace(TABLES["poorest"], target=2000))[0] > 0.01


@pytest.fixture
def tables(tmp_path):
    yield tmp_path / "tables"
    use_tables(None)


def solve(rules, folder):
    file = folder.with_suffix(".json")
    file.write_bytes(msgspec.json.encode(rules))
    result = CliRunner().invoke(main, ["solve", "--rules", str(file), "--out", str(folder)])
    assert result.exit_code == 0, result.output
    return float(result.output.split("chances at the start: ")[1].split(",")[0])


def serve_with(folder):
    load_tables(read_settings({"GREED_TABLES_DIR": str(folder)}))


@pytest.mark.parametrize(
    "rules",
    [
        HouseRules(500, 1000, 300),
        HouseRules(1500, 600, 250, False, DOUBLING),
        replace(TABLES["richest"], target=500),
    ],
)
def test_an_operators_table_makes_its_rules_exact(rules, tables):
    assert not advise(start(0, 0, rules=rules)).exact
    first_wins = solve(rules, tables)
    serve_with(tables)
    advice = advise(start(0, 0, rules=rules))
    assert advice.exact
    assert advice.win_probabilities[0] == pytest.approx(first_wins, abs=2e-6)
    assert not advise(start(0, 0, rules=replace(rules, target=2000))).exact


def test_a_table_serves_smaller_targets_unless_it_has_an_opening_score(tables):
    plain = HouseRules(1000, scoring=DOUBLING)
    opening = replace(plain, opening_score=500)
    for rules in plain, opening:
        solve(rules, tables)
    serve_with(tables)
    smaller = [advise(start(0, 0, rules=replace(r, target=600))).exact for r in (plain, opening)]
    assert smaller == [True, False]
