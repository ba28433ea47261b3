"""Makes users' and models' text safe to print in a terminal or a CI log."""

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# GitHub's runner obeys `::name` at the start of a line, which wrapping can make of any place,
# and `##[name]` anywhere.
_WORKFLOW_COMMAND = re.compile(r"(?<![^\s:]):(?=:)|##(?=\[)")


def inert(text: str) -> str:
    return _WORKFLOW_COMMAND.sub(r"\g<0> ", _CONTROL.sub("", text))


def clip(text: str, limit: int) -> str:
    """One line of at most `limit` characters."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"
