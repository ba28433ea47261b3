"""Reads chat messages, streams and tool calls: OpenAI's, Anthropic's, and those of the frameworks."""

from __future__ import annotations

import json
from typing import Any

from .faults import Fault
from .passages import read_passages
from .values import as_text, get, plain

Reply = dict[str, Any]

_ROLE_OF_TYPE = {
    "human": "user",
    "ai": "assistant",
    "AIMessageChunk": "assistant",
    "function_call": "assistant",
    "tool": "tool",
    "function_call_output": "tool",
}
_TEXT_BLOCKS = (None, "text", "output_text")


def read_chat(value: Any) -> Reply | None:
    """An assistant's message, a completion or a conversation. None for anything else."""
    if isinstance(value, list):
        return _read_turn(value) if "assistant" in map(_role, value) else None
    if _role(value) == "assistant":
        return _read_message(value)
    choices = get(value, "choices")
    if choices == [] and str(get(value, "object")).startswith("chat.completion"):
        return {}
    if (
        isinstance(choices, list)
        and choices
        and get(choices[0], "message", "delta", "finish_reason") is not None
    ):
        return _read_message(get(choices[0], "message", "delta") or choices[0])
    return None


def read_tool_calls(calls: Any) -> list[dict[str, Any]]:
    """Arguments that came as text stay text until `parse_arguments`: a stream sends them in pieces."""
    read = []
    for call in _listed(calls):
        call = get(call, "function") or call
        name = call if isinstance(call, str) else get(call, "name", "tool_name", "tool")
        arguments = get(call, "arguments", "args", "input", "input_parameters", "parameters", "tool_input")
        read.append({"name": as_text(name), "arguments": plain(arguments)})
    return read


def parse_arguments(arguments: Any) -> Any:
    try:
        return plain(json.loads(arguments)) if isinstance(arguments, str) else arguments
    except ValueError:
        return arguments


def join_stream(pieces: list[Reply]) -> Reply:
    if pieces and not any(pieces):
        raise Fault("no chunk of the pipeline's stream is text or has an `answer`")
    texts: list[str] = []
    calls: list[dict[str, Any]] = []
    reply: Reply = {}
    for piece in pieces:
        texts.append(piece.get("answer", ""))
        for call in piece.get("tool_calls", ()):
            if call["name"] or not calls:
                calls.append(call)
            else:
                calls[-1]["arguments"] = as_text(calls[-1]["arguments"]) + as_text(call["arguments"])
        # Some streams repeat the passages with every token.
        if "contexts" in piece and piece["contexts"] != reply.setdefault("contexts", []):
            reply["contexts"] += piece["contexts"]
        if "refused" in piece:
            reply["refused"] = piece["refused"]
    return reply | {"answer": "".join(texts), "tool_calls": calls}


def _role(value: Any) -> Any:
    """A classifier's `role` or `type` field does not make a message."""
    if get(value, "content", "text", "tool_calls", "function_call", "refusal", "call_id") is None:
        return None
    return plain(get(value, "role")) or _ROLE_OF_TYPE.get(str(get(value, "type")))


def _read_message(message: Any) -> Reply:
    blocks = _listed(get(message, "content", "text"))
    calls = (
        get(message, "tool_call_chunks")
        or [
            call
            for name in ("tool_calls", "invalid_tool_calls", "function_call")
            for call in _listed(get(message, name))
        ]
        or [part for part in (message, *blocks) if get(part, "type") in ("function_call", "tool_use")]
    )
    reply = {"answer": "".join(map(_text_of, blocks)), "tool_calls": read_tool_calls(calls)}
    refusal = "".join(as_text(get(part, "refusal")) for part in (message, *blocks))
    return reply | {"answer": refusal, "refused": True} if refusal else reply


def _read_turn(messages: list[Any]) -> Reply:
    """All since the user last spoke. What the tools returned is what was retrieved."""
    roles = [_role(message) for message in messages]
    start = max((index + 1 for index, role in enumerate(roles) if role == "user"), default=0)
    last: Reply = {"answer": ""}
    calls, passages = [], []
    for index in range(start, len(messages)):
        if roles[index] == "assistant":
            last = _read_message(messages[index])
            calls += last["tool_calls"]
        elif roles[index] == "tool":
            passages += read_passages(_tool_result(messages[index]))
    return last | {"tool_calls": calls, "contexts": passages}


def _tool_result(message: Any) -> Any:
    documents = get(message, "artifact")
    if isinstance(documents, list) and all(get(document, "page_content") for document in documents):
        return documents
    if results := get(message, "tool_call_results"):
        return [as_text(get(result, "result")) for result in _listed(results)]
    return as_text(get(message, "output")) or _read_message(message)["answer"]


def _text_of(block: Any) -> str:
    if isinstance(block, str):
        return block
    return as_text(get(block, "text")) if get(block, "type") in _TEXT_BLOCKS else ""


def _listed(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, (list, tuple)) else [value]
