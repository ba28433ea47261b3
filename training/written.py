"""Reads the model-written scenarios in `written/`.

    == LANGUAGE TITLE       starts a scenario
    | TEXT                  a passage; the lines below it rest on it
    + TEXT                  a faithful sentence
    ? QUESTION => A => B    a question and faithful answers to it

Within a sentence or an answer, `{right|c:wrong|o:wrong}` gives variants, each with one error: `c` is
contradicted, `o` overstated, and `i` invented. A line such as `{|i:TEXT}` has no faithful form.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.local_cases import part_of
from ragcheck.records.score import Label
from training.edits import Edit

LABELS: dict[str, Label] = {"c": "contradicted", "o": "overstated", "i": "no_source"}

_VARIANTS = re.compile(r"\{([^{}|]*)\|([^{}]*)\}")


class Line(NamedTuple):
    language: str
    passages: list[str]
    """All of the scenario's."""
    passage: str
    question: str
    faithful: str
    edits: list[Edit]


def lines_of(part: str) -> Iterator[Line]:
    """No scenario is measured, so the adapters get all but a sixth, which tunes the heads."""
    for path in sorted(Path(__file__).with_name("written").glob("*.txt")):
        for scenario in path.read_text(encoding="utf-8").split("== ")[1:]:
            title, *lines = scenario.strip().splitlines()
            tunes = part_of(title) == "tune" and part_of(title[::-1]) != "test"
            if tunes == (part == "tune"):
                yield from _read(title.split()[0], lines)


def _read(language: str, lines: list[str]) -> Iterator[Line]:
    passages = [line[2:] for line in lines if line.startswith("| ")]
    passage = ""
    for line in lines:
        if line.startswith("| "):
            passage = line[2:]
            continue
        question, *texts = line[2:].split(" => ") if line.startswith("? ") else ("", line[2:])
        for text in texts:
            yield Line(language, passages, passage, question, _faithful(text), list(_edits(text)))


def _faithful(text: str) -> str:
    return _VARIANTS.sub(r"\1", text)


def _edits(text: str) -> Iterator[Edit]:
    for match in _VARIANTS.finditer(text):
        for variant in match[2].split("|"):
            wrong = variant[2:]
            edited = _faithful(text[: match.start()]) + wrong + _faithful(text[match.end() :])
            yield Edit(edited, LABELS[variant[0]], (wrong.strip(" ,"),) if wrong else ())
