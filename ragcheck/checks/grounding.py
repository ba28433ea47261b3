"""Rules that hold an answer against what was retrieved. They override a model's verdict."""

from collections.abc import Sequence

from ragcheck.records.output import Passage
from ragcheck.records.score import Label
from ragcheck.text.scripts import mixed_words


class Sources:
    def __init__(self, question: str, passages: Sequence[Passage]) -> None:
        self._text = "\n".join([question, *(passage.text for passage in passages)])

    def fault(self, sentence: str) -> Label | None:
        return "no_source" if any(word not in self._text for word in mixed_words(sentence)) else None
