"""Reads a model's reply. Nothing is ever mended: half a reply must not become a score."""

import json
import math
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ragcheck.llm.faults import Fault, InvalidReply
from ragcheck.secrets import redact

M = TypeVar("M", bound=BaseModel)
Check = Callable[[M], str | None]
"""Says what is wrong with a reply, if anything."""

CHARS_PER_TOKEN = 4
_LONGEST_KEY = 20
"""Keys are all of a reply that a message shows: the rest may repeat passages, which reports can hide."""
_OBJECT_START = re.compile(r'\{\s*"')
_THINKING = re.compile(
    r"\s*<(think|thinking|thought)>.*?(</\1>|\Z)"
    # A chat template may open the thinking itself, so that only the closing tag is in the reply.
    r'|.*?</think>(?=\n|\{")',
    re.DOTALL,
)


def count_tokens(text: str) -> int:
    """A rough count, for estimates and for servers that report none."""
    return len(text) // CHARS_PER_TOKEN


def prompt_was_cut(prompt: str, tokens_read: int) -> bool:
    """Ollama drops what does not fit its context. Its only sign is a count that is too low for the prompt."""
    # Some gateways report a small constant, which says nothing.
    if tokens_read <= 1000:
        return False
    at_a_context_size = abs(tokens_read - 2 ** round(math.log2(tokens_read))) <= 8
    if at_a_context_size and count_tokens(prompt) > 1.2 * tokens_read:
        return True
    return len(prompt.split()) > 1.2 * tokens_read


def read_reply(text: str, schema: type[M], check: Check[M] | None = None) -> M:
    """The one object in `text` that fits `schema`, whatever thinking, prose or fence surrounds it."""
    problem = None
    replies: list[M] = []
    thinking = _THINKING.match(text)
    for candidate in _objects(redact(text[thinking.end() if thinking else 0 :])):
        try:
            # As JSON, because only then does pydantic refuse half a surrogate pair.
            replies.append(schema.model_validate_json(json.dumps(candidate)))
        except ValidationError as error:
            first = error.errors()[0]
            problem = f"{'.'.join(str(key)[:_LONGEST_KEY] for key in first['loc'])}: {first['msg']}"
    if not replies and not problem:
        raise Fault(f"the judge's reply is {'not JSON' if text.strip() else 'empty'}")
    if replies:
        agreed = all(reply == replies[0] for reply in replies)
        problem = (check(replies[0]) if check else None) if agreed else "it holds several different answers"
    if problem:
        raise InvalidReply(f"the judge's reply is invalid: {problem}")
    return replies[0]


def _objects(text: str) -> Iterator[object]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_doubles, strict=False)
    position = 0
    while start := _OBJECT_START.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            # What follows may lie inside the broken object, and a part must not pass for the whole.
            return
        yield value


def _without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise InvalidReply(f"the judge's reply is invalid: it gives {name[:_LONGEST_KEY]!r} twice")
        fields[name] = value
    return fields
