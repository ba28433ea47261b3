"""Labelled examples for the heads that judge relevancy, passages and refusals."""

import random
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from benchmarks.local_cases import LANGUAGES, Row, passages_of, rows_of
from training.written import Line, lines_of

SHORTEST_OFF_TOPIC = 8
"""Characters. A bare "Yes." from another question would be no wrong example."""


class Match(NamedTuple):
    """A question, and an answer or a passage that does or does not fit it."""

    source: str
    question: str
    text: str
    fits: bool
    reference: str = ""


def answers(data: Path) -> Iterator[Match]:
    rng = random.Random(0)
    rows = list(_rows(data, rng))
    for row, other in rows:
        yield Match(row["source"], row["question"], other["answer_on_topic"], True)
        yield Match(row["source"], row["question"], other["answer_off_topic"], False)
        if row["source"] == "xquad":
            stranger = rng.choice(
                [each for each, _ in rows if each["language"] == row["language"] and each is not row]
            )
            yield Match("span", row["question"], row["reference"], True)
            if rng.random() < 0.4:
                yield Match("span", row["question"], stranger["reference"][:60], False)
    lines = _written()
    for line in (line for line in lines if line.question):
        yield Match(
            "written",
            line.question,
            rng.choice([line.faithful, *(edit.text for edit in line.edits)][:2]),
            True,
        )
        others = [
            other.faithful
            for other in lines
            if other.language == line.language
            and other.passage != line.passage
            and len(other.faithful) >= SHORTEST_OFF_TOPIC
        ]
        if others:
            yield Match("written", line.question, rng.choice(others), False)


def passages(data: Path) -> Iterator[Match]:
    rng = random.Random(0)
    for row, other in _rows(data, rng):
        for fits in (True, False):
            for passage in passages_of(other, relevant=fits)[:2]:
                yield Match(row["source"], row["question"], passage, fits, row["reference"])
    lines = _written()
    for line in (line for line in lines if line.question):
        others = [passage for passage in line.passages if passage != line.passage]
        for passage in (line.passage, *others[:1], rng.choice(lines).passage):
            yield Match("written", line.question, passage, passage == line.passage, line.faithful)


def refusals() -> Iterator[tuple[str, bool]]:
    for line in Path(__file__).with_name("refusals.txt").read_text(encoding="utf-8").splitlines()[1:]:
        yield line[2:], line.startswith("-")
    yield from ((line.faithful, False) for line in _written() if line.question)


def _written() -> list[Line]:
    return list(chain(lines_of("train"), lines_of("tune")))


def _rows(data: Path, rng: random.Random) -> Iterator[tuple[Row, Row]]:
    """Each row, with itself or, now and then, its translation."""
    yield from ((row, row) for row in rows_of(data, "relevance/clapnq", "train", "tune"))
    tables = [
        sorted(rows_of(data, f"relevance/xquad_{name}", "train", "tune"), key=lambda row: row["id"])
        for name in LANGUAGES
    ]
    for translations in zip(*tables, strict=True):
        for row in rng.sample(translations, 3):
            yield row, rng.choice(translations) if rng.random() < 0.15 else row
