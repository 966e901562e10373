"""The AI under scoring other than Greed's."""

from dataclasses import replace
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greed import Position, after_set_aside, legal_moves
from greed.ai.advice import advise
from greed.ai.arena import Entrant, play
from greed.ai.levels import LEVELS
from greed.ai.review import review
from greed.ai.tables import Variant, read_table, shipped
from greed.rules.audit import audit
from greed.rules.house_rules import PRESETS, HouseRules
from greed.rules.state import FinalRound
from greed.settings import SetupError, read_settings
from greed.wiring import load_tables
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


def test_the_mover_knows_the_real_table():
    pairs = ("r", "r", "dollar", "dollar", "e_blue", "e_blue")
    rules = HouseRules(scoring=DOUBLING)
    last = Position((5000, 3550), 1, roll=pairs, rules=rules, final_round=FinalRound(0, (1,)))
    assert advise(last).moves[0].win_probability == 1
    assert after_set_aside(last, legal_moves(last)[0]).turn_points == 1500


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


def serve_with(folder):
    load_tables(read_settings({"GREED_TABLES_DIR": str(folder)}))


def test_a_folder_that_cannot_be_used_stops_the_service_with_its_name(tmp_path):
    tables = tmp_path / "tables"
    with pytest.raises(SetupError, match=r"GREED_TABLES_DIR: Cannot read .*tables: No such"):
        serve_with(tables)
    tables.mkdir()
    shipped(Variant(2)).save(tables / "cut.npz", Variant(2))
    whole = (tables / "cut.npz").read_bytes()
    header = whole.rindex(b"PK\x01\x02")
    flipped = (whole[:at] + b"\x63" + whole[at + 1 :] for at in (1000, header + 8, header + 10))
    for damaged in b"", b"text", whole[:-100], *flipped:
        (tables / "cut.npz").write_bytes(damaged)
        with pytest.raises(SetupError, match=r"cut\.npz is damaged"):
            serve_with(tables)


def test_a_table_that_an_earlier_release_wrote_is_read():
    """Release 1.1 wrote the shipped Farkle table, in the same format as an operator's."""
    variant, table = read_table(files("greed.ai.tables") / "2_seats_farkle.npz")
    assert variant == Variant.of(FARKLE)
    assert table.chances((199, 199))[0] == pytest.approx(0.533411, abs=1e-6)
