"""Tells the sentences of an answer that assert something from those that refuse or only converse."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ragcheck.records.score import Span
from ragcheck.text.blocks import Kind
from ragcheck.text.citations import blank_citations
from ragcheck.text.clauses import Speech, read_sentence
from ragcheck.text.languages import WORD_END, WORD_START, finds, fold, opens
from ragcheck.text.numbers import has_number
from ragcheck.text.sentences import find_sentences

_PUNCTUATION = re.compile(r"[\W_]+")


class Reading(NamedTuple):
    sentences: tuple[Span, ...]
    claims: tuple[Span, ...]
    refusals: tuple[Span, ...]
    """A sentence can be a refusal and a claim: `I don't know, but it lasts 10 years`."""
    opens_with_refusal: bool
    holds_phrase: bool = False
    """One of the configured phrases is in the answer."""


def find_claims(answer: str) -> tuple[Span, ...]:
    return read_answer(answer).claims


def read_answer(answer: str, refusal_phrases: Sequence[str] = (), marked_refused: bool = False) -> Reading:
    """`refusal_phrases` add to what is detected. `marked_refused` is the pipeline's own word."""
    blocks = list(find_sentences(answer))
    spans = tuple(block.span for block in blocks)
    texts = [span.of(answer) for span in spans]
    only_headings = all(block.kind == "heading" for block in blocks)
    speeches = [
        _read("prose" if only_headings else b.kind, text) for b, text in zip(blocks, texts, strict=True)
    ]
    holders = dict(_phrase_holders(texts, refusal_phrases))
    for at, goes_on in holders.items():
        speeches[at] = Speech(speeches[at].claims and goes_on, refuses=True, opens_with_refusal=True)
    first = next((at for at, speech in enumerate(speeches) if not speech.pleasantry), None)
    if marked_refused and first is not None and not speeches[first].refuses:
        speeches[first] = Speech(refuses=True)
    opening = next((speech for speech in speeches if speech.claims or speech.refuses), Speech())
    return Reading(
        sentences=spans,
        claims=tuple(span for span, speech in zip(spans, speeches, strict=True) if speech.claims),
        refusals=tuple(span for span, speech in zip(spans, speeches, strict=True) if speech.refuses),
        opens_with_refusal=marked_refused or opening.opens_with_refusal,
        holds_phrase=bool(holders),
    )


def _read(kind: Kind, text: str) -> Speech:
    if kind in ("code", "row"):
        return Speech(claims=True)
    if kind == "header" or not _PUNCTUATION.sub("", blank_citations(text)):
        return Speech(pleasantry=True)
    speech = read_sentence(text, is_step=kind == "item")
    if kind == "heading" and not speech.refuses and not _is_statement(text):
        return Speech(pleasantry=True)
    return speech


def _is_statement(heading: str) -> bool:
    text = fold(heading)
    return (
        text.endswith((".", "。"))
        or has_number(heading)
        or bool(finds("statements", text) and not opens("questions", text))
    )


def _phrase_holders(sentences: list[str], phrases: Sequence[str]) -> Iterator[tuple[int, bool]]:
    """The sentences that a phrase touches, and for each whether it goes on with a `but`."""
    if not phrases:
        return
    bare = [f"{_bare(sentence)} " for sentence in sentences]
    ends = list(accumulate(map(len, bare)))
    text = "".join(bare)
    for phrase in filter(None, map(_bare, phrases)):
        for match in re.finditer(f"{WORD_START}{re.escape(phrase)}{WORD_END}", text):
            for at in range(bisect_right(ends, match.start()), bisect_right(ends, match.end() - 1) + 1):
                yield at, bool(finds("contrasts", text[match.end() : min(ends[at], match.end() + 200)]))


def _bare(text: str) -> str:
    return _PUNCTUATION.sub(" ", fold(text)).strip()
