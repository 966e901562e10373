from dataclasses import replace
from itertools import combinations_with_replacement, product

import msgspec
import pytest
from hypothesis import given, settings

from greed.games import codec
from greed.rules import score_sheet
from greed.rules.faces import FACE_BY_NUMBER, FACES
from greed.rules.house_rules import PRESETS, HouseRules, scoring_family
from greed.rules.limits import scoring_errors
from greed.rules.refusals import InvalidRequest
from greed.rules.scoring import FARKLE, GREED, SINGLE, Scorer, Scoring, options, score
from tests.support.scoring_tables import DOUBLING, FLAT, TABLES, legal_tables
from tests.support.table import RulesTable, faces

MULTISETS = [dice for n in range(1, 7) for dice in combinations_with_replacement(FACES, n)]
GREED_AS_JSON = """{
  "alike": {
    "dollar": [600, 600, 600, 5000], "g": [500, 550, 600, 5000], "r": [400, 400, 400, 5000],
    "e_green": [300, 300, 300, 5000], "e_blue": [300, 300, 300, 5000], "d": [300, 1000, 1100, 5000]
  },
  "one_of_each": 1000, "three_pairs": 0, "two_trios": 0, "four_and_pair": 0
}"""


def by_the_rule_sheet(dice, spare_dice):
    """Greed as its sheet words it, with no table."""
    if len(dice) == 6 and len(set(dice)) in (1, 6):
        return 5000 if len(set(dice)) == 1 else 1000
    total = 0
    for face in set(dice):
        count, single = dice.count(face), {"g": 50, "d": 100}.get(face, 0)
        trio = {"dollar": 600, "g": 500, "r": 400}.get(face, 300)
        if not single and (count < 3 or (count > 3 and not spare_dice)):
            return None
        if face == "d" and count >= 4:
            total += 1000 + (count - 4) * single
        else:
            total += trio + (count - 3) * single if count >= 3 else count * single
    return total


@pytest.mark.parametrize("spare_dice", [True, False])
def test_greeds_table_given_as_data_scores_every_selection_as_its_sheet_does(spare_dice):
    scorer = Scorer(msgspec.json.decode(GREED_AS_JSON, type=Scoring), spare_dice)
    assert scorer.scoring == GREED
    for dice in MULTISETS:
        assert score(dice, scorer) == by_the_rule_sheet(dice, spare_dice), dice


def test_farkle_has_the_independent_counts():
    scorer = PRESETS["farkle"].scorer
    assert sum(score(dice, scorer) is not None for dice in MULTISETS) == 154
    busts = {dice for dice in MULTISETS if not options(dice, scorer)}
    counts = [
        sum(tuple(sorted(roll, key=FACES.index)) in busts for roll in product(FACES, repeat=count))
        for count in range(1, 7)
    ]
    assert counts == [4, 16, 60, 204, 600, 1080]


@pytest.mark.parametrize(
    ("scoring", "dice", "points", "name"),
    [
        (FARKLE, "$$RRee", 750, "Three pairs"),
        (FARKLE, "eeeeRR", 750, "Four and a pair"),
        (FARKLE, "DDDDGG", 2100, None),
        (FARKLE, "DDDDRR", 750, "Four and a pair"),
        (FARKLE, "eeeEEE", 500, None),
        (FARKLE, "$GREeD", 1500, "$GREED"),
        (FLAT, "eeeEEE", 2500, "Two trios"),
        (replace(FARKLE, two_trios=9000, three_pairs=9000), "eeeeee", 800, None),
        (DOUBLING, "eeeeRR", None, None),
        (replace(GREED, one_of_each=0), "$GREeD", None, None),
    ],
)
def test_six_dice_are_worth_their_groups_or_their_combination(scoring, dice, points, name):
    rules = HouseRules(scoring=scoring)
    assert score(faces(dice), rules.scorer) == points
    assert score_sheet.combination_name(faces(dice), rules) == name


@pytest.mark.parametrize(
    ("numbers", "points"),
    [
        ("12345", 500),
        ("123455", 550),
        ("112345", 600),
        ("122345", None),
        ("23456", 750),
        ("234556", 800),
        ("234566", None),
        ("12346", None),
        ("1234", None),
        ("123456", 850),
    ],
)
def test_a_five_dice_straight_may_take_a_single_with_it(numbers, points):
    scorer = Scorer(replace(GREED, one_of_each=800, low_straight=500, high_straight=750))
    assert score([FACE_BY_NUMBER[int(number)] for number in numbers], scorer) == points


def test_only_a_die_that_adds_nothing_is_spare():
    alike = replace(GREED.alike, r=(400, 400, 800, 800))
    strict = Scorer(replace(GREED, alike=alike, four_and_pair=300), spare_dice=False)
    dice = ["RRRR", "RRRRR", "RRRRRR", "RRRRGG"]
    assert [score(faces(each), strict) for each in dice] == [None, 800, None, 300]


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"r": (0, 0, 0, 0)}, "alike.r.0", "at least 50"),
        ({"d": (250, 1000, 1100, 5000)}, "alike.d.0", "at least 300"),
        ({"g": (500, 500, 600, 5000)}, "alike.g.1", "at least 550"),
        ({"r": (400, 800, 750, 5000)}, "alike.r.2", "at least 800"),
        ({"r": (400, 400, 425, 5000)}, "alike.r.2", "steps of 50"),
        ({"r": (400, 400, 400, 10_050)}, "alike.r.3", "0 to 10000"),
    ],
)
def test_a_bad_table_is_refused_by_field(change, field, words):
    with pytest.raises(InvalidRequest, match=words) as refused:
        RulesTable(scoring=replace(GREED, alike=replace(GREED.alike, **change)))
    assert refused.value.field == f"rules.scoring.{field}"


def test_the_tables_that_the_tests_play_are_legal():
    for rules in [*PRESETS.values(), *TABLES.values()]:
        assert list(scoring_errors(rules.scoring)) == []


def test_a_family_goes_by_the_table_alone():
    games = HouseRules(500, pips=True, spare_dice=False), HouseRules(scoring=FARKLE), TABLES["flat"]
    assert list(map(scoring_family, games)) == ["greed", "farkle", "other"]


@pytest.mark.parametrize("inside", [lambda table: table, lambda table: table["alike"]])
def test_a_stored_table_with_an_unknown_field_is_not_understood(inside):
    wire = msgspec.json.decode(codec.encode_entry(RulesTable(scoring=FARKLE).log[0]))
    inside(wire["rules"]["scoring"])["five_in_a_row"] = 500
    with pytest.raises(ValueError, match="five_in_a_row"):
        codec.entry_from_json(wire)


@settings(max_examples=50, derandomize=True)
@given(legal_tables())
def test_the_sheet_accounts_for_every_value(scoring):
    rules = HouseRules(scoring=scoring)
    rows, note = score_sheet.rows(rules), score_sheet.note(rules)
    listed = {row.faces: row.points for row in rows}
    for face, (count, word) in product(FACES, enumerate(["Four", "Five", "Six"], 4)):
        points, trio = score((face,) * count, rules.scorer), listed[(face,) * 3]
        assert (
            listed.get((face,) * count) == points
            or (f"{word} alike", points) in [(row.name, row.points) for row in rows]
            or f"{word} alike are worth {points / trio:g} times" in note
            or (points == trio + (count - 3) * SINGLE.get(face, 0) and "Unless" in note)
            or scoring == GREED
        )
