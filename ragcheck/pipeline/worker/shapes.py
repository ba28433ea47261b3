"""Finds the answer, the passages and the tool calls in whatever a pipeline returns."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from numbers import Number
from typing import Any

from .faults import Fault
from .messages import (
    is_conversation,
    parse_arguments,
    read_conversation,
    read_message,
    read_tool_calls,
    role_of,
)
from .passages import read_passages
from .values import as_text, fields_of, get, plain

Reply = dict[str, Any]
Settle = Callable[[Any], Any]
"""Waits for an awaitable, and turns any stream into an iterator."""

_ANSWER = ("answer", "final_answer", "generation", "answers", "replies")
# A structured answer may have a field of such a name too, as {"category": ..., "response": ...} has.
_MAYBE_ANSWER = ("response", "result", "output", "output_text", "reply", "message", "text", "content")
_CONTEXTS = (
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
_TOOL_CALLS = ("tool_calls", "tools_called")
_ENVELOPE = re.compile(
    r"question|query|input|refused|error|success|ok|object|(\w+_)?(id|history|messages|steps|status|model|usage)"
    r"|meta(data)?|(\w+_)?(time|timestamp|latency|duration|seconds|ms|tokens|count|cost)|(created|done|tool)\w*"
)


def read_reply(value: Any, settle: Settle = lambda value: value) -> Reply:
    """The fields of an `Output`, as JSON holds them."""
    value = settle(value)
    if value is None:
        raise Fault("the pipeline returned nothing")
    try:
        reply = _read(value, settle)
        if "answer" not in reply:
            reply["answer"] = "" if reply.get("tool_calls") or reply.get("refused") else _structured(value)
        for call in reply.get("tool_calls", ()):
            call["arguments"] = parse_arguments(call["arguments"])
    except RecursionError:
        raise Fault("the pipeline's reply is nested too deep, or contains itself") from None
    return reply


def _read(value: Any, settle: Settle) -> Reply:
    """Leaves out `answer` for a record that has no such field."""
    if isinstance(value, Iterator):
        return _join(_read(chunk, settle) for chunk in value)
    if (choices := get(value, "choices")) is not None and _are_completions(value, choices):
        return read_message(get(choices[0], "message", "delta") or choices[0]) if choices else {}
    if role_of(value):
        return read_message(value) | _read_extras(value, settle)
    if is_conversation(value):
        return read_conversation(value)
    if _is_pair(value):
        answer, contexts = (value[1], value[0]) if isinstance(value[0], list) else value[:2]
        return _read_answer(answer, settle) | {"contexts": read_passages(contexts)}
    if _is_llama_index(value):
        answer = get(value, "response_txt") or get(value, "response") or get(value, "response_gen")
        return _read_answer(answer, settle) | {"contexts": read_passages(value.source_nodes)}
    if fields_of(value) is None and get(value, *_ANSWER) is None:
        return {"answer": as_text(value)}
    return _read_record(value, settle)


def _read_record(record: Any, settle: Settle) -> Reply:
    fields = fields_of(record) or {}
    name = _find(record, _ANSWER) or _find(record, _MAYBE_ANSWER)
    answer = get(record, name) if name else None
    if (error := get(record, "error")) and not answer and _is_envelope(fields):
        raise Fault(f"the pipeline reported an error: {as_text(error)}", passing=True)
    turn = get(record, "messages")
    reply = read_conversation(turn) if is_conversation(turn) else {}
    extras = _read_extras(record, settle)
    if name in ("answers", "replies") and isinstance(answer, list):
        best = answer[0] if answer else None
        if documents := get(best, "documents"):
            extras["contexts"] = read_passages(documents)
        return (
            reply | _read_answer(best if get(best, "query") is None else get(best, "data"), settle) | extras
        )
    if name in _ANSWER:
        return reply | _read_answer(answer, settle) | extras
    if not reply and (inner := _inner_record(fields)):
        return _read(inner, settle) | extras
    if name and (extras or _is_envelope(fields) or role_of(answer) or is_conversation(answer)):
        return reply | _read_answer(answer, settle) | extras
    return reply | extras


def _read_answer(answer: Any, settle: Settle) -> Reply:
    answer = settle(answer)
    if isinstance(answer, Iterator) or role_of(answer) or is_conversation(answer) or _is_llama_index(answer):
        return _read(answer, settle)
    return (
        _read(answer, settle)
        if _are_completions(answer, get(answer, "choices"))
        else {"answer": as_text(answer)}
    )


def _read_extras(record: Any, settle: Settle) -> Reply:
    reply: Reply = {}
    if name := _find(record, _CONTEXTS):
        reply["contexts"] = passages = read_passages(settle(get(record, name)))
        sources = get(record, "sources", "retrieved_context_ids") if name != "sources" else None
        if isinstance(sources, (list, tuple)) and len(sources) == len(passages):
            for index, source in enumerate(sources):
                if fields_of(source) is None and passages[index]["source"] is None:
                    passages[index]["source"] = as_text(source) or None
    if (refused := plain(get(record, "refused"))) is not None:
        if refused not in (True, False):
            raise Fault(f"`refused` must be true or false, not {refused!r}")
        reply["refused"] = bool(refused)
    if not role_of(record) and (calls := get(record, *_TOOL_CALLS)) is not None:
        reply["tool_calls"] = read_tool_calls(calls)
    return reply


def _find(record: Any, names: tuple[str, ...]) -> str | None:
    """The first of these fields that is set, or else the first that is there."""
    fields = fields_of(record) or {}
    filled = (name for name in names if get(record, name) is not None)
    return next(filled, None) or next((name for name in names if name in fields), None)


def _inner_record(fields: Mapping[Any, Any]) -> dict[str, Any] | None:
    """The reply inside a wrapper such as {"data": ...}, or spread over Haystack's components."""
    parts = {
        name: part for name, part in fields.items() if isinstance(part, Mapping) and name not in _CONTEXTS
    }
    inner = {name: item for part in parts.values() for name, item in part.items()}
    wraps = all(name in parts or _ENVELOPE.fullmatch(str(name)) for name in fields)
    return (
        inner
        if wraps and (_find(inner, _ANSWER + _CONTEXTS) or is_conversation(inner.get("messages")))
        else None
    )


