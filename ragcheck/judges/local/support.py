"""How well some passages support a claim: the step behind faithfulness, recall and correctness."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ragcheck.judges.local.checkpoints import ENGLISH, MAX_TOKENS, MULTILINGUAL, Checkpoint
from ragcheck.judges.local.evidence import Found, Index, Reader
from ragcheck.judges.local.heads import Features, probability
from ragcheck.judges.local.language import is_english
from ragcheck.judges.local.models import Models
from ragcheck.records.score import Evidence, Label, Span
from ragcheck.text.citations import blank_citations

SUPPORTED = 0.5
FAULTS: tuple[Label, ...] = ("no_source", "contradicted")
"""The classifier's outputs after the first, which is support."""
TERSE_TOKENS = 9
QUESTION_CHARACTERS = 240
HYPOTHESIS_TOKENS = 250

_YES_OR_NO = re.compile(r"[^\W\d]{1,5}[,，、]")
_MARKUP = re.compile(r"\*\*|__|`")


class Pair(NamedTuple):
    """What an entailment model reads."""

    hypothesis: str
    found: Found
    english: bool


class Verdict(NamedTuple):
    support: float
    label: Label
    nearest: Evidence | None


UNSUPPORTED = Verdict(0.0, "no_source", None)


def pairs(
    reader: Reader, index: Index, question: str, text: str, claims: Sequence[Span]
) -> Iterator[list[Pair]]:
    """For each claim of `text`, a pair for each of its parts. Only an overlong claim has several."""
    tokenize = reader.embedder.vocabulary.tokens
    english = is_english(" ".join(claim.of(text) for claim in claims))
    for number, claim in enumerate(claims):
        plain = " ".join(_MARKUP.sub("", blank_citations(claim.of(text))).split())
        parts = [piece.text for piece in reader.cut(plain, Span(0, len(plain)))] if index else []
        # "Yes, within 30 days" and "Newton" assert something only together with the question.
        if (
            parts
            and number == 0
            and question
            and (len(tokenize(plain)) <= TERSE_TOKENS or _YES_OR_NO.match(plain))
        ):
            parts[0] = f"{_asked(question)} {parts[0]}"
        found = [(part, index.find(tokenize(part)[-HYPOTHESIS_TOKENS:])) for part in parts]
        yield [Pair(part, hit, english and is_english(part) and is_english(hit.text)) for part, hit in found]


def judge_claim(models: Models, parts: Sequence[Pair]) -> Verdict:
    """A claim is as good as its worst part."""
    return min(
        (_judge(models, pair) for pair in parts), key=lambda verdict: verdict.support, default=UNSUPPORTED
    )


def measure(models: Models, checkpoint: Checkpoint, pair: Pair) -> tuple[Features, Label]:
    """What the head weighs, and the likeliest fault if there is one."""
    encoder = models[checkpoint]
    hypothesis = encoder.vocabulary.tokens(pair.hypothesis)[-HYPOTHESIS_TOKENS:]
    premise = encoder.vocabulary.tokens(pair.found.text)[: MAX_TOKENS - len(hypothesis) - 3]
    logits = encoder.run(premise, hypothesis).logits
    entailment = float(logits[0] - np.logaddexp.reduce(logits[1:]))
    return {"entailment": entailment, **overlap(pair.found)}, FAULTS[int(logits[1:].argmax())]


def overlap(found: Found) -> Features:
    return {
        "same_words": float(np.average(found.same_words, weights=found.weights)),
        "same_sense": float(np.average(found.same_sense, weights=found.weights)),
    }


def _judge(models: Models, pair: Pair) -> Verdict:
    checkpoint = ENGLISH if pair.english else MULTILINGUAL
    features, fault = measure(models, checkpoint, pair)
    support = probability(checkpoint.role, features)
    return Verdict(support, "ok" if support >= SUPPORTED else fault, pair.found.nearest)


def _asked(question: str) -> str:
    ending = " ".join(question.split())[-QUESTION_CHARACTERS:]
    return ending + "?" if ending[-1:].isalnum() else ending
