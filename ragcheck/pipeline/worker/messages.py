"""Reads chat messages and tool calls: OpenAI's, Anthropic's, and those of the frameworks."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from .passages import read_passages
from .values import as_text, get, plain

_ROLES = {
    "human": "user",
    "ai": "assistant",
    "AIMessageChunk": "assistant",
    "tool": "tool",
    "system": "system",
    "function_call": "assistant",
    "function_call_output": "tool",
    "reasoning": "system",
}
_TEXT_BLOCKS = (None, "text", "output_text")


def role_of(value: Any) -> str | None:
    """None unless this is a message. A classifier's `role` or `type` field does not make one."""
    if get(value, "content", "text", "tool_calls", "function_call", "refusal", "call_id", "summary") is None:
        return None
    role = plain(get(value, "role")) or _ROLES.get(str(get(value, "type")))
    return role if role in ("user", "assistant", "tool", "system", "developer") else None


def is_conversation(value: Any) -> bool:
    return isinstance(value, (list, tuple)) and any(map(role_of, value))


def read_message(message: Any) -> dict[str, Any]:
    content = get(message, "content", "text")
    blocks = content if isinstance(content, list) else [content]
    refusal = get(message, "refusal") or next(filter(None, (get(block, "refusal") for block in blocks)), None)
    calls = [
        *(get(message, "tool_call_chunks") or get(message, "tool_calls") or ()),
        *(get(message, "invalid_tool_calls") or () if get(message, "tool_call_chunks") is None else ()),
        *filter(None, [get(message, "function_call")]),
    ] or [part for part in (message, *blocks) if get(part, "type") in ("function_call", "tool_use")]
    return {
        "answer": as_text(refusal) or "".join(map(_text_of, blocks)),
        "refused": True if refusal else None,
        "tool_calls": read_tool_calls(calls),
    }


def read_conversation(messages: Sequence[Any]) -> dict[str, Any]:
    """The turn since the user last spoke. What its tools returned is what was retrieved."""
    reply: dict[str, Any] = {}
    for message in messages:
        role = role_of(message)
        if role == "user" or not reply:
            reply = {"answer": "", "contexts": [], "tool_calls": []}
        if role == "assistant":
            said = read_message(message)
            reply.update(said, tool_calls=reply["tool_calls"] + said["tool_calls"])
        elif role == "tool":
            reply["contexts"] += read_passages(_tool_result(message))
    return reply


def read_tool_calls(calls: Any) -> list[dict[str, Any]]:
    """Arguments that came as text stay text until `parse_arguments`: a stream sends them in pieces."""
    read = []
    for call in calls if isinstance(calls, (list, tuple)) else [calls]:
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


def _text_of(block: Any) -> str:
    if isinstance(block, str):
        return block
    return as_text(get(block, "text")) if get(block, "type") in _TEXT_BLOCKS else ""


def _tool_result(message: Any) -> Any:
    documents = get(message, "artifact")
    if isinstance(documents, list) and all(get(document, "page_content") for document in documents):
        return documents
    if results := get(message, "tool_call_results"):
        return [as_text(result.result) for result in results]
    return as_text(get(message, "output")) or read_message(message)["answer"]
