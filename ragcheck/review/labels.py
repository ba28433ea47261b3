"""Labelled answers: what `review` stores and `calibrate` reads."""

import re
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator

from ragcheck.config.names import LABELS_SUFFIX
from ragcheck.config.project import Config
from ragcheck.config.validation import validated
from ragcheck.errors import RagcheckError
from ragcheck.files.read import JSON_SUFFIXES, YAML_SUFFIXES, read_trees
from ragcheck.files.tree import Mapping
from ragcheck.files.write import refuse_foreign_file, write_atomically
from ragcheck.golden.shapes import passage
from ragcheck.golden.values import items
from ragcheck.limits import MAX_TEXT_CHARS
from ragcheck.records.base import Record, digest
from ragcheck.records.output import Passage
from ragcheck.records.score import Span

_SIGNATURE = "ragcheck-labels/"


def _as_passages(value: object) -> object:
    if value is None:
        raise ValueError("should be a list of passages")
    listed = value if isinstance(value, tuple) else items(value)
    return [item if isinstance(item, Passage) else passage(item) for item in listed]


def _as_typed(value: object) -> object:
    """A blank is a label that nobody has given yet."""
    return (value.strip() or None) if isinstance(value, str) else value


def _fit_to_judge(answer: str) -> str:
    if not answer.strip():
        raise ValueError("it is blank")
    if len(answer) > MAX_TEXT_CHARS:
        raise ValueError(f"it is longer than the limit of {MAX_TEXT_CHARS:,} characters")
    return answer


Passages = Annotated[tuple[Passage, ...], BeforeValidator(_as_passages)]
"""In any of the shapes that a dataset may give them."""


class Opinion(Record):
    faithful: bool | None
    """None when the reviewer cannot tell."""
    spans: tuple[Span, ...] = ()
    """The sentences that the passages do not back."""
    note: str = ""
    tiebreak: bool = False
    """Given on a page of disagreements, so no fair sample for measuring agreement."""


class UnsupportedSpan(Record, extra="allow"):
    start: int
    end: int
    kind: str | None = None


class LabelledAnswer(Record, extra="allow"):
    format: Literal["ragcheck-labels/1"] = "ragcheck-labels/1"
    id: str | None = None
    faithful: Annotated[bool | None, BeforeValidator(_as_typed)]
    """None while the label is not settled."""
    question: str | None = None
    answer: Annotated[str, AfterValidator(_fit_to_judge)]
    unsupported_spans: tuple[UnsupportedSpan, ...] | None = None
    error: str | None = None
    """The kind of error, where the spans do not give it."""
    opinions: dict[str, Opinion] = {}
    """By reviewer."""
    contexts: Passages

    @property
    def seen(self) -> str:
        """Ties a label to exactly what its reviewer saw. Reviewers' files store it, so it must not change."""
        return digest(self.question, self.answer, [context.text for context in self.contexts])

    @property
    def kinds(self) -> set[str]:
        return {self.error} if self.error else {s.kind for s in self.unsupported_spans or () if s.kind}


def settled_path(config_path: Path, config: Config) -> Path:
    """Beside the golden data: in the folder of the first dataset pattern, above any wildcard."""
    fixed = takewhile(lambda part: not re.search(r"[*?[]", part), Path(config.dataset[0]).parts)
    first = config_path.parent.joinpath(*fixed)
    return (first if first.is_dir() else first.parent) / (config_path.stem + LABELS_SUFFIX)


def read_labels(path: Path) -> list[LabelledAnswer]:
    if path.suffix.lower() not in JSON_SUFFIXES + YAML_SUFFIXES:
        raise RagcheckError(f"{path}: labels are read from JSON Lines, JSON or YAML files, by their ending.")
    rows = [row for tree in read_trees(path) for row in (tree if isinstance(tree, list) else [tree])]
    return [_labelled(row, path, number) for number, row in enumerate(rows, 1) if row not in (None, {})]


def _labelled(row: Any, path: Path, number: int) -> LabelledAnswer:
    if not isinstance(row, Mapping):
        raise RagcheckError(f"{path}: row {number} should hold `answer`, `contexts` and `faithful`.")
    if "reviewer" in row and "labels" in row:
        raise RagcheckError(f"{path} is one reviewer's file. Settle it first: ragcheck review {path}")
    pairs = [(key.strip().lower(), value) for key, value in row.items()]
    row = Mapping(pairs, row.key_lines.values(), str(path), row.line)
    return validated(LabelledAnswer, row, lambda line: f"{path}:{line or row.line}")


def read_store(path: Path) -> dict[str, LabelledAnswer]:
    """One of ragcheck's own files, by what was seen. Empty if there is none yet."""
    refuse_foreign_file(path, _SIGNATURE)
    return {row.seen: row for row in read_labels(path)} if path.exists() else {}


def write_store(path: Path, rows: Iterable[LabelledAnswer]) -> None:
    ordered = sorted(rows, key=lambda row: (row.id or "", row.seen))
    write_atomically(path, "".join(row.model_dump_json() + "\n" for row in ordered))
