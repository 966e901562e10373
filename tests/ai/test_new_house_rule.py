"""A house rule that the AI has never heard of makes its advice inexact."""

from dataclasses import dataclass, replace

import pytest
from click.testing import CliRunner

from greed import FinalRound, HouseRules, Position
from greed.ai.advice import advise, use_tables
from greed.ai.review import review
from greed.ai.tables import Variant, shipped
from greed.cli import solve
from greed.rules.scoring import FARKLE
from tests.ai.games import ai_game


@dataclass(frozen=True, slots=True)
class WithPenalty(HouseRules):
    bust_penalty: int = 0


def exact_without_and_with_the_rule(position):
    with_rule = replace(position, rules=replace(position.rules, bust_penalty=500))
    return advise(position).exact, advise(with_rule).exact


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("in_final_round", [False, True])
def test_the_shipped_tables_do_not_cover_it(seats, in_final_round):
    scores = (0,) * (seats - 1) + (5000 * in_final_round,)
    final = FinalRound(seats - 1, tuple(range(seats - 1))) if in_final_round else None
    position = Position(scores, 0, dice_left=6, rules=WithPenalty(), final_round=final)
    assert exact_without_and_with_the_rule(position) == (True, False)


def test_the_farkle_table_does_not_cover_it():
    position = Position((0, 0), 0, dice_left=6, rules=WithPenalty(10_000, 500, scoring=FARKLE))
    assert exact_without_and_with_the_rule(position) == (True, False)


def test_an_operators_table_does_not_cover_it(tmp_path, request):
    variant = Variant(2, minimum_bank=500)
    shipped(variant).save(tmp_path / "ours.npz", variant)
    request.addfinalizer(lambda: use_tables(None))
    use_tables(tmp_path)
    position = Position((0, 0), 0, dice_left=6, rules=WithPenalty(minimum_bank=500))
    assert exact_without_and_with_the_rule(position) == (True, False)


@pytest.mark.parametrize(("penalty", "exact"), [(0, True), (500, False)])
def test_a_review_says_so(penalty, exact):
    log = ai_game(["easy", "easy"], WithPenalty(500, bust_penalty=penalty)).log
    assert review(log).exact is exact


@pytest.mark.toolchain
def test_the_solver_refuses_it(tmp_path, monkeypatch):
    monkeypatch.setattr(solve, "house_rules_from", lambda _: WithPenalty(500, bust_penalty=500))
    (tmp_path / "rules.json").write_text("{}")
    arguments = ["--rules", str(tmp_path / "rules.json"), "--out", str(tmp_path)]
    result = CliRunner().invoke(solve.solve, arguments)
    assert result.exit_code == 1
    assert "cannot solve bust_penalty." in result.stderr
    assert not list(tmp_path.glob("*.npz"))
