"""Cuts Markdown or plain text into blocks that no sentence crosses."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from ragcheck.records.score import Span

Kind = Literal["prose", "item", "heading", "header", "row", "code"]

LIST_MARKER = (
    r"(?:[-*+–][ \t]+(?:\[[ xX]\][ \t]+)?|[•◦▪●・][ \t]*|\(?(?:\d{1,3}|[a-z])\)[ \t]+|\d{1,3}(?:\.[ \t]+|、))"
)

_LINE = re.compile(r"[^\n\r]*(?:\r\n?|\n|\Z)")
_OPENING = re.compile(
    rf"[\s>\ufeff]*?(?:(?P<heading>#{{1,6}}[ \t]+)(?:{LIST_MARKER})?|(?P<item>{LIST_MARKER}))"
)
_INDENT = re.compile(r"[\s\ufeff]*(?:>+(?![\d=])\s*)*")
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_RULE = re.compile(r"[-=*_|:+\s]*")
_EMPHASISED = re.compile(r"(\*\*|__)[^*_.!?。]{1,80}\1:?")
_LABELLED = re.compile(r"[^\s:,.]+(?: [^\s:,.]+){0,2}:\s")
_FULL_STOP = re.compile(r"[.!?…。！？:][\"'”’»)*_]*(?: ?\[[^\]]*\])*$")
_NARROWEST_WRAP = 50


class Block(NamedTuple):
    kind: Kind
    span: Span


def find_blocks(text: str) -> Iterator[Block]:
    """List markers, heading marks, fences and rules belong to no block."""
    paragraph: list[Block] = []
    for line in _lines(text):
        if paragraph and line and line.kind == "prose" and paragraph[0].kind in ("prose", "item"):
            paragraph.append(line)
            continue
        yield from _unwrap(text, paragraph)
        paragraph = [line] if line else []
    yield from _unwrap(text, paragraph)


def _lines(text: str) -> Iterator[Block | None]:
    """Each line's content, or None for a line without any. A fenced block counts as one line."""
    lines = [match.span() for match in _LINE.finditer(text)]
    fence, code_start, in_table = "", 0, False
    for (start, end), following in pairwise([*lines, (len(text), len(text))]):
        line = text[start:end].rstrip()
        if fence:
            if line.lstrip().startswith(fence):
                fence = ""
                yield Block("code", Span(code_start, start))
        elif opened := _FENCE.match(line):
            fence, code_start = opened[1], end
        elif _RULE.fullmatch(line):
            in_table = "|" in line or (in_table and bool(line))
            yield None
        else:
            in_table = in_table and "|" in line
            kind, skip = _classify(line, text[slice(*following)].strip(), in_table)
            yield Block(kind, Span(start + skip, start + len(line))) if skip < len(line) else None
    if fence:
        yield Block("code", Span(code_start, len(text)))


def _classify(line: str, following: str, in_table: bool) -> tuple[Kind, int]:
    """The kind of a line, and the length of its markup."""
    if opening := _OPENING.match(line):
        return "heading" if opening["heading"] else "item", opening.end()
    skip = _INDENT.match(line).end()  # type: ignore[union-attr]
    rule = following if _RULE.fullmatch(following) and not in_table else ""
    if "|" in rule and "-" in rule and "|" in line:
        return "header", skip
    if "===" in rule or _EMPHASISED.fullmatch(line, skip):
        return "heading", skip
    return "row" if in_table or line.startswith("|", skip) else "prose", skip


def _unwrap(text: str, lines: list[Block]) -> Iterator[Block]:
    """Joins the lines of a paragraph that were only broken to fit a width."""
    if not lines:
        return
    punctuated = bool(_FULL_STOP.search(lines[-1].span.of(text)[-80:]))
    kind, start = lines[0].kind, lines[0].span.start
    for above, below in pairwise(lines):
        if not _runs_on(above.span.of(text), below.span.of(text), punctuated):
            yield Block(kind, Span(start, above.span.end))
            kind, start = "prose", below.span.start
    yield Block(kind, Span(start, lines[-1].span.end))


def _runs_on(above: str, below: str, punctuated: bool) -> bool:
    if above.endswith(":") or _LABELLED.match(below):
        return False
    if above.endswith((",", "，", "、")) or below[0].islower() or below[0] == "[":
        return True
    return punctuated and (not below[0].isalpha() or len(above) >= _NARROWEST_WRAP)
