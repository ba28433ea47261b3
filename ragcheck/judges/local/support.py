"""How well some passages support a claim: the step behind faithfulness, recall and correctness."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from ragcheck.judges.local.checkpoints import ENGLISH, MAX_TOKENS, MULTILINGUAL, Checkpoint
from ragcheck.judges.local.encoder import Floats, Tokens, Vocabulary
from ragcheck.judges.local.evidence import Found, Index, Reader
from ragcheck.judges.local.heads import Features, probability
from ragcheck.judges.local.language import is_english
from ragcheck.judges.local.models import Models
from ragcheck.records.score import Evidence, Label, Span
from ragcheck.text.citations import blank_citations

SUPPORTED = 0.5
LABELS: tuple[Label, ...] = ("ok", "no_source", "contradicted", "overstated")
"""The outputs of the adapted classifiers."""
TERSE_TOKENS = 9
QUESTION_CHARACTERS = 240
HYPOTHESIS_TOKENS = 250

_YES_OR_NO = re.compile(r"[^\W\d]{1,5}[,，、]")
_MARKUP = re.compile(r"\*\*|__|`|\([ ,]*\)")


class Pair(NamedTuple):
    """What an entailment model reads."""

    hypothesis: str
    found: Found
    english: bool

    def tokens(self, vocabulary: Vocabulary) -> tuple[Tokens, Tokens]:
        hypothesis = vocabulary.tokens(self.hypothesis)[-HYPOTHESIS_TOKENS:]
        return vocabulary.tokens(self.found.text)[: MAX_TOKENS - len(hypothesis) - 3], hypothesis


class Verdict(NamedTuple):
    support: float
    label: Label
    nearest: Evidence | None


def verdicts(
    models: Models, index: Index, question: str, text: str, claims: Sequence[Span]
) -> Iterator[Verdict]:
    """One for each claim of `text`. A claim is as good as its worst part."""
    english = is_english(" ".join(claim.of(text) for claim in claims))
    for number, claim in enumerate(claims):
        if copied := index.sentence_equal_to(_plain(claim.of(text))):
            yield Verdict(1.0, "ok", copied)
            continue
        parts = pairs(index, "" if number else question, claim.of(text), english=english)
        yield min(
            (_judge(models, pair) for pair in parts),
            key=lambda verdict: verdict.support,
            default=Verdict(0.0, "no_source", None),
        )


def pairs(index: Index, question: str, claim: str, *, english: bool = True) -> Iterator[Pair]:
    """A pair for each part of the claim. Only an overlong one has several."""
    reader, plain = index.reader, _plain(claim)
    parts = [piece.text for piece in reader.cut(plain, Span(0, len(plain)))] if index else []
    # "Yes, within 30 days" and "Newton" assert something only together with their question.
    if parts and question and (is_terse(reader, plain) or _YES_OR_NO.match(plain)):
        parts[0] = with_question(question, parts[0])
    for part in parts:
        found = index.find(reader.tokens(part)[-HYPOTHESIS_TOKENS:])
        yield Pair(part, found, english and is_english(part) and is_english(found.text))


def is_terse(reader: Reader, text: str) -> bool:
    return len(reader.tokens(text)) <= TERSE_TOKENS


def with_question(question: str, text: str) -> str:
    ending = " ".join(question.split())[-QUESTION_CHARACTERS:]
    return f"{ending}? {text}" if ending[-1:].isalnum() else f"{ending} {text}"


def measure(models: Models, checkpoint: Checkpoint, pair: Pair) -> tuple[Features, Label]:
    """What the head weighs, and the likeliest fault if there is one."""
    encoder = models[checkpoint]
    premise, hypothesis = pair.tokens(encoder.vocabulary)
    states, logits = encoder.run(premise, hypothesis)
    wrong = (states[-1 - len(hypothesis) : -1] * _wrong_token_direction(checkpoint)).sum(axis=1)
    features = {
        "entailment": float(logits[0] - np.logaddexp.reduce(logits[1:])),
        "worst_token": float(wrong.max()),
    }
    return features, LABELS[1 + int(logits[1:].argmax())]


@cache
def _wrong_token_direction(checkpoint: Checkpoint) -> Floats:
    return load_file(str(checkpoint.adapter))["tokens.weight"].astype(np.float32)


def _judge(models: Models, pair: Pair) -> Verdict:
    checkpoint = ENGLISH if pair.english else MULTILINGUAL
    features, fault = measure(models, checkpoint, pair)
    support = probability(checkpoint.role, features)
    return Verdict(support, "ok" if support >= SUPPORTED else fault, pair.found.nearest)


def _plain(claim: str) -> str:
    return " ".join(_MARKUP.sub("", blank_citations(claim)).split())
