"""95% confidence intervals, for a mean and for a share of wins."""

from math import sqrt

Z_95 = 1.959964
# By degrees of freedom, for those where the series in `_student` is too rough.
_STUDENT = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}


def margin(count: int, total: float, squares: float) -> float | None:
    """Return the margin of error of a mean, or None if there are fewer than two values.

    `total` is the sum of the values, and `squares` is the sum of their squares.
    """
    if count < 2:
        return None
    variance = max(0.0, squares - total**2 / count) / (count - 1)
    return _student(count - 1) * sqrt(variance / count)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's interval for the share of wins. It suits few games and lopsided results."""
    middle = wins + Z_95**2 / 2
    half_width = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    return max(0.0, (middle - half_width) / scale), min(1.0, (middle + half_width) / scale)


def _student(degrees: int) -> float:
    """Return the 97.5th percentile of Student's t, with these degrees of freedom."""
    z = Z_95
    first, second = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return _STUDENT.get(degrees, z + first / degrees + second / degrees**2 + third / degrees**3)
