"""How figures are written, in messages and in every report."""

import math
from collections.abc import Sequence

from ragcheck.records.metrics import TOLERANCE


def misses(value: float | None, threshold: float | None) -> bool:
    return value is not None and threshold is not None and value < threshold - TOLERANCE


def figure(value: float | None, threshold: float | None = None) -> str:
    """Three decimals. A figure that misses its threshold is never rounded up to it."""
    if value is None:
        return "–"
    if misses(value, threshold) and not misses(round(value, 3), threshold):
        value = math.floor(value * 1000) / 1000
    return f"{value:.3f}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(names: Sequence[str], shown: int = 5) -> str:
    rest = len(names) - shown
    return ", ".join(names[:shown]) + (f" and {rest:,} more" if rest > 0 else "")
