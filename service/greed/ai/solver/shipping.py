"""A full solution in the form that ships, and against what has shipped."""

from greed.ai.solver.compression import compress, errors
from greed.ai.solver.games import FullSolution
from greed.ai.solver.turns import Numbers
from greed.ai.tables import Recipe, Solution, shipped
from greed.ai.tables.four_seats import FOUR_SEATS, FourSeats, four_seats

_RACE_RANK, _RACE_TOLERANCE = 24, 8e-4
_ENDING_RANK, _ENDING_TOLERANCE = 16, 5e-4


def table_of(solved: FullSolution) -> Solution | FourSeats:
    chances, ending = solved.race.chances, solved.ending
    if chances.shape[-1] < FOUR_SEATS.seats:
        return Solution.of(chances, ending)
    return FourSeats(
        compress(chances, _RACE_RANK, _RACE_TOLERANCE),
        compress(ending, _ENDING_RANK, _ENDING_TOLERANCE),
    )


def difference_from_shipped(recipe: Recipe, chances: Numbers, ending: Numbers) -> float:
    """The largest, over every position of the race and the ending."""
    if recipe == FOUR_SEATS:
        pairs = zip(four_seats(), (chances, ending), strict=True)
        slabs = (slab for old, fresh in pairs for slab in errors(old.chances, fresh))
        return max(float(slab.max()) for slab in slabs)
    table = shipped(recipe)
    positions = (slice(len(chances)),) * recipe.seats
    leads = (slice(min(len(ending), len(table.ending))),) * (recipe.seats - 1)
    return max(
        float(abs(chances - table.chances(positions)).max()),
        float(abs(ending[leads][..., 1:] - table.ending[leads]).max()),
    )
