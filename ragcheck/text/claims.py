"""Tells the sentences of an answer that assert something from those that refuse or only converse."""

from collections.abc import Sequence
from typing import NamedTuple

from ragcheck.records.score import Span
from ragcheck.text.languages import fold, phrases
from ragcheck.text.sentences import find_sentences


class Reading(NamedTuple):
    sentences: tuple[Span, ...]
    claims: tuple[Span, ...]
    refusals: tuple[Span, ...]
    opens_with_refusal: bool


def find_claims(answer: str) -> tuple[Span, ...]:
    return read_answer(answer).claims


def read_answer(answer: str, refusal_phrases: Sequence[str] = (), marked_refused: bool = False) -> Reading:
    sentences = list(find_sentences(answer))
    claims: list[Span] = []
    refusals: list[Span] = []
    for kind, span in sentences:
        text = fold(span.of(answer))
        if kind == "heading" or text.endswith(("?", ":")) or phrases("pleasantries").fullmatch(text[:-1]):
            continue
        marked = marked_refused and not claims and not refusals
        refuses = marked or phrases("refusals").search(text) or any(fold(p) in text for p in refusal_phrases)
        (refusals if refuses else claims).append(span)
    opens = bool(refusals) and (not claims or refusals[0] < claims[0])
    return Reading(tuple(span for _, span in sentences), tuple(claims), tuple(refusals), opens)
