"""How far a mean or a share of wins may be from the truth."""

from math import sqrt

Z_95 = 1.959964
_STUDENT = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}


def margin(count: int, total: float, squares: float) -> float | None:
    """Half the 95% interval of the mean, from the sums of the values and of their squares."""
    if count < 2:
        return None
    variance = max(0.0, squares - total**2 / count) / (count - 1)
    return _student(count - 1) * sqrt(variance / count)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds up for few games and lopsided results."""
    middle = wins + Z_95**2 / 2
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: past the table, by its series in 1 / freedom."""
    z = Z_95
    first, second = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return _STUDENT.get(freedom, z + first / freedom + second / freedom**2 + third / freedom**3)
