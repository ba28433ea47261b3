"""Rules that hold an answer against what was retrieved. They override a model's verdict."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from ragcheck.records.output import Passage
from ragcheck.records.score import Label
from ragcheck.text.citations import Citation, find_citations
from ragcheck.text.numbers import Number, claimed_numbers, find_numbers
from ragcheck.text.numerals import Quantity
from ragcheck.text.scripts import mixed_words


class _Known(NamedTuple):
    meanings: set[Quantity]
    bare: set[Quantity]
    ascending: list[Decimal]


class Sources:
    """The question and passages of one case. Each is read only when a sentence needs it."""

    def __init__(self, question: str, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._names = [passage.source for passage in passages if passage.source]
        self._text = " | ".join([question, *(passage.text for passage in passages)])

    def fault(self, sentence: str) -> Label | None:
        if self.unknown_numbers(sentence):
            return "number"
        # Where passages have no names, a cited name can be neither confirmed nor refuted.
        cited = (c for c in find_citations(sentence) if self._names or isinstance(c.target, int))
        if any(c.certain and not self.holds(c) for c in cited) or self.unknown_words(sentence):
            return "no_source"
        return None

    def unknown_numbers(self, text: str) -> list[str]:
        return [number.text for number in claimed_numbers(text) if not self._supports(number)]

    def unknown_words(self, text: str) -> list[str]:
        """Words of mixed script, except those that the sources themselves spell so."""
        return [word for word in mixed_words(text) if word.lower() not in self._mixed_words]

    def holds(self, citation: Citation) -> bool:
        """Whether a citation points at something retrieved, or was copied from it."""
        if isinstance(citation.target, int):
            if self._passages and citation.target <= len(self._passages):
                return True
            return str(citation.target) in self._spellings or self._mentions(citation.mark)
        name = _normal(citation.target)
        # A page or an anchor may follow the name, and a folder may come before it.
        document = re.sub(r"[#?].*|(?::|,? (?:pp?|pages?|section)\b).*", "", name)
        if {name, document, document.rpartition("/")[2] if "://" not in name else name} & self._spellings:
            return True
        is_address = bool(re.search(r"\w[./]\w", citation.target))
        return citation.certain and self._mentions(citation.target if is_address else citation.mark)

    def _mentions(self, text: str) -> bool:
        return text.lower() in self._lowered

    def _supports(self, number: Number) -> bool:
        known = self._numbers
        if number.meanings & known.meanings or number.meanings & known.bare:
            return True
        if number.bare & known.meanings or (number.parts and number.parts <= known.meanings):
            return True
        nearest = ((bisect_right(known.ascending, low), high) for low, high in number.ranges)
        return any(at < len(known.ascending) and known.ascending[at] < high for at, high in nearest)

    @cached_property
    def _numbers(self) -> _Known:
        meanings: set[Quantity] = set()
        bare: set[Quantity] = set()
        for number in find_numbers(" | ".join([self._text, *self._names])):
            meanings |= number.meanings | number.parts
            bare |= number.bare
        return _Known(meanings, bare, sorted(value for dimension, value in meanings if not dimension))

    @cached_property
    def _spellings(self) -> set[str]:
        """Each source's name: whole, without its anchor, without its folder, and without its extension."""
        spellings = set()
        for name in map(_normal, self._names):
            document = re.split("[#?]", name)[0]
            file = document.rpartition("/")[2]
            spellings |= {
                name,
                document,
                file,
                re.sub(r"\.\w{2,5}$", "", file),
                re.sub(r"^doc\w*? ?(?=\d)", "", file),
            }
        return spellings - {""}

    @cached_property
    def _lowered(self) -> str:
        return self._text.lower()

    @cached_property
    def _mixed_words(self) -> set[str]:
        return set(mixed_words(self._lowered))


def _normal(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name.lower().replace("\\", "/")).strip(" /`\"'")
