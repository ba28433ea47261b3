"""The sentences of the retrieved passages, which verdicts quote."""

import re
from collections.abc import Sequence
from functools import cached_property

from ragcheck.records.output import Passage
from ragcheck.records.score import Evidence, Label, Sentence, Span, flags
from ragcheck.text.sentences import split_sentences

# In Thai, Chinese and Japanese, which have no spaces, each character stands for a word.
_WORD = re.compile(r"[^\W\u0e00-\u0e7f\u2e80-\u9fff]+|\w")
_LEAST_SHARED = 0.2
"""Below this share, a sentence has only an "of" or a "the" in common, and is not worth quoting."""


class Quotes:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages

    def text(self, evidence: Evidence) -> str:
        return self._passages[evidence.passage].text[evidence.start : evidence.end]

    def _nearest(self, statement: str, among: Sequence[Evidence] = ()) -> Evidence | None:
        """The sentence that shares the most letters' worth of words with `statement`."""
        if len(among) == 1:
            return among[0]
        words = _words(statement)
        candidates = {place: _words(self.text(place)) for place in among} or self._sentences
        shared = {place: sum(map(len, words & found)) for place, found in candidates.items()}
        best = max(shared, key=shared.__getitem__, default=None)
        return best if best and (among or shared[best] > _LEAST_SHARED * sum(map(len, words))) else None

    def sentence(
        self, text: str, label: Label, cited: Sequence[Evidence] = (), at: Span | None = None
    ) -> Sentence:
        """A verdict that quotes the closest of the sentences `cited`, or else the nearest of all."""
        evidence = None if label == "style" else self._nearest(text, cited)
        return Sentence(
            text=text,
            start=at.start if at else None,
            end=at.end if at else None,
            label=label,
            support=0 if flags(label) else 1,
            quote=self.text(evidence) if evidence else None,
            evidence=evidence,
        )

    @cached_property
    def _sentences(self) -> dict[Evidence, set[str]]:
        return {
            Evidence(index, *span): _words(span.of(passage.text))
            for index, passage in enumerate(self._passages)
            for span in split_sentences(passage.text)
        }


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
