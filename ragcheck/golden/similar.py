"""Finds questions that are nearly the same."""

from collections.abc import Callable, Sequence

from rapidfuzz import fuzz

from ragcheck.golden.ids import plain_question
from ragcheck.records.case import Case

_ALIKE = 90
_COMPARISONS = 200_000
_FEWEST_NEIGHBOURS = 5
_COMPARED_CHARS = 500


def _words_sorted(text: str) -> str:
    return " ".join(sorted(text.split()))


_SPELLINGS: tuple[Callable[[str], str], ...] = (str, lambda text: text[::-1], _words_sorted)


def near_duplicates(cases: Sequence[Case]) -> list[tuple[Case, Case]]:
    """Each case that is like an earlier one, after the first such case.

    Questions are sorted by their start, by their end and by their words, and each is compared with its
    neighbours only. Up to about 450 cases, that is every pair.
    """
    questions = [plain_question(case)[-_COMPARED_CHARS:] for case in cases]
    reach = max(_FEWEST_NEIGHBOURS, _COMPARISONS // max(len(cases), 1))
    earlier: dict[int, int] = {}
    for spell in _SPELLINGS:
        ordered = sorted((spell(question), place) for place, question in enumerate(questions))
        for position, (text, place) in enumerate(ordered):
            for other_text, other in ordered[position + 1 : position + 1 + reach]:
                if fuzz.ratio(text, other_text, score_cutoff=_ALIKE):
                    first, second = sorted((place, other))
                    earlier[second] = min(first, earlier.get(second, first))
    return [(cases[first], cases[second]) for second, first in sorted(earlier.items())]
