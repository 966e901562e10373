from itertools import combinations, combinations_with_replacement, product

import pytest

from greed.rules.dice import SecretDice
from greed.rules.faces import FACES
from greed.rules.scoring import GREED, Option, Scorer, options, score
from tests.support.table import faces

ALIKE = {
    "$": [None, None, 600, 600, 600, 5000],
    "G": [50, 100, 500, 550, 600, 5000],
    "R": [None, None, 400, 400, 400, 5000],
    "E": [None, None, 300, 300, 300, 5000],
    "e": [None, None, 300, 300, 300, 5000],
    "D": [100, 200, 300, 1000, 1100, 5000],
}
MULTISETS = [dice for n in range(1, 7) for dice in combinations_with_replacement(FACES, n)]


@pytest.mark.parametrize("face", ALIKE)
def test_one_to_six_alike(face):
    assert [score(faces(face * count)) for count in range(1, 7)] == ALIKE[face]


@pytest.mark.parametrize(
    ("dice", "points"),
    [
        ("$GREeD", 1000),
        ("DeERG$", 1000),
        ("$$$RRR", 1000),
        ("EEEeee", 600),
        ("RRRGD", 550),
        ("DDDDGG", 1100),
        ("DDDDDG", 1150),
        ("RRRRGD", 550),
        ("", None),
        ("EEe", None),
        ("$GREED", None),
        ("GR", None),
        ("RRR$$", None),
    ],
)
def test_mixed_selections(dice, points):
    assert score(faces(dice)) == points


def test_without_spare_dice_only_g_and_d_may_join_a_trio():
    dice = ["RRRR", "$$$$$", "EEEEG", "GGGG", "DDDDD", "RRRRRR"]
    assert [score(faces(each), Scorer(GREED, False)) for each in dice] == [
        None,
        None,
        None,
        550,
        1100,
        5000,
    ]


@pytest.mark.parametrize(("spare_dice", "legal"), [(True, 114), (False, 78)])
def test_count_of_legal_selections(spare_dice, legal):
    assert len(MULTISETS) == 923
    assert sum(score(dice, Scorer(GREED, spare_dice)) is not None for dice in MULTISETS) == legal


@pytest.mark.parametrize(("count", "busts"), list(enumerate([4, 16, 60, 204, 600, 1440], 1)))
def test_count_of_rolls_that_greed_out(count, busts):
    assert sum(not options(roll) for roll in product(FACES, repeat=count)) == busts


def test_options_come_most_points_first():
    assert options(faces("GRD")) == (
        Option((0, 2), 150, 1),
        Option((2,), 100, 2),
        Option((0,), 50, 2),
    )


@pytest.mark.parametrize("spare_dice", [True, False])
def test_options_hold_each_legal_selection_once(spare_dice):
    scorer = Scorer(GREED, spare_dice)
    for roll in MULTISETS:
        subsets = {kept for n in range(1, 7) for kept in combinations(roll, n)}
        legal = sorted(kept for kept in subsets if score(kept, scorer))
        offered = [tuple(roll[i] for i in option.positions) for option in options(roll, scorer)]
        assert sorted(offered) == legal


def test_dice_from_a_seed_match_the_independent_figures():
    dice = SecretDice.from_seed("greed")
    assert dice.commitment() == "0e462010e70abe74f71592e0bfe305d53aa39bd049a520aabd4ae4824f34e202"
    assert dice.roll(0, "", 6) == faces("GRRGDe")
    assert dice.roll(1, "", 6) == faces("GEGeRG")
    assert dice.roll(1, "abc", 6) == faces("ERGE$$")


def test_biased_bytes_are_skipped_and_the_next_block_follows(monkeypatch):
    blocks = {b"7:0:n": bytes([252, 251, 255] + [253] * 29), b"7:1:n": bytes(range(32))}
    monkeypatch.setattr("hmac.digest", lambda key, message, name: blocks[message])
    assert SecretDice(b"").roll(7, "n", 3) == faces("D$G")
