"""A game's scoring in words for its players: the rows of its table, and what each is called."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from greed.rules.faces import DICE, FACES, LOOKS, Face
from greed.rules.house_rules import HouseRules
from greed.rules.scoring import COMBINATIONS, GREED, SINGLE, TRIO, Scorer, combination, score

_NUMBERS = {1: "One", 3: "Three", 4: "Four", 5: "Five", 6: "Six"}
_COMBINATION_NAMES = {
    "one_of_each": "$GREED",
    "three_pairs": "Three pairs",
    "two_trios": "Two trios",
    "four_and_pair": "Four and a pair",
}
_BY_PIPS = sorted(FACES, key=lambda face: LOOKS[face].pips)
_GREED_NOTE = (
    "A fourth or fifth G adds 50. A fourth or fifth $, R or E adds nothing, but unless the house "
    "forbids spare dice it may be kept, toward a hot roll."
)


class Row(NamedTuple):
    name: str
    faces: tuple[Face, ...]
    points: int


def rows(rules: HouseRules) -> list[Row]:
    """The fewest points first. What `note` explains is left out."""
    singles = [_alike(face, 1, rules) for face in SINGLE]
    trios = [_alike(face, TRIO, rules) for face in sorted(FACES, key=lambda face: face != "d")]
    larger = [row for count in range(TRIO + 1, DICE + 1) for row in _larger(count, rules)]
    combined = [row for name in COMBINATIONS if (row := combination_row(name, rules)).points]
    return sorted([*singles, *trios, *larger, *combined], key=lambda row: row.points)


def note(rules: HouseRules) -> str:
    if rules.scorer == Scorer(GREED) and not rules.pips:
        return _GREED_NOTE
    counts = range(TRIO + 1, DICE + 1)
    said = [
        f"{_NUMBERS[count]} alike are worth {times} times the trio."
        for count in counts
        if (times := _times_the_trio(count, rules))
    ]
    if not all(_times_the_trio(n, rules) or _flat(n, rules) for n in counts):
        g, d = (_face_name(face, 1, rules.pips) for face in SINGLE)
        said.append(f"Unless it is listed, a further {g} adds 50 and a further {d} 100.")
    if any(len(set(points)) < len(points) for points in map(rules.scoring.alike.of, FACES)):
        may = "may be kept, toward a hot roll" if rules.spare_dice else "may not be kept"
        said.append(f"A further die that adds nothing {may}.")
    return " ".join([*said, "Groups from one roll add up."])


def combination_row(name: str, rules: HouseRules) -> Row:
    """With an example, and 0 points if the combination does not count."""
    title = "Straight" if name == "one_of_each" and rules.pips else _COMBINATION_NAMES[name]
    plain = [face for face in FACES if face not in SINGLE]
    order = plain if len(COMBINATIONS[name]) < DICE else _BY_PIPS if rules.pips else FACES
    groups = zip(order, COMBINATIONS[name], strict=False)
    example = tuple(face for face, count in groups for _ in range(count))
    return Row(title, example, getattr(rules.scoring, name))


def combination_name(faces: Sequence[Face], rules: HouseRules) -> str | None:
    """What these dice are called, if they score as a six-dice combination."""
    name = combination(faces, rules.scorer)
    return name and combination_row(name, rules).name


def scored_as(rules: HouseRules) -> dict[str, list[tuple[Face, ...]]]:
    """For each combination, every six dice that score as it, in the order of the faces."""
    found: dict[str, list[tuple[Face, ...]]] = {name: [] for name in COMBINATIONS}
    for faces in combinations_with_replacement(FACES, DICE):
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