def _is_envelope(fields: Iterable[Any]) -> bool:
    return all(
        name in _ANSWER + _MAYBE_ANSWER + _CONTEXTS or _ENVELOPE.fullmatch(str(name)) for name in fields
    )


def _is_pair(value: Any) -> bool:
    if not isinstance(value, (list, tuple)) or fields_of(value) is not None or len(value) < 2:
        return False
    if isinstance(value, tuple):
        return not isinstance(value[1], Number)
    return len(value) == 2 and isinstance(value[0], str) and isinstance(value[1], list)


def _is_llama_index(value: Any) -> bool:
    return (
        not isinstance(value, Mapping)
        and type(value).__name__.endswith("Response")
        and hasattr(value, "source_nodes")
    )


def _are_completions(value: Any, choices: Any) -> bool:
    if not isinstance(choices, list):
        return False
    if not choices:
        return str(get(value, "object")).startswith("chat.completion")
    return get(choices[0], "message", "delta", "finish_reason") is not None


def _structured(value: Any) -> str:
    """A classifier's record is its answer."""
    fields = fields_of(value) or {}
    rest = {name: item for name, item in fields.items() if name not in _CONTEXTS}
    if not rest or rest.keys() <= {"question", "query", "input"}:
        raise Fault(
            f"the pipeline's reply has no `answer`: its fields are {', '.join(map(str, fields)) or 'none'}"
        )
    return as_text(value if len(rest) == len(fields) else rest)


def _join(pieces: Iterable[Reply]) -> Reply:
    texts: list[str] = []
    calls: list[dict[str, Any]] = []
    reply: Reply = {}
    for piece in pieces:
        texts.append(piece.pop("answer", ""))
        for call in piece.pop("tool_calls", ()):
            if call["name"] or not calls:
                calls.append(call)
            else:
                calls[-1]["arguments"] = as_text(calls[-1]["arguments"]) + as_text(call["arguments"])
        if (passages := piece.pop("contexts", None)) is not None:
            reply.setdefault("contexts", []).extend(passages)
        reply.update({name: item for name, item in piece.items() if item is not None})
    return reply | {"answer": "".join(texts), "tool_calls": calls}
