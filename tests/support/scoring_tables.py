"""Scoring tables unlike the shipped ones."""

from hypothesis import strategies as st

from greed.rules.faces import FACES
from greed.rules.house_rules import HouseRules
from greed.rules.scoring import FARKLE, SINGLE, Alike, Scoring


def table(alike, *combinations):
    """`alike` goes from a face's trio in Farkle and its single to three to six of it."""
    rows = (alike(FARKLE.alike.of(face)[0], SINGLE.get(face, 0)) for face in FACES)
    return Scoring(Alike(*rows), *combinations)


DOUBLING = table(lambda trio, _: (trio, 2 * trio, 4 * trio, 8 * trio), 1500, 1500, 0, 0)
FLAT = table(
    lambda trio, one: (300 if one == 100 else trio, 1000, 2000, 3000), 1500, 1500, 2500, 1500
)
RICHEST = table(lambda _, one: tuple(10_000 - n * one for n in (3, 2, 1, 0)), *[10_000] * 4)
POOREST = table(lambda _, one: tuple(max(50, n * one) for n in (3, 4, 5, 6)), 0, 0, 0, 0)
TABLES = {
    "doubling": HouseRules(10_000, 500, scoring=DOUBLING),
    "flat": HouseRules(10_000, 0, 350, scoring=FLAT),
    "richest": HouseRules(5000, scoring=RICHEST),
    "poorest": HouseRules(5000, 1000, 500, False, POOREST),
}


@st.composite
def legal_tables(draw):
    def alike(_, single):
        row, least = [], max(50, 3 * single)
        for dice_to_come in (3, 2, 1, 0):
            most = 10_000 - dice_to_come * single
            more = draw(st.just(0) | st.integers(0, 20) | st.integers(0, 200))
            row.append(min(least + 50 * more, most))
            least = row[-1] + single
        return tuple(row)

    return table(alike, *(50 * draw(st.just(0) | st.integers(0, 200)) for _ in range(4)))
