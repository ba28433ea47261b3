"""Labelled claims from every source, each with the evidence that the engine would pick for it."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from benchmarks.local_cases import LANGUAGES, Row, passages_of, rows_of
from ragcheck.judges.local.evidence import Index, Reader
from ragcheck.judges.local.support import Pair, pairs
from ragcheck.records.score import Label
from ragcheck.text.claims import find_claims
from training.edits import Edit, edits
from training.written import lines_of


class Claim(NamedTuple):
    source: str
    passages: Sequence[str]
    text: str
    label: Label = "ok"
    changed: tuple[str, ...] = ()
    question: str = ""
    """Given when the claim opens an answer."""


class Example(NamedTuple):
    claim: Claim
    pair: Pair


def examples(reader: Reader, data: Path, part: str) -> Iterator[Example]:
    rng = random.Random(part)
    summaries = rows_of(data, "faithfulness/ragtruth_summary", "train", "tune") if part == "train" else []
    labelled = list(_labelled(rows_of(data, "faithfulness/ragtruth_qa_train", part) + summaries, rng))
    retrieved = list(chain(_clapnq(data, part), _xquad(data, part, rng)))
    clean = [claim for claim in labelled + retrieved if claim.label == "ok" and claim.source != "xquad"]
    for claim in chain(labelled, retrieved, _edited(clean, rng), _written(part)):
        parts = list(pairs(Index(reader, claim.passages), claim.question, claim.text))
        if len(parts) == 1:
            yield Example(claim, parts[0])


def _labelled(rows: Sequence[Row], rng: random.Random) -> Iterator[Claim]:
    for row in rows:
        answer = row["answer"]
        for number, (start, end) in enumerate(find_claims(answer)):
            spans = [span for span in row["unsupported_spans"] if span["start"] < end and span["end"] > start]
            claim = Claim(
                row["source"], row["contexts"], answer[start:end], question="" if number else row["question"]
            )
            if spans:
                changed = tuple(answer[max(start, span["start"]) : min(end, span["end"])] for span in spans)
                label: Label = "contradicted" if "conflict" in spans[0]["kind"] else "no_source"
                yield claim._replace(label=label, changed=changed)
            elif row["question"] or rng.random() < 0.3:  # faithful summary sentences are plentiful
                yield claim


def _clapnq(data: Path, part: str) -> Iterator[Claim]:
    for row in rows_of(data, "relevance/clapnq", part):
        first, *_ = texts = [span.of(row["reference"]) for span in find_claims(row["reference"])]
        yield from (Claim("clapnq", passages_of(row, relevant=True), text) for text in texts[:2])
        yield Claim("clapnq", passages_of(row, relevant=False)[:2], first, "no_source")


def _xquad(data: Path, part: str, rng: random.Random) -> Iterator[Claim]:
    """Bare spans as answers, and sentences against the same passage in another language."""
    tables = [
        {row["id"][-24:]: row for row in rows_of(data, f"relevance/xquad_{name}", part)} for name in LANGUAGES
    ]
    for key, english in tables[0].items():
        for table in (tables[0], *rng.sample(tables[1:], 2)):
            row = table[key]
            gold, question = passages_of(row, relevant=True), row["question"]
            yield Claim("xquad", gold, row["reference"], question=question)
            yield Claim(
                "xquad",
                passages_of(row, relevant=False)[:2],
                row["reference"],
                "no_source",
                question=question,
            )
            spans = [
                other["reference"] for other in table.values() if passages_of(other, relevant=True) == gold
            ]
            if wrong := [
                span for span in spans if span not in row["answer_on_topic"] and row["reference"] not in span
            ]:
                yield Claim("xquad", gold, rng.choice(wrong), "contradicted", question=question)
            if row is not english:
                sentence = english["answer_on_topic"]
                yield Claim("xquad", passages_of(english, relevant=True), row["answer_on_topic"])
                yield Claim("xquad", gold, sentence)
                found = edits(
                    sentence, passages_of(english, relevant=True)[0], [english["answer_off_topic"]], rng
                )
                yield from (Claim("xquad", gold, *edit) for edit in rng.sample(found, min(2, len(found))))


def _edited(clean: Sequence[Claim], rng: random.Random) -> Iterator[Claim]:
    """The rarer kinds of edit are always taken, and the common ones now and then."""
    sentences = [claim.text for claim in clean]
    for claim in clean:
        for edit in edits(claim.text, " ".join(claim.passages), sentences, rng):
            if len(claim.text) > 30 and rng.random() < _share(edit):
                yield Claim("edited", claim.passages, *edit)


def _share(edit: Edit) -> float:
    return 0.6 if len(edit.changed) == 2 else 0.3 if edit.label == "overstated" else 0.07


def _written(part: str) -> Iterator[Claim]:
    for line in lines_of(part):
        if line.faithful:
            yield Claim("written", line.passages, line.faithful, question=line.question)
        yield from (Claim("written", line.passages, *edit, line.question) for edit in line.edits)
