"""What a set-aside is worth, and which set-asides a roll allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from greed.rules.faces import DICE, FACE_BY_NUMBER, FACES, Face

SINGLE: dict[Face, int] = {"g": 50, "d": 100}
TRIO = 3
# The combinations that take all six dice, by how many there are of each face.
COMBINATIONS = {
    "one_of_each": (1, 1, 1, 1, 1, 1),
    "three_pairs": (2, 2, 2),
    "two_trios": (3, 3),
    "four_and_pair": (4, 2),
}
_BY_SHAPE = {shape: name for name, shape in COMBINATIONS.items()}
# The straights of five dice, with the faces of each.
STRAIGHTS = {
    "low_straight": tuple(FACE_BY_NUMBER[number] for number in range(1, 6)),
    "high_straight": tuple(FACE_BY_NUMBER[number] for number in range(2, 7)),
}

Counts = tuple[int, ...]
ThreeToSix = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class Alike:
    """The points for three, four, five and six of each face."""

    dollar: ThreeToSix
    g: ThreeToSix
    r: ThreeToSix
    e_green: ThreeToSix
    e_blue: ThreeToSix
    d: ThreeToSix

    def of(self, face: Face) -> ThreeToSix:
        points: ThreeToSix = getattr(self, face)
        return points


@dataclass(frozen=True, slots=True)
class Scoring:
    """A scoring table. A combination that is worth 0 does not count."""

    alike: Alike
    one_of_each: int
    three_pairs: int
    two_trios: int
    four_and_pair: int
    low_straight: int = 0
    high_straight: int = 0

    @property
    def has_spare_dice(self) -> bool:
        """Whether one more of some face can add no points."""
        return any(a == b for face in FACES for a, b in pairwise(self.alike.of(face)))


GREED = Scoring(
    Alike(
        dollar=(600, 600, 600, 5000),
        g=(500, 550, 600, 5000),
        r=(400, 400, 400, 5000),
        e_green=(300, 300, 300, 5000),
        e_blue=(300, 300, 300, 5000),
        d=(300, 1000, 1100, 5000),
    ),
    one_of_each=1000,
    three_pairs=0,
    two_trios=0,
    four_and_pair=0,
)
FARKLE = Scoring(
    Alike(
        dollar=(600, 1200, 1800, 2400),
        g=(500, 1000, 1500, 2000),
        r=(400, 800, 1200, 1600),
        e_green=(300, 600, 900, 1200),
        e_blue=(200, 400, 600, 800),
        d=(1000, 2000, 3000, 4000),
    ),
    one_of_each=1500,
    three_pairs=750,
    two_trios=0,
    four_and_pair=750,
)
FARKLE_FLAT = Scoring(
    Alike(
        dollar=(600, 1000, 2000, 3000),
        g=(500, 1000, 2000, 3000),
        r=(400, 1000, 2000, 3000),
        e_green=(300, 1000, 2000, 3000),
        e_blue=(200, 1000, 2000, 3000),
        d=(300, 1000, 2000, 3000),
    ),
    one_of_each=1500,
    three_pairs=1500,
    two_trios=2500,
    four_and_pair=1500,
)
FARKLE_DOUBLING = Scoring(
    Alike(
        dollar=(600, 1200, 2400, 4800),
        g=(500, 1000, 2000, 4000),
        r=(400, 800, 1600, 3200),
        e_green=(300, 600, 1200, 2400),
        e_blue=(200, 400, 800, 1600),
        d=(1000, 2000, 4000, 8000),
    ),
    one_of_each=1500,
    three_pairs=1500,
    two_trios=0,
    four_and_pair=0,
)


def raise_low_values(face: Face, points: Sequence[int]) -> tuple[int, ...]:
    """Return the points for three to six alike, each at least one fewer alike plus a single.

    Printed tables often say "three 1s 1000, any four alike 1000", and mean that four 1s score 1100.
    """
    single = SINGLE.get(face, 0)
    raised = [(TRIO - 1) * single]
    for value in points:
        raised.append(max(value, raised[-1] + single))
    return tuple(raised[1:])


class Scorer(NamedTuple):
    """The house rules that decide what dice are worth, and whether hot dice may be banked."""

    scoring: Scoring = GREED
    spare_dice: bool = True
    roll_hot_dice: bool = False


DEFAULT_SCORER = Scorer()


class Option(NamedTuple):
    positions: tuple[int, ...]
    points: int
    dice_left: int


def score(faces: Sequence[Face], scorer: Scorer = DEFAULT_SCORER) -> int | None:
    """The points for setting aside exactly these dice, or None if that is illegal."""
    return _score(_count(faces), scorer) or None


@lru_cache(maxsize=1024)
def options(roll: tuple[Face, ...], scorer: Scorer = DEFAULT_SCORER) -> tuple[Option, ...]:
    """Each distinct legal selection once, most points first. Empty for a greed out.

    Of equal points, the selection that leaves more dice to roll comes first.
    """
    places = sorted(range(len(roll)), key=roll.__getitem__)
    return tuple(
        [
            Option(tuple(sorted([places[at] for at in kept])), points, dice_left)
            for kept, points, dice_left in _sorted_options(tuple(sorted(roll)), scorer)
        ]
    )


def greeds_out(roll: tuple[Face, ...], scorer: Scorer) -> bool:
    return SINGLE.keys().isdisjoint(roll) and not options(roll, scorer)


def combination(faces: Sequence[Face], scorer: Scorer) -> str | None:
    """Return the name of the combination or straight that these dice score as, if any."""
    kept = _count(faces)
    points, name = max(_combinations(kept, scorer), default=(0, None))
    return name if points > _in_groups(kept, scorer) else None


def dice_left_after(rolled: int, kept: int) -> int:
    """Return how many dice the next roll has. With every die set aside, that is six again."""
    return rolled - kept or DICE


def _count(faces: Sequence[Face]) -> Counts:
    return tuple(map(faces.count, FACES))


@lru_cache(maxsize=4096)
def _sorted_options(roll: tuple[Face, ...], scorer: Scorer) -> list[Option]:
    """Return the options for a sorted roll. Every other order of its dice shares this result."""
    places = [[at for at, shown in enumerate(roll) if shown == face] for face in FACES]
    legal = [
        Option(
            tuple(at for each, n in zip(places, kept, strict=True) for at in each[:n]),
            points,
            dice_left_after(len(roll), sum(kept)),
        )
        for kept in product(*(range(len(each) + 1) for each in places))
        if (points := _score(kept, scorer))
    ]
    return sorted(legal, key=lambda option: (-option.points, -option.dice_left))


def _score(kept: Counts, scorer: Scorer) -> int:
    """Return the points for the best way to count these dice, or 0 if there is no legal way."""
    return max([_in_groups(kept, scorer), *(points for points, _ in _combinations(kept, scorer))])


def _combinations(kept: Counts, scorer: Scorer) -> Iterator[tuple[int, str]]:
    """Yield the points and the name of each combination or straight that takes all these dice."""
    dice = sum(kept)
    if dice < DICE - 1:
        return
    shape = tuple(sorted(filter(None, kept), reverse=True))
    if name := _BY_SHAPE.get(shape):
        yield getattr(scorer.scoring, name), name
    for name, straight in STRAIGHTS.items():
        if points := getattr(scorer.scoring, name):
            rest = tuple(n - (face in straight) for face, n in zip(FACES, kept, strict=True))
            # A sixth die may come with a straight only if it scores as a single.
            if min(rest) >= 0 and ((single := _in_groups(rest, scorer)) or dice < DICE):
                yield points + single, name


def _in_groups(kept: Counts, scorer: Scorer) -> int:
    total = 0
    for face, count in zip(FACES, kept, strict=True):
        if count >= TRIO:
            points, extra = scorer.scoring.alike.of(face), count - TRIO
            if extra and points[extra] == points[extra - 1] and not scorer.spare_dice:
                return 0
            total += points[extra]
        elif count:
            if face not in SINGLE:
                return 0
            total += count * SINGLE[face]
    return total
