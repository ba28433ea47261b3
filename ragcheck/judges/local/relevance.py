"""Whether an answer addresses the question, and whether a passage helps to answer it."""

import math
import re

from ragcheck.judges.local.encoder import Encoder
from ragcheck.judges.local.evidence import Index, covered
from ragcheck.judges.local.heads import Features

QUESTION_TOKENS = 96
"""Counted from the end, where a conversation has its question."""
REFERENCE_TOKENS = 128

_WORD = re.compile(r"(?:(?<!\w)-(?=\d))?(?:[^\W_]|(?<=\d)[.,](?=\d))+")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u2e80-\u9fff]")


def answer_features(reranker: Encoder, question: str, answer: Index) -> Features:
    reader = answer.reader
    asked = reader.tokens(question)[-QUESTION_TOKENS:]
    found = answer.find(asked, by_sense=False)
    said = reader.tokens(found.text)
    features = {
        "rank": float(reranker.run(asked, said).logits[0]),
        "cosine": float((reader.vector(question) * reader.vector(answer.text)).sum()),
        "question_words": float(covered(found.same_words, found.weights)),
    }
    return _allowing_for_terseness(features, len(said))


def passage_features(reranker: Encoder, question: str, reference: str, passage: Index) -> Features:
    reader = passage.reader
    asked = reader.tokens(question)[-QUESTION_TOKENS:]
    expected = reader.tokens(reference)[:REFERENCE_TOKENS]
    found = passage.find(asked + expected, by_sense=False)
    features = {
        "rank": float(reranker.run(asked, reader.tokens(found.text)).logits[0]),
        "reference_words": float(covered(found.same_words[len(asked) :], found.weights[len(asked) :])),
        "quoted": float(quotes(passage.text, reference)),
    }
    return _allowing_for_terseness(features, len(expected))


def quotes(passage: str, reference: str) -> bool:
    """Whether the passage holds the reference word for word, as in a set whose references are spans."""
    text, span = (" ".join(_WORD.findall(part.casefold())) for part in (passage, reference))
    # A long span may start inside a word, but none starts or ends inside a number.
    edge = r"[\d.,-]" if len(span) > 12 or _UNSPACED.search(span) else r"\S"
    return bool(span) and span in text and bool(re.search(f"(?<!{edge}){re.escape(span)}(?!{edge})", text))


def _allowing_for_terseness(features: dict[str, float], tokens: int) -> Features:
    """A terse text repeats nothing of its question or passage, so each measure weighs differently for it."""
    terse = math.exp(-tokens / 8)
    return features | {"terse": terse} | {f"terse_{name}": terse * value for name, value in features.items()}
