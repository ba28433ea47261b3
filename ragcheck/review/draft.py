"""A text in which chosen sentences are replaced or deleted, and nothing else moves."""

import re
from collections.abc import Iterable

from ragcheck.records.score import Span
from ragcheck.text.blocks import LIST_MARKER

_LEAD_IN = re.compile(rf"[ \t>]*(?:{LIST_MARKER})?")
_SPACES = re.compile(r"[ \t]*")
_LINE_END = re.compile(r"(?P<line>\r?\n|\Z)(?P<blank>[\r\n]*)")


class Draft:
    def __init__(self, text: str, sentences: Iterable[Span]) -> None:
        self.text = text
        self.places = {span: span for span in sorted(sentences)}
        """Where each chosen sentence first stood, then where it stands now. Deleted ones are left out."""

    def sentence(self, origin: Span) -> str:
        return self.places[origin].of(self.text)

    def touching(self, spans: Iterable[Span]) -> list[Span]:
        """The chosen sentences that overlap any of `spans`."""
        spans = list(spans)
        return [
            origin
            for origin, place in self.places.items()
            if any(span.start < place.end and place.start < span.end for span in spans)
        ]

    def replace(self, origin: Span, sentence: str) -> None:
        """An empty `sentence` deletes."""
        start, end = self.places[origin] if sentence else _with_margin(self.text, self.places[origin])
        self.text = self.text[:start] + sentence + self.text[end:]
        shift = len(sentence) - (end - start)
        for other, place in self.places.items():
            if other > origin:
                self.places[other] = Span(place.start + shift, place.end + shift)
        if sentence:
            self.places[origin] = Span(start, start + len(sentence))
        else:
            del self.places[origin]


def _with_margin(text: str, span: Span) -> Span:
    """A deleted sentence takes along the spaces on one side, or its whole line if only a bullet is left."""
    end = _SPACES.match(text, span.end).end()  # type: ignore[union-attr]
    line_end = _LINE_END.match(text, end)
    if not line_end:
        return Span(span.start, end)
    line_start = text.rfind("\n", 0, span.start) + 1
    if not _LEAD_IN.fullmatch(text, line_start, span.start):
        return Span(len(text[: span.start].rstrip(" \t")), span.end)
    if line_end[0]:
        whole_paragraph = not line_start or text.endswith(("\n\n", "\n\r\n"), 0, line_start)
        return Span(line_start, line_end.end("blank" if whole_paragraph else "line"))
    return Span(len(text[:line_start].rstrip("\r\n")), end)
