"""The parts of a case that come in many shapes: passages, tool calls and conversations."""

from typing import Any

from ragcheck.files.tree import typed
from ragcheck.golden.values import items, pick, text, trimmed, unpacked
from ragcheck.records.case import Turn
from ragcheck.records.output import Passage, ToolCall

_TEXT_KEYS = ("text", "page_content", "content", "chunk", "passage")
_SOURCE_KEYS = ("source", "source_id", "doc_id", "doc_uri", "document_id", "file_name", "path", "url", "id")
_ROLES = {"human": "user", "ai": "assistant"}
NAME_SEPARATORS = r"[|;,\n]"


def passage(value: Any) -> Passage:
    if not isinstance(value, dict):
        return Passage(text=text(value))
    if (content := pick(value, *_TEXT_KEYS)) is None:
        raise ValueError(f"holds a passage without `text` (its keys: {', '.join(value)})")
    details = pick(value, "metadata", "meta")
    source = pick(details | value if isinstance(details, dict) else value, *_SOURCE_KEYS)
    return Passage(text=text(content), source=trimmed(source) or None)


def tool_calls(value: Any) -> tuple[ToolCall, ...]:
    return tuple(map(_tool_call, items(value, NAME_SEPARATORS)))


def _tool_call(value: Any) -> ToolCall:
    if not isinstance(value, dict):
        if not (name := trimmed(value)) or name[0] in "[{":
            raise ValueError("should be a list of names, or of `name` and `arguments`, as valid JSON")
        return ToolCall(name=name)
    call = value["function"] if isinstance(value.get("function"), dict) else value
    if not (name := trimmed(pick(call, "name", "tool"))):
        raise ValueError("holds a tool call without `name`")
    arguments = pick(call, "arguments", "args", "input_parameters", "parameters", "input")
    return ToolCall(name=name, arguments=typed(unpacked(arguments)))


def messages(value: Any) -> list[dict[str, Any]] | None:
    """The messages of a conversation, if the value is one."""
    found = unpacked(value)
    if isinstance(found, dict):
        found = found.get("messages")
    is_talk = isinstance(found, list) and all(isinstance(item, dict) and "content" in item for item in found)
    return found if is_talk else None


def turn(message: dict[str, Any]) -> Turn:
    role = trimmed(pick(message, "role", "type")).lower()
    if not role:
        raise ValueError("holds a turn without `role`")
    content = message["content"]
    if isinstance(content, list):
        content = "\n".join(text(part.get("text") if isinstance(part, dict) else part) for part in content)
    return Turn(role=_ROLES.get(role, role), content=text(content))


def history(value: Any) -> list[Turn]:
    """Turns as `{role, content}`, as `{user: ..., assistant: ...}`, or as texts, the user's first."""
    if (talk := messages(value)) is not None:
        return [turn(message) for message in talk]
    turns: list[Turn] = []
    for item in items(value):
        if not isinstance(item, dict):
            item = {"assistant" if len(turns) % 2 else "user": item}
        if not item.keys() <= {"user", "assistant", "system", *_ROLES}:
            raise ValueError("should be a list of turns, each with `role` and `content`")
        turns += (turn({"role": role, "content": content}) for role, content in item.items())
    return turns
