"""Real dice and totals, as people type them."""

from itertools import product

import pytest

from greed.cli.play.typed_dice import InvalidAnswer, read_roll, read_total, tidy


@pytest.mark.parametrize(
    "typed",
    [
        "1 1 5 4 4 2",
        "115442",
        "1,1,5, 4,4,2",
        "\ufeff115 442\r",
        "\uff11\uff11\uff15442",
        "DDGRREb",
        "d d g r r EB",
        "[D] [D] [G] [R] [R] [Eb]",
    ],
)
def test_one_roll_in_many_spellings(typed):
    assert read_roll(tidy(typed), 6) == ["d", "d", "g", "r", "r", "e_blue"]


def test_no_answer_is_both_a_roll_and_a_total():
    for count in range(1, 5):
        for typed in map("".join, product("0156", repeat=count)):
            if "0" in typed:
                with pytest.raises(InvalidAnswer, match="1 to 6, and not 0"):
                    read_roll(typed, count)
            else:
                assert (len(read_roll(typed, count)), read_total(typed)) == (count, None)


@pytest.mark.parametrize(
    ("typed", "total"),
    [("500", 500), ("1,150", 1150), ("0", 0), ("greed out", 0), ("1 5 0", None), ("5,0", None)],
)
def test_totals(typed, total):
    assert read_total(typed) == total


def test_the_number_of_dice_tells_a_green_e_from_an_e_and_a_g():
    assert read_roll("deg", 2) == ["d", "e_green"]
    assert read_roll("deg", 3) == ["d", None, "g"]
    with pytest.raises(InvalidAnswer, match="That is 2 dice, but this roll has 3"):
        read_roll("d eg", 3)
