"""Tells a real change from noise. Nothing here is random: the same scores give the same verdict."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

from ragcheck.records.metrics import TOLERANCE

_NORMAL = NormalDist()
_EXACT_UP_TO = 200
_STEPS = 4000


def weighted_differences(pairs: Sequence[tuple[float, float]]) -> list[float]:
    """Now minus before, for scores from 0 to 1, leaving out the cases that did not move.

    A case near the top of the scale varies least, so its move says most. The weight is the same
    with the two sides swapped, which keeps the sign-flip test valid.
    """
    return [
        (now - before) / (1.25 - (now + before) / 2) for before, now in pairs if abs(now - before) > TOLERANCE
    ]


def chance_of_fall(differences: Sequence[float]) -> float:
    """The one-sided sign-flip test: the share of all sign patterns whose sum is this low or lower."""
    if not differences:
        return 1.0
    if len(differences) > _EXACT_UP_TO:
        return _NORMAL.cdf(math.fsum(differences) / math.hypot(*differences))

    import numpy as np

    step = math.fsum(map(abs, differences)) / _STEPS
    sizes = sorted(max(1, round(abs(difference) / step)) for difference in differences)
    risen = sum(max(1, round(difference / step)) for difference in differences if difference > 0)
    chances = np.zeros(risen + 1)  # by the total size of the differences that get a plus sign
    chances[0] = 1.0
    for size in sizes:
        chances[size:] += chances[:-size]
    return float(chances.sum()) / 2.0 ** len(sizes)


def variance(values: Sequence[float]) -> float:
    if len(values) < 2:
        return 0.0
    mean = fmean(values)
    return math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1)


def standard_error(values: Sequence[float]) -> float:
    return math.sqrt(variance(values) / len(values))


def margin(values: Sequence[float]) -> float:
    """Half the width of the 95% interval of the mean, with Student's t from its series."""
    freedom = len(values) - 1
    if freedom == 0:
        return math.inf
    return (1.96 + 2.37 / freedom + 2.82 / freedom**2 + 5.55 / freedom**4) * standard_error(values)


def detectable_fall(error: float, alpha: float) -> float:
    """The true fall that a test at `alpha` finds four times in five, given its standard error."""
    return (_NORMAL.inv_cdf(1 - alpha) + _NORMAL.inv_cdf(0.8)) * error
