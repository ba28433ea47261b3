"""Turns promptfoo's assertions into columns. Those with no counterpart here stay as metadata."""

import re
from typing import Any

from ragcheck.golden.rows import is_blank

_GIVE_REFERENCE = ("factuality", "context-recall", "similar", "equals")
_CHECKS = {
    "contains": "contains",
    "icontains": "contains",
    "not-contains": "not_contains",
    "not-icontains": "not_contains",
    "regex": "regex",
}
_PREFIXED = re.compile(
    r"((?:not-)?(?:i?contains|equals|regex|similar|factuality|javascript|python|fn|grade|levenshtein|latency|cost"
    r"|webhook|classifier|file|[a-z]+(?:-[a-z]+)+))(?:\([0-9.]+\))?(?::|$)(.*)",
    re.DOTALL,
)


def with_assertions_read(values: dict[str, Any]) -> dict[str, Any]:
    listed = values.get("assert")
    cells = [value for key, value in values.items() if key.startswith("__expected") and not is_blank(value)]
    if not cells and not isinstance(listed, list):
        return values
    assertions = [_from_cell(str(cell)) for cell in cells] + [
        (str(item.get("type")), item.get("value")) for item in listed or () if isinstance(item, dict)
    ]
    # A value that promptfoo would fill in from a file or a variable is no text to compare with.
    literal = [
        (kind, str(value))
        for kind, value in assertions
        if isinstance(value, str) and not value.startswith("file://") and "{{" not in value
    ]
    found: dict[str, Any] = {}
    for kind, value in literal:
        if kind in _CHECKS:
            found.setdefault(f"checks.{_CHECKS[kind]}", []).append(value)
        elif kind == "equals":
            found["expected"] = value
    if references := [value for wanted in _GIVE_REFERENCE for kind, value in literal if kind == wanted]:
        found["assert.reference"] = references[0]
    return found | values


def _from_cell(cell: str) -> tuple[str, Any]:
    match = _PREFIXED.fullmatch(cell)
    if match and (match[2] or cell.startswith(("is-", "contains-"))):
        return match[1], match[2].strip()
    return "equals", cell
