"""Reads retrieved passages and their sources."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from numbers import Number
from typing import Any

from .faults import Fault
from .values import as_text, fields_of, get

CONTEXT_FIELDS = (
    "contexts",
    "retrieved_contexts",
    "retrieval_context",
    "source_documents",
    "sourceDocuments",
    "source_nodes",
    "context",
    "documents",
    "retrieved_documents",
    "retrieved_docs",
    "docs",
    "passages",
    "chunks",
    "sources",
)
_TEXT = ("page_content", "pageContent", "text", "content", "chunk", "passage", "snippet", "document", "body")
_SOURCE = (
    "source",
    "source_id",
    "doc_id",
    "document_id",
    "file_name",
    "filename",
    "file_path",
    "path",
    "url",
)
# Frameworks make up an id when they are given none, so any other name is the better source.
_ID = ("ref_doc_id", "id", "id_", "title")
_METADATA = ("metadata", "meta", "payload")


def find_passages(record: Any, settle: Callable[[Any], Any]) -> list[dict[str, Any]] | None:
    """None if the record has no field of passages."""
    for name in CONTEXT_FIELDS:
        if (value := get(record, name)) is None:
            continue
        value = settle(value)
        try:
            passages = read_passages(value)
        except Fault:
            # Under a looser name it may be something else, such as links or a count.
            if name == "contexts":
                raise
            continue
        sources = get(record, "sources", "retrieved_context_ids")
        if sources is not value and isinstance(sources, list) and len(sources) == len(passages):
            for index, source in enumerate(sources):
                if passages[index]["source"] is None and fields_of(source) is None:
                    passages[index]["source"] = as_text(source) or None
        return passages
    fields = fields_of(record) or {}
    return [] if any(fields.get(name, ...) is None for name in CONTEXT_FIELDS) else None


def read_passages(value: Any) -> list[dict[str, Any]]:
    if value is None:
        return []
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, (str, bytes)):
        return [{"text": as_text(value), "source": None}]
    if isinstance(value, (list, tuple, set, Iterator)) and fields_of(value) is None:
        return [passage for item in value for passage in read_passages(_without_score(item))]
    if isinstance(value, Mapping) and get(value, *_TEXT, *_SOURCE, *_ID) is None and _all_text(value):
        return [{"text": text, "source": as_text(source)} for source, text in value.items()]
    return [_read_document(get(value, "node") or value)]


def _without_score(item: Any) -> Any:
    if isinstance(item, (list, tuple)) and len(item) == 2 and fields_of(item) is None:
        return [part for part in item if not isinstance(part, Number)]
    return item


def _all_text(mapping: Mapping[Any, Any]) -> bool:
    return all(isinstance(item, str) for item in mapping.values())


def _read_document(document: Any) -> dict[str, Any]:
    metadata = get(document, *_METADATA)
    texts = (get(holder, name) for holder in (document, metadata) for name in _TEXT)
    text = next((text for text in texts if isinstance(text, str)), None)
    fields = fields_of(document) or {}
    if text is None and not any(name in fields and fields[name] is None for name in _TEXT):
        found = (
            f"its fields are {', '.join(map(str, fields))}"
            if fields
            else f"it is a {type(document).__name__}"
        )
        raise Fault(f"a passage has no `text`, `content` or `page_content`: {found}")
    sources = (
        get(document, *_SOURCE),
        get(metadata, *_SOURCE, "id"),
        get(document, *_ID),
        get(metadata, "title"),
    )
    return {"text": text or "", "source": next(filter(None, map(as_text, sources)), None)}
