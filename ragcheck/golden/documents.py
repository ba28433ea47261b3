"""Finds the rows in a JSON, JSON Lines or YAML file."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ragcheck.config.spelling import squash
from ragcheck.errors import RagcheckError
from ragcheck.files import tree
from ragcheck.files.read import read_trees
from ragcheck.golden.columns import listed
from ragcheck.golden.names import GROUPS, holds_question
from ragcheck.golden.rows import NotADataset, Row, Table, refuse_too_many
from ragcheck.golden.shapes import messages
from ragcheck.records.case import Origin

_WRAPPERS = ("cases", "examples", "tests", "results", "predictions", "data")
_SHARED = ("category", "critical", "known_failure", "authored_by", "checks", "rubric")
"""Beside the list of cases, these keys hold for each case that does not set them."""
_Found = Iterator[tuple[dict[str, Any], tree.Mapping]]
"""Each row's values, with the part of the document that gives its lines."""


def read_document(path: Path, name: str, columns: Mapping[str, str]) -> list[Table]:
    rows = []
    for document in read_trees(path):
        for values, source in _rows(document, name, columns):
            rows.append(Row(values, Origin(file=name, line=source.line), source.key_lines))
            refuse_too_many(len(rows), name)
    return [Table(name, rows)]


def _rows(document: Any, name: str, columns: Mapping[str, str]) -> _Found:
    if not isinstance(document, tree.Mapping):
        yield from _listed_rows(document, name)
        return
    questions = [value for key, value in document.items() if holds_question(key, columns)]
    if any(not isinstance(value, list) or (value and messages(value)) for value in questions):
        yield document, document
    elif (wrapper := _wrapper(document, name, columns)) is not None:
        shared = {key: document[key] for key in _SHARED if key in document}
        for values, source in _listed_rows(document[wrapper] or [], name):
            yield shared | values, source
    elif questions:
        yield from _transposed(document, name)
    elif document and all(key not in GROUPS and _is_case(value, columns) for key, value in document.items()):
        for key, values in document.items():
            yield {"id": key} | values, values
    else:
        yield document, document


def _listed_rows(items: Any, name: str) -> _Found:
    if not isinstance(items, list):
        raise NotADataset(f"{name}: expected a list of cases, each with a `question`.")
    after = ""
    for number, item in enumerate(items, 1):
        if isinstance(item, tree.Mapping):
            after = f", after the case on line {item.line},"
            yield item, item
        elif item is not None:
            raise NotADataset(f"{name}: item {number}{after} is not a case. Write `question: ...`.")


def _is_case(value: Any, columns: Mapping[str, str]) -> bool:
    return isinstance(value, dict) and any(holds_question(key, columns) for key in value)


def _wrapper(document: tree.Mapping, name: str, columns: Mapping[str, str]) -> str | None:
    """The key that holds the list of cases."""
    lists = {key: value for key, value in document.items() if isinstance(value, list | None)}
    found = [key for key, value in lists.items() if value and _is_case(value[0], columns)]
    if len(found) > 1:
        raise RagcheckError(f"{name}: {listed(found)} each hold a list of cases. Join them into one.")
    return next(iter(found or [key for key in lists if squash(key) in _WRAPPERS]), None)


def _transposed(document: tree.Mapping, name: str) -> _Found:
    """A mapping of columns, as `{"question": [...], "contexts": [[...]]}`."""
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    if len({len(value) for value in lists.values()}) > 1:
        lengths = ", ".join(f"`{key}` has {len(value)}" for key, value in lists.items())
        raise RagcheckError(f"{name}:{document.line}: the columns differ in length: {lengths}.")
    for values in zip(*lists.values(), strict=True):
        yield document | dict(zip(lists, values, strict=True)), document
