"""The words that make up an amount: numerals, scales and units."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from ragcheck.text.languages import forms, languages

Quantity = tuple[str, Decimal]
"""A dimension and a value. A plain number has the dimension ""."""

_DAY = 86_400
UNITS: dict[str, dict[str, int | str]] = {
    "percent": {"": "0.01"},
    "second": {"seconds": 1},
    "minute": {"seconds": 60},
    "hour": {"seconds": 3600},
    "day": {"seconds": _DAY},
    "week": {"seconds": 7 * _DAY, "weeks": 1},
    "month": {"seconds": 30 * _DAY, "months": 1},
    "year": {"seconds": 365 * _DAY, "months": 12, "weeks": 52},
    "noon": {"clock": 12 * 60},
    "midnight": {"clock": 0},
    "gram": {"grams": 1},
    "metre": {"metres": 1},
    "litre": {"litres": 1},
}
"""What one of each unit equals. Months and years have no exact length, so they have several."""

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"(?:[^\W\d_{_IDEOGRAPHS}¼-¾⅐-⅞]|[\u0900-\u0963])"


class Vocabulary(NamedTuple):
    numerals: dict[str, Decimal]
    scales: dict[str, Decimal]
    units: dict[str, tuple[Quantity, ...]]
    checked: dict[str, frozenset[str]]
    """The numerals that can be flagged, each with the units of its own language."""
    openers: frozenset[str]
    """Every numeral, scale and unit."""
    word: str
    """A regular expression for one word. Chinese and Japanese have no spaces to go by."""


@cache
def vocabulary() -> Vocabulary:
    numerals: dict[str, Decimal] = {}
    scales: dict[str, Decimal] = {}
    units: dict[str, tuple[Quantity, ...]] = {"%": _measures("percent")}
    checked: dict[str, frozenset[str]] = {}
    for language in languages():
        own = {
            table: {word: key for key, listing in language.get(table, {}).items() for word in forms(listing)}
            for table in ("numbers", "implied", "scales", "units")
        }
        numerals |= {word: Decimal(key) for word, key in (own["numbers"] | own["implied"]).items()}
        scales |= {word: Decimal(key) for word, key in own["scales"].items()}
        units |= {word: _measures(key) for word, key in own["units"].items()}
        if language.get("checked"):
            checked |= dict.fromkeys(own["numbers"], frozenset(own["units"]))
    unspaced = sorted((word for word in units if re.match(f"[{_IDEOGRAPHS}]", word)), key=len, reverse=True)
    return Vocabulary(
        numerals,
        scales,
        units,
        checked,
        frozenset([*numerals, *scales, *units]),
        "|".join([f"{_LETTER}+", *unspaced, f"[{_IDEOGRAPHS}%]"]),
    )


def _measures(key: str) -> tuple[Quantity, ...]:
    count, _, unit = key.rpartition(" ")
    return tuple((dimension, Decimal(count or 1) * Decimal(size)) for dimension, size in UNITS[unit].items())
