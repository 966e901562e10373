"""The AI under scoring other than Greed's."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from greed import Position, after_set_aside, legal_moves
from greed.ai import race
from greed.ai.advice import advise, use_tables
from greed.ai.bots.arena import Entrant, play
from greed.ai.chase import chase_for
from greed.ai.levels import LEVELS
from greed.ai.review import review
from greed.ai.solver.endings import NO_CHASERS, one_more_chaser
from greed.ai.solver.turns import best_turns
from greed.ai.tables import Recipe, Solution, shipped
from greed.ai.throws import greed_throws
from greed.cli.main import main
from greed.rules.audit import audit
from greed.rules.house_rules import PRESETS, HouseRules
from greed.rules.state import FinalRound
from greed.settings import SetupError, read_settings
from greed.wiring import load_tables
from tests.ai.exact_loss import given_up
from tests.ai.games import ai_game
from tests.support.scoring_tables import DOUBLING, TABLES, legal_tables

FARKLE = PRESETS["farkle"]


def start(*scores, rules):
    return Position(scores, 0, dice_left=6, rules=rules)


@pytest.mark.parametrize(("scores", "wins"), [((0, 0), 0.533411), ((3000, 4000), 0.393454)])
@pytest.mark.parametrize("spare_dice", [True, False])
def test_farkle_for_two_is_exact(scores, wins, spare_dice):
    advice = advise(start(*scores, rules=replace(FARKLE, spare_dice=spare_dice)))
    assert advice.exact
    assert advice.win_probabilities[0] == pytest.approx(wins, abs=1e-6)


@pytest.mark.slow
def test_the_highest_average_turn_in_farkle():
    points = np.arange(2000) * 50
    banks = np.where(points, points / 1e6, -1).reshape(1, -1, 1)
    assert 1e6 * best_turns(greed_throws(FARKLE.scorer), banks, np.zeros((1, 1)))[
        0, 0, 0
    ] == pytest.approx(551.2748, abs=1e-4)


@pytest.mark.parametrize(
    ("position", "exact"),
    [
        (start(0, 0, rules=replace(FARKLE, pips=False, minimum_bank=50)), True),
        (start(0, 0, rules=HouseRules(pips=True)), True),
        (start(0, 0, rules=replace(FARKLE, target=5000)), False),
        (start(0, 0, rules=replace(FARKLE, opening_score=0)), False),
        (start(0, 0, 0, rules=FARKLE), False),
        (start(0, 0, 0, rules=HouseRules(1000, scoring=DOUBLING)), False),
    ],
)
def test_exact_says_which_applies(position, exact):
    assert advise(position).exact is exact


@pytest.mark.slow
def test_the_quick_chase_agrees_with_the_solvers():
    beats = chase_for(FARKLE.scorer).beats
    ending = one_more_chaser(greed_throws(FARKLE.scorer), NO_CHASERS, len(beats))
    assert beats == pytest.approx(ending[:, 1])


def test_the_mover_knows_the_real_table():
    pairs = ("r", "r", "dollar", "dollar", "e_blue", "e_blue")
    rules = HouseRules(scoring=DOUBLING)
    last = Position((5000, 3550), 1, roll=pairs, rules=rules, final_round=FinalRound(0, (1,)))
    assert advise(last).moves[0].win_probability == 1
    assert after_set_aside(last, legal_moves(last)[0]).turn_points == 1500


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
@pytest.mark.long
def test_the_estimate_gives_up_under_a_fifth_of_a_point(name):
    lost, error = given_up(replace(TABLES[name], target=2000))
    assert -1e-6 < lost < 0.002
    assert error < 0.08


@pytest.mark.slow
def test_a_useless_estimate_would_give_up_more(monkeypatch):
    even = Solution(np.zeros((40, 40, 1), np.float32), np.empty(0))
    monkeypatch.setattr(race, "_estimated", lambda *_: even)
    assert given_up(replace(TABLES["poorest"], target=2000))[0] > 0.01


@pytest.mark.parametrize("name", ["doubling", "poorest"])
def test_normal_beats_easy(name):
    entrants = [Entrant(level, LEVELS[level]) for level in ("normal", "easy")]
    rules, wins = HouseRules(2000, scoring=TABLES[name].scoring), 0
    for game in range(100):
        seat = game % 2
        *_, last = play(entrants[::-1] if seat else entrants, rules, f"greed:{game}")
        wins += last.game.winner == seat
    assert wins > 55


@settings(max_examples=8, deadline=None, derandomize=True)
@given(legal_tables(), st.booleans(), st.sampled_from([0, 1000]), st.integers(2, 4))
def test_any_table_is_played_to_the_end_and_reviewed(scoring, spare_dice, opening, seats):
    levels = ["optimal", "normal", "easy", "optimal"][:seats]
    match = ai_game(levels, HouseRules(2000, opening, 0, spare_dice, scoring))
    assert audit(match.log, match.game.secret).reason == "highest_score"
    accounts = review(match.log).players
    assert accounts[0].mistakes == pytest.approx(0, abs=1e-9)
    for account in accounts:
        assert account.start + account.luck + account.decisions == pytest.approx(
            account.result, abs=1e-9
        )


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


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_table_serves_smaller_targets_unless_it_has_an_opening_score(tables):
    plain = HouseRules(1000, scoring=DOUBLING)
    opening = replace(plain, opening_score=500)
    for rules in plain, opening:
        solve(rules, tables)
    serve_with(tables)
    smaller = [advise(start(0, 0, rules=replace(r, target=600))).exact for r in (plain, opening)]
    assert smaller == [True, False]


def test_a_folder_that_cannot_be_used_stops_the_service_with_its_name(tables):
    with pytest.raises(SetupError, match=r"GREED_TABLES_DIR: Cannot read .*tables: No such"):
        serve_with(tables)
    tables.mkdir()
    shipped(Recipe(2)).save(tables / "cut.npz", Recipe(2))
    whole = (tables / "cut.npz").read_bytes()
    header = whole.rindex(b"PK\x01\x02")
    flipped = (whole[:at] + b"\x63" + whole[at + 1 :] for at in (1000, header + 8, header + 10))
    for damaged in b"", b"text", whole[:-100], *flipped:
        (tables / "cut.npz").write_bytes(damaged)
        with pytest.raises(SetupError, match=r"cut\.npz is damaged"):
            serve_with(tables)
