"""Writes users' and models' text into GitHub's Markdown so that it stays text.

Harmless prose is left as it is. Anything that GitHub could act on goes, whole, into a code span:
backslashes would stop formatting, but not mentions, issue references or bare links.
"""

import re
from collections.abc import Iterable, Sequence

from ragcheck.report.plain import clip, inert

_ACTIVE = re.compile(
    r"""
      [\\`*<|~@\#]                              # formatting, HTML, cells, mentions, references
    | (?<![^\W_])_ | _(?![^\W_])                # emphasis, which cannot start inside a word
    | \][(:] | \[[\^!]                          # links, images, footnotes, alerts
    | :// | www\. | gh-\d                       # what GitHub links by itself
    | \b(?=\d*[a-f])[0-9a-f]{7,40}\b            # commits
    | &\w+; | :[a-z0-9_+-]*[a-z+-][a-z0-9_+-]*: | :\d{3,4}:    # entities, emoji
    | \$(?!\d)                                  # the end of a formula
    | ^(?:[-+>=] | \d+[.)](?:\s|$) | \[[ x]\])  # the start of a block
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CODE_SPAN = re.compile(r"(?<!`)`[^`]+`(?!`)")


def code(value: str, limit: int = 80) -> str:
    line = _line(value, limit)
    ticks = "`" * (_longest_ticks(line) + 1)
    pad = " " if "`" in line or not line else ""
    return f"{ticks}{pad}{line}{pad}{ticks}"


def text(value: str, limit: int = 400) -> str:
    line = _line(value, limit)
    return code(value, limit) if _ACTIVE.search(line) else line


def message(value: str, limit: int = 500) -> str:
    """One of ragcheck's own sentences, whose backticks mark commands and names."""
    line = _line(value, limit)
    return code(value, limit) if _ACTIVE.search(_CODE_SPAN.sub("'", line)) else line


def block(value: str, language: str = "text", limit: int = 3000) -> str:
    body = inert(value if len(value) <= limit else value[:limit] + "…").strip("\n")
    fence = "`" * max(3, _longest_ticks(body) + 1)
    return f"{fence}{language}\n{body}\n{fence}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> str:
    """`align` has an `l` or an `r` for each column."""
    rule = [":--" if side == "l" else "--:" for side in align]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in (header, rule, *rows)
    )


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>" if body else ""


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def _line(value: str, limit: int) -> str:
    return inert(clip(value, limit)).strip()


def _longest_ticks(value: str) -> int:
    return max(map(len, re.findall("`+", value)), default=0)
