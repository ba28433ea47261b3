"""Recognises a refusal that the phrase patterns missed."""

from ragcheck.judges.local.embedder import sentence_vector
from ragcheck.judges.local.evidence import Reader


def refuses(reader: Reader, answer: str) -> bool:
    pieces = reader.pieces(answer)
    known = sentence_vector(reader.embedder, "Sorry, I do not have information to answer this question.")
    return bool(pieces) and float((sentence_vector(reader.embedder, pieces[0].text) * known).sum()) > 0.75
