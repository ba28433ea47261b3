"""Recognises, in any language that the embedder reads, a refusal that the phrase patterns missed."""

from ragcheck.judges.local.evidence import Reader
from ragcheck.judges.local.heads import Features, probability

LONGEST_REFUSAL = 400
"""Characters. A longer answer says more than that it cannot answer."""
SURE = 0.75
"""An answer taken for a refusal scores 0, so doubt means an answer."""


def refuses(reader: Reader, answer: str) -> bool:
    return len(answer) <= LONGEST_REFUSAL and probability("refusal", refusal_features(reader, answer)) >= SURE


def refusal_features(reader: Reader, answer: str) -> Features:
    return {"vector": reader.vector(answer)}
