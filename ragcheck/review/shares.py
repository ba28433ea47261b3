"""The statistics of yes-or-no labels."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Self

from ragcheck.records.base import Record

_Z = 1.96


class Share(Record):
    count: int
    of: int
    rate: float | None = None
    low: float | None = None
    high: float | None = None
    """With `low`, the 95% Wilson interval, which holds for small counts too."""

    @classmethod
    def among(cls, outcomes: Iterable[bool]) -> Self:
        seen = list(outcomes)
        hits, total = sum(seen), len(seen)
        if not total:
            return cls(count=0, of=0)
        centre = (hits + _Z**2 / 2) / (total + _Z**2)
        reach = _Z * math.sqrt(hits * (total - hits) / total + _Z**2 / 4) / (total + _Z**2)
        low, high = max(centre - reach, 0), min(centre + reach, 1)
        return cls(count=hits, of=total, rate=hits / total, low=low, high=high)

    def __str__(self) -> str:
        if not self.of:
            return "–"
        return f"{self.count}/{self.of} {self.rate:.0%} [{self.low:.0%}, {self.high:.0%}]"


def cohens_kappa(pairs: Sequence[tuple[bool, bool]]) -> float | None:
    """Agreement beyond chance. None when there are no pairs, or every label is the same."""
    if len({label for pair in pairs for label in pair}) < 2:
        return None
    first, second = (fmean(labels) for labels in zip(*pairs, strict=True))
    by_chance = first * second + (1 - first) * (1 - second)
    return (fmean(a == b for a, b in pairs) - by_chance) / (1 - by_chance)
