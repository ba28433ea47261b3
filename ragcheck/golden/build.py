"""Makes a case of a row."""

from collections.abc import Callable
from typing import Any

from ragcheck.config.spelling import squash, usual_category
from ragcheck.config.validation import validated
from ragcheck.errors import RagcheckError
from ragcheck.files.tree import typed
from ragcheck.golden import shapes, values
from ragcheck.golden.columns import Columns, Filled
from ragcheck.golden.names import RECORDED_FIELDS, keyed_name
from ragcheck.golden.rows import Cell, Row, is_blank
from ragcheck.records.case import Case
from ragcheck.records.output import Passage


def build_case(row: Row, columns: Columns) -> Case:
    """A case without an id gets an empty one."""
    fields, rest = columns.split(row)
    _open_conversation(fields, row)
    if "answer" not in fields:
        rest |= {found.column: found.value for name in RECORDED_FIELDS if (found := fields.pop(name, None))}
    for name, found in fields.items():
        columns.note_use(name, found.column)
    read = {name: _read(name, found, row) for name, found in fields.items() if not is_blank(found.value)}
    if not read.get("question"):
        raise RagcheckError(f"{row.origin}: this case has no question.")
    recorded = {name: read.pop(name) for name in RECORDED_FIELDS if name in read}
    if "answer" in fields:
        read["recorded"] = _output(
            recorded, "contexts" in fields or bool(columns.column_for("contexts")), row
        )
    for column, value in rest.items():
        name = keyed_name(column)
        # A pipeline may be given an empty input on purpose, though not by an empty cell.
        if not is_blank(value) or (name.startswith("inputs.") and not isinstance(value, Cell)):
            read[name] = _read(name, Filled(column, value), row)
            columns.note_use(name, column)
    tree = _nested(read, row) | {"id": read.get("id", ""), "origin": row.origin}
    return validated(Case, tree, lambda line: row.place(line=line))


def _open_conversation(fields: dict[str, Filled], row: Row) -> None:
    """A conversation's last user message is the question, and the reply to it the recorded answer."""
    if "question" not in fields or not (talk := shapes.messages(fields["question"].value)):
        return
    column = fields["question"].column
    turns = _read("history", Filled(column, talk), row)
    last = max((place for place, turn in enumerate(turns) if turn.role == "user"), default=None)
    if last is None:
        raise RagcheckError(f"{row.origin}: `{column}` holds no message from the user.")
    fields["question"] = Filled(column, turns[last].content)
    fields["history"] = Filled(column, talk[:last] or None)
    if last < len(turns) - 1 and turns[-1].role == "assistant":
        fields.setdefault("answer", Filled(column, turns[-1].content))
        if "context" in talk[-1]:
            fields.setdefault("contexts", Filled(column, talk[-1]["context"]))


def _read(name: str, found: Filled, row: Row) -> Any:
    column = squash(found.column)
    try:
        if name == "reference":
            return _reference(values.unpacked(found.value) if column.endswith("s") else found.value)
        if name == "contexts":
            # Only DeepEval joins passages with a bar. In any other column it may be part of a table.
            separator = r"\|" if column == "retrievalcontext" else None
            return list(map(shapes.passage, values.items(found.value, separator)))
        if name == "latency":
            return values.seconds(found.value, 1000 if column.endswith("ms") else 1)
        return (_READERS.get(name) or _KEY_READERS[name.partition(".")[0]])(found.value)
    except ValueError as error:
        raise RagcheckError(f"{row.place(found.column)}: `{found.column}` {error}.") from error


def _reference(value: Any) -> str | None:
    parts = value if isinstance(value, list) else [value]
    return values.trimmed("\n".join(map(values.text_or_json, parts))) or None


def _sources(value: Any) -> list[str]:
    separator = shapes.NAME_SEPARATORS if isinstance(value, Cell) else None
    return list(map(values.trimmed, values.items(value, separator)))


def _exact_data(value: Any) -> Any:
    return typed(values.data(value), exact=True)


def _expected(value: Any) -> Any:
    found = values.data(value)
    return typed(found, exact=True) if isinstance(found, dict) else values.text_or_json(value).strip()


_KEY_READERS: dict[str, Callable[[Any], Any]] = {
    "inputs": values.data,
    "checks": values.data,
    "rubric": values.data,
    "expected": _exact_data,
    "metadata": lambda value: typed(value, exact=True),
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "id": values.trimmed,
    "question": values.trimmed,
    "category": lambda value: usual_category(values.trimmed(value)),
    "critical": values.flag,
    "known_failure": values.flag,
    "history": shapes.history,
    "sources": _sources,
    "expected": _expected,
    "expected_tools": shapes.tool_calls,
    "authored_by": values.trimmed,
    "metadata": lambda value: {"metadata": typed(value, exact=True)},
    "answer": values.text_or_json,
    "context_sources": _sources,
    "refused": values.flag,
    "tool_calls": shapes.tool_calls,
}


def _output(recorded: dict[str, Any], has_contexts: bool, row: Row) -> dict[str, Any]:
    passages = recorded.get("contexts", [] if has_contexts else None)
    if sources := recorded.get("context_sources"):
        if passages and len(passages) != len(sources):
            raise RagcheckError(f"{row.origin}: {len(passages)} contexts, but {len(sources)} ids for them.")
        texts = [passage.text for passage in passages] if passages else [""] * len(sources)
        passages = [Passage(text=text, source=source) for text, source in zip(texts, sources, strict=True)]
    return {
        "answer": recorded.get("answer", ""),
        "contexts": passages,
        "refused": recorded.get("refused"),
        "tool_calls": recorded.get("tool_calls", ()),
        "seconds": recorded.get("latency"),
    }


def _nested(read: dict[str, Any], row: Row) -> dict[str, Any]:
    """Puts `expected.priority` and its like into their fields."""
    tree = {name: value for name, value in read.items() if "." not in name}
    for name, value in read.items():
        field, dot, key = name.partition(".")
        if dot:
            if not isinstance(whole := tree.get(field, {}), dict):
                raise RagcheckError(f"{row.origin}: give either `{field}` or `{name}`, not both.")
            tree[field] = {**whole, key: value}
    return tree
