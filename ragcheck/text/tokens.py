"""Walks over the figures and words of a text, and adds up the amounts that they spell."""

import re
import unicodedata
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from ragcheck.text.digits import CLOCK, DATE, DIGITS, FRACTION, fraction_readings, readings
from ragcheck.text.languages import fold, words
from ragcheck.text.numerals import vocabulary

_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_SEPARATORS = str.maketrans("٫٬％．：⁄–−", ".,%.:/--")
_LONGEST_AMOUNT = 24


class Token(NamedTuple):
    text: str = ""
    figure: str | None = None
    """`date`, `clock`, `fraction` or `digits`. None for a word or a sign."""
    start: int = 0
    end: int = 0


class Amount(NamedTuple):
    first: list[Decimal]
    """The readings of its first token: 1.5 in `1.5 million`."""
    values: list[Decimal]
    end: int
    """The index of the token after it."""


class Tokens:
    def __init__(self, text: str) -> None:
        plain = fold(text).translate(_SEPARATORS)
        self.text = _FOREIGN_DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0])), plain)
        self.matches = list(_token().finditer(self.text))
        self._known = vocabulary()

    def __getitem__(self, at: int) -> Token:
        """An empty token beyond either end."""
        if not 0 <= at < len(self.matches):
            return Token()
        match = self.matches[at]
        return Token(match[0], match.lastgroup, *match.span())

    def after(self, at: int, length: int = 1) -> str:
        """The characters that directly follow a token."""
        return self.text[self[at].end : self[at].end + length]

    def before(self, at: int, length: int) -> str:
        return self.text[max(0, self[at].start - length) : self[at].start]

    def amount(self, at: int) -> Amount | None:
        """Reads `two hundred and five thousand`, `dua puluh lima`, `二十五` or `1.5 million`."""
        text, figure, _, _ = self[at]
        if figure in ("digits", "fraction"):
            first = readings(text) if figure == "digits" else fraction_readings(text)
        elif text in self._known.numerals:
            first = [self._known.numerals[text]]
        elif text in self._known.scales and not _is_suffix(text):
            first = [self._known.scales[text]]
        else:
            return None
        totals = [self._add_up(value, at) for value in first]
        return Amount(first, [total for total, _ in totals], max((end for _, end in totals), default=at + 1))

    def _add_up(self, first: Decimal, start: int) -> tuple[Decimal, int]:
        terms, end = [first], start + 1
        while end < start + _LONGEST_AMOUNT:
            at = end
            while at < end + 2 and self[at].text in words("joiners"):
                at += 1
            word, joined = self[at].text, at > end
            scale = self._known.scales.get(word)
            if joined and first < 1 and (scale or word in self._known.units):  # `half an hour`
                end, joined = at, False
            if scale and not joined and (self[at].start == self[at - 1].end or not _is_suffix(word)):
                smaller = [term for term in terms if term < scale] or terms
                terms = [term for term in terms if term not in smaller] + [sum(smaller) * scale]
            elif word in words("teens"):
                terms[-1] += 10
            elif self._adds_to(terms[-1], word, joined, in_figures=bool(self[start].figure)):
                terms.append(self._known.numerals[word])
            else:
                break
            end = at + 1
        return sum(terms, Decimal(0)), end

    def _adds_to(self, last: Decimal, word: str, joined: bool, in_figures: bool) -> bool:
        value = self._known.numerals.get(word)
        if not value or word in self._known.units:  # `a thirty-second clip`
            return False
        if value < 1:
            return joined  # `2 and a half`
        if in_figures or (joined and last < 100):  # `between twenty and five`
            return False
        return last > value and last < 10**20 and last % 10 ** (value.adjusted() + 1) == 0


@cache
def _token() -> re.Pattern[str]:
    figures = f"(?P<date>{DATE})|(?P<clock>{CLOCK})|(?P<fraction>{FRACTION})|(?P<digits>{DIGITS})"
    return re.compile(rf"(?=[\d.¼-¾⅐-⅞])(?:{figures})|[ap]\.m\b|{vocabulary().word}|[^\s\w-]")


def _is_suffix(scale: str) -> bool:
    """`5m` may have a scale; `5 m` has a unit."""
    return len(scale) == 1 and scale.isascii()
