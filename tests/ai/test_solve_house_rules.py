"""`greed solve --rules` under the house rules that it can solve, and those that it cannot."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from greed import HouseRules, Position, advise
from greed.ai.advice import use_tables
from greed.api.schemas.house_rules import RulesRequestSchema, house_rules_from
from greed.cli.solve import solve
from tests.ai.exact_loss import given_up

STRAIGHTS = replace(HouseRules().scoring, low_straight=500, high_straight=750)
# The rules in the README of domsleee/farkle, which gives the first player 53.3%.
PUBLISHED = {
    "preset": "farkle_flat",
    "opening_score": 0,
    "first_to_target": True,
    "scoring": {"alike": {"d": [1000, 1000, 2000, 3000]}, "one_of_each": 2500, "two_trios": 0},
}


def run(rules, folder):
    (folder / "rules.json").write_text(json.dumps(rules))
    return CliRunner().invoke(solve, ["--rules", str(folder / "rules.json"), "--out", str(folder)])


@pytest.mark.parametrize(
    ("given", "solved"),
    [
        (
            {"roll_hot_dice": True},
            {(0, 0): 0.547936, (1000, 2500): 0.18887, (4000, 3000): 0.856242},
        ),
        (
            {"first_to_target": True},
            {(0, 0): 0.551511, (1000, 2500): 0.164267, (4000, 3000): 0.902551},
        ),
        (PUBLISHED, {(0, 0): 0.532519}),
    ],
)
def test_solved_rules_give_the_independent_values(tmp_path, request, given, solved):
    assert run(given, tmp_path).exit_code == 0
    request.addfinalizer(lambda: use_tables(None))
    use_tables(tmp_path)
    rules = house_rules_from(RulesRequestSchema().load(given))
    for scores, chance in solved.items():
        advice = advise(Position(scores, 0, dice_left=6, rules=rules))
        assert advice.exact
        assert advice.win_probabilities[0] == pytest.approx(chance, abs=1e-5)
    assert not advise(Position((0, 0), 0, dice_left=6, rules=replace(rules, carry_over=True))).exact


@pytest.mark.parametrize("rule", [{"carry_over": True}, {"greed_out_penalty": 500}])
def test_the_solver_says_which_rule_it_cannot_solve(tmp_path, rule):
    result = run(rule, tmp_path)
    assert result.exit_code == 1
    assert f"cannot solve {min(rule)}" in result.stderr


@pytest.mark.parametrize(
    "change", [{"roll_hot_dice": True}, {"first_to_target": True}, {"scoring": STRAIGHTS}]
)
def test_the_estimate_gives_up_under_a_fifth_of_a_point(change):
    assert -1e-6 < given_up(HouseRules(2000, **change))[0] < 0.002
