"""Finds the answer, the passages and the tool calls in whatever a pipeline returns."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from numbers import Number
from typing import Any

from .faults import Fault
from .messages import Reply, join_stream, parse_arguments, read_chat, read_tool_calls
from .passages import CONTEXT_FIELDS, find_passages, read_passages
from .values import as_text, fields_of, get, plain

Settle = Callable[[Any], Any]
"""Waits for an awaitable, and turns any stream into an iterator."""

_ANSWER = ("answer", "final_answer", "generation", "answers", "replies")
# A structured answer may have a field of such a name too, as {"category": ..., "response": ...} has.
_MAYBE_ANSWER = ("response", "result", "output", "output_text", "reply", "message", "text", "content")
_QUESTION = ("question", "query", "input", "messages")
_BOOKKEEPING = re.compile(
    r"refused|error|success|ok|object|meta(data)?|(created|done|tool)\w*|(\w+_)?"
    r"(id|history|steps|status|model|usage|time|timestamp|latency|duration|seconds|ms|tokens|count|cost)"
)


def read_reply(value: Any, settle: Settle = lambda value: value) -> Reply:
    """The fields of an `Output`, as JSON holds them."""
    value = settle(value)
    if value is None:
        raise Fault("the pipeline returned nothing")
    try:
        reply = _read(value, settle)
        if "answer" not in reply:
            acts = reply.get("tool_calls") or reply.get("refused")
            reply["answer"] = "" if acts else _structured(value, "contexts" in reply)
        for call in reply.get("tool_calls", ()):
            call["arguments"] = parse_arguments(call["arguments"])
    except RecursionError:
        raise Fault("the pipeline's reply is nested too deep, or contains itself") from None
    return reply


def _read(value: Any, settle: Settle) -> Reply:
    """Leaves out `answer` for a record that has no such field."""
    if isinstance(value, Mapping) and "answer" in value:
        return _read_record(value, settle)
    if (response := _read_response(value, settle)) is not None:
        return _read_extras(value, settle) | response
    if _is_pair(value):
        answer, contexts = (value[1], value[0]) if isinstance(value[0], list) else value[:2]
        return _read_answer(answer, settle) | {"contexts": read_passages(contexts)}
    if fields_of(value) is None and get(value, *_ANSWER) is None:
        return {"answer": as_text(value)}
    return _read_record(value, settle)


def _read_response(value: Any, settle: Settle) -> Reply | None:
    """A stream, or what a model's client or LlamaIndex gives. None for anything else."""
    if isinstance(value, Iterator):
        return join_stream([_read(chunk, settle) for chunk in value])
    if type(value).__module__.startswith("llama_index") and hasattr(value, "source_nodes"):
        answer = get(value, "response_txt") or get(value, "response") or get(value, "response_gen")
        return _read_answer(answer, settle) | {"contexts": read_passages(value.source_nodes)}
    return read_chat(value)


def _read_answer(answer: Any, settle: Settle) -> Reply:
    answer = settle(answer)
    return _read_response(answer, settle) or {"answer": as_text(answer)}


def _read_record(record: Any, settle: Settle) -> Reply:
    fields = fields_of(record) or {}
    name = _find(record, _ANSWER) or _find(record, _MAYBE_ANSWER)
    # First, because a stream may fill in the passages as it runs.
    answer = settle(get(record, name)) if name else None
    if (error := get(record, "error")) and not answer and all(map(_is_envelope, fields)):
        raise Fault(f"the pipeline reported an error: {as_text(error)}", passing=True)
    turn = read_chat(get(record, "messages")) or {}
    extras = _read_extras(record, settle)
    if name in ("answers", "replies") and isinstance(answer, list):
        answer = answer[0] if answer else None
        if documents := get(answer, "documents"):
            extras["contexts"] = read_passages(documents)
        answer = answer if get(answer, "query") is None else get(answer, "data")
    if name not in _ANSWER:
        if not turn and (inner := _inner_record(fields)):
            return _read(inner, settle) | extras
        if not (name and (extras or all(map(_is_envelope, fields)) or read_chat(answer))):
            return turn | extras
    return turn | _read_answer(answer, settle) | extras


def _read_extras(record: Any, settle: Settle) -> Reply:
    reply: Reply = {}
    if (passages := find_passages(record, settle)) is not None:
        reply["contexts"] = passages
    if (refused := plain(get(record, "refused"))) is not None:
        if refused not in (True, False):
            raise Fault(f"`refused` must be true or false: it is {refused!r}")
        reply["refused"] = bool(refused)
    if (calls := get(record, "tool_calls", "tools_called")) is not None:
        reply["tool_calls"] = read_tool_calls(calls)
    return reply


def _find(record: Any, names: tuple[str, ...]) -> str | None:
    """The first of these fields that is set, or else the first that is there."""
    filled = (name for name in names if get(record, name) is not None)
    return next(filled, None) or next((name for name in names if name in (fields_of(record) or ())), None)


def _inner_record(fields: Mapping[Any, Any]) -> dict[str, Any] | None:
    """The reply inside a wrapper such as {"data": ...}, or spread over Haystack's components."""
    parts = {name: part for name, part in fields.items() if isinstance(part, Mapping)}
    inner = {name: item for part in parts.values() for name, item in part.items()}
    wraps = all(name in parts or _is_envelope(name) for name in fields)
    return inner if wraps and _find(inner, (*_ANSWER, *CONTEXT_FIELDS, "messages")) else None


def _is_envelope(name: Any) -> bool:
    known = (*_ANSWER, *_MAYBE_ANSWER, *_QUESTION, *CONTEXT_FIELDS)
    return name in known or _BOOKKEEPING.fullmatch(str(name)) is not None


def _is_pair(value: Any) -> bool:
    if not isinstance(value, (list, tuple)) or fields_of(value) is not None or len(value) < 2:
        return False
    if isinstance(value, tuple):
        return not isinstance(value[1], Number)
    return len(value) == 2 and isinstance(value[0], str) and isinstance(value[1], list)


def _structured(record: Any, has_passages: bool) -> str:
    """A classifier's record is its answer."""
    fields = fields_of(record) or {}
    rest = {name: item for name, item in fields.items() if name not in CONTEXT_FIELDS}
    if all(name in _QUESTION for name in rest):
        found = ", ".join(map(str, fields)) or "none"
        raise Fault(f"the pipeline's reply has no `answer`: its fields are {found}")
    return as_text(rest if has_passages else record)
