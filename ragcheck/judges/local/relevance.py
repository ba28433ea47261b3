"""Whether an answer addresses the question, and whether a passage helps to answer it."""

import numpy as np

from ragcheck.judges.local.embedder import sentence_vector
from ragcheck.judges.local.encoder import Encoder
from ragcheck.judges.local.evidence import Index, Reader
from ragcheck.judges.local.heads import Features

QUESTION_TOKENS = 96
REFERENCE_TOKENS = 256


def answer_features(reader: Reader, reranker: Encoder, question: str, answer: Index) -> Features:
    tokenize = reader.embedder.vocabulary.tokens
    asked = tokenize(question)[-QUESTION_TOKENS:]
    found = answer.find(asked, by_sense=False)
    vectors = [sentence_vector(reader.embedder, text) for text in (question, found.text)]
    return {
        "rank": float(reranker.run(asked, tokenize(found.text)).logits[0]),
        "cosine": float((vectors[0] * vectors[1]).sum()),
    }


def passage_features(
    reader: Reader, reranker: Encoder, question: str, reference: str, passage: Index
) -> Features:
    tokenize = reader.embedder.vocabulary.tokens
    asked = tokenize(question)[-QUESTION_TOKENS:]
    found = passage.find(asked + tokenize(reference)[:REFERENCE_TOKENS], by_sense=False)
    return {
        "rank": float(reranker.run(asked, tokenize(found.text)).logits[0]),
        "reference_words": float(
            np.average(found.same_words[len(asked) :], weights=found.weights[len(asked) :])
        ),
    }
