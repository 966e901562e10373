"""A game's scoring in words for its players: the rows of its table, and what each is called."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from greed.rules.faces import DICE, FACE_BY_NUMBER, FACES, LOOKS, Face
from greed.rules.house_rules import HouseRules
from greed.rules.scoring import (
    COMBINATIONS,
    GREED,
    SINGLE,
    STRAIGHTS,
    TRIO,
    Scorer,
    combination,
    score,
)

_NUMBERS = {1: "One", 3: "Three", 4: "Four", 5: "Five", 6: "Six"}
_COMBINATION_NAMES = {
    "one_of_each": "$GREED",
    "three_pairs": "Three pairs",
    "two_trios": "Two trios",
    "four_and_pair": "Four and a pair",
    "low_straight": "Low straight",
    "high_straight": "High straight",
}
_BY_PIPS = tuple(FACE_BY_NUMBER.values())
_GREED_NOTE = (
    "A fourth or fifth G adds 50 points. A fourth or fifth $, R or E adds no points. You may still "
    "set it aside with its trio to get closer to a hot roll, unless the house rules forbid spare "
    "dice."
)


class Row(NamedTuple):
    name: str
    faces: tuple[Face, ...]
    points: int


def rows(rules: HouseRules) -> list[Row]:
    """Return the table's rows, fewest points first, without those that `note` explains."""
    singles = [_alike(face, 1, rules) for face in SINGLE]
    trios = [_alike(face, TRIO, rules) for face in sorted(FACES, key=lambda face: face != "d")]
    larger = [row for count in range(TRIO + 1, DICE + 1) for row in _larger(count, rules)]
    combined = [row for name in _COMBINATION_NAMES if (row := combination_row(name, rules)).points]
    return sorted([*singles, *trios, *larger, *combined], key=lambda row: row.points)


def note(rules: HouseRules) -> str:
    if rules.scoring == GREED and rules.spare_dice and not rules.pips:
        return _GREED_NOTE
    counts = range(TRIO + 1, DICE + 1)
    said = [
        f"{_NUMBERS[count]} alike are worth {times} times the trio."
        for count in counts
        if (times := _times_the_trio(count, rules))
    ]
    if not all(_times_the_trio(n, rules) or _flat(n, rules) for n in counts):
        g, d = (_face_name(face, 1, rules.pips) for face in SINGLE)
        said.append(f"Unless the table lists it, an extra {g} adds 50 and an extra {d} adds 100.")
    if any(len(set(points)) < len(points) for points in map(rules.scoring.alike.of, FACES)):
        may = "may" if rules.spare_dice else "may not"
        said.append(f"An extra die that adds no points {may} be set aside with its trio.")
    if any(getattr(rules.scoring, name) for name in STRAIGHTS):
        said.append("A sixth die may be set aside with a five-dice straight if it scores alone.")
    return " ".join([*said, "The points for several groups from one roll add up."])


def combination_row(name: str, rules: HouseRules) -> Row:
    """Return the row for a combination or a straight. It has 0 points if it does not count."""
    title = "Straight" if name == "one_of_each" and rules.pips else _COMBINATION_NAMES[name]
    if name in STRAIGHTS:
        return Row(title, STRAIGHTS[name], getattr(rules.scoring, name))
    plain = [face for face in FACES if face not in SINGLE]
    order = plain if len(COMBINATIONS[name]) < DICE else _BY_PIPS if rules.pips else FACES
    groups = zip(order, COMBINATIONS[name], strict=False)
    example = tuple(face for face, count in groups for _ in range(count))
    return Row(title, example, getattr(rules.scoring, name))


def combination_name(faces: Sequence[Face], rules: HouseRules) -> str | None:
    """Return what these dice are called, if they score as a combination or a straight."""
    name = combination(faces, rules.scorer)
    return name and combination_row(name, rules).name


def scored_as(rules: HouseRules) -> dict[str, list[tuple[Face, ...]]]:
    """Return every set of dice that scores as each combination and each straight."""
    found: dict[str, list[tuple[Face, ...]]] = {name: [] for name in _COMBINATION_NAMES}
    for dice in (DICE - 1, DICE):
        for faces in combinations_with_replacement(FACES, dice):
            if name := combination(faces, rules.scorer):
                found[name].append(faces)
    return found


def _larger(count: int, rules: HouseRules) -> Iterator[Row]:
    if _flat(count, rules):
        yield _alike(FACES[0], count, rules)._replace(name=f"{_NUMBERS[count]} alike")
    elif not _times_the_trio(count, rules):
        for face in FACES:
            trio, *_ = points = rules.scoring.alike.of(face)
            single, extra = SINGLE.get(face, 0), count - TRIO
            if not points[extra] == points[extra - 1] + single == trio + extra * single:
                yield _alike(face, count, rules)


def _flat(count: int, rules: HouseRules) -> bool:
    return len({rules.scoring.alike.of(face)[count - TRIO] for face in FACES}) == 1


def _times_the_trio(count: int, rules: HouseRules) -> int | None:
    ratios = {divmod(each[count - TRIO], each[0]) for each in map(rules.scoring.alike.of, FACES)}
    times, left_over = min(ratios)
    return times if len(ratios) == 1 and not left_over and not _flat(count, rules) else None


def _alike(face: Face, count: int, rules: HouseRules) -> Row:
    faces = (face,) * count
    name = f"{_NUMBERS[count]} {_face_name(face, count, rules.pips)}"
    return Row(name, faces, score(faces, Scorer(rules.scoring)) or 0)


def _face_name(face: Face, count: int, pips: bool) -> str:
    look = LOOKS[face]
    if pips:
        return f"{look.pips}{'s' * (count > 1)}"
    return f"{look.colour} {look.symbol}" if look.symbol == "E" else look.symbol
