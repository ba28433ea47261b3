"""Finds the places where an answer names its sources."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_PASSAGE = (
    r"(?:passages?|sources?|documents?|docs?|contexts?|chunks?|snippets?|excerpts?|refs?|references?"
    r"|источник\w{0,3}|документ\w{0,3}|фрагмент\w{0,3}|отрыв\w{2,4}|źródł\w{1,3}|źródle|dokumen\w{0,4}"
    r"|fragmen\w{1,4}|sumber|kutipan)"
)
_POSITIONS = r"\d{1,3}(?:(?: ?[,;&–-] ?|,? (?:and|or|и|i|dan) )\d{1,3}){0,20}"
_SOURCE = "(?:sources?|источники?|źródł[oa]|sumber)"
_NAME = r"[^\s(),;\[]{1,200}+(?: [^\s(),;\[]{1,200}+){0,3}"
# `Passage 2` is always a citation, but `the report documents 45 cases` is none.
_SPOKEN = rf"\bpassages?|(?<=\(){_PASSAGE}|(?:(?<=\bto )|(?<=\bin )|(?<=\bsee ))(?:source|document)"
_MARK = re.compile(
    r"(?<!!)\[(?P<label>[^\[\]\n]{0,200})\]\((?P<link>[^()\s]{1,500})\)"
    r"|\[(?P<bracketed>[^\[\]\n]{1,200})\]|【(?P<wide>[^【】\n]{1,200})】"
    rf"|(?:\(|^){_SOURCE}: ?(?P<named>{_NAME}(?:[,;] {_NAME}){{0,20}})(?:\)|\r?$)"
    rf"|(?:{_SPOKEN}) (?:id |[#№] ?)?(?P<spoken>{_POSITIONS})(?![\w%]|[.,]\d)",
    re.IGNORECASE | re.MULTILINE,
)
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_POSITIONAL = re.compile(rf"\^?(?:{_PASSAGE}:?[ _#-]{{0,2}})?({_POSITIONS})(?:(?::\d+)?†.*)?", re.IGNORECASE)
_LABEL = re.compile(rf"{_PASSAGE}: ?", re.IGNORECASE)
_IDENTIFIER = re.compile(r".*\w\.[a-z]{2,5}(?:[#?:/].*)?|[^\W\d]\S*(?:[\d_]|/\w{3})\S*", re.IGNORECASE)


class Citation(NamedTuple):
    mark: str
    """As the answer has it."""
    target: int | str
    """A passage's position, or a source's name."""
    certain: bool = True
    """False for `[Returns]`, which is a citation only if a source has that name."""


def find_citations(text: str) -> Iterator[Citation]:
    for match in _MARK.finditer(_CODE.sub(" ", text)):
        yield from _read_mark(match)


def blank_citations(text: str) -> str:
    """The text without its marks, so that their digits are not taken for numbers. A link keeps its words."""

    def blank(match: re.Match[str]) -> str:
        if match["link"] and not _POSITIONAL.fullmatch(match["label"]):
            return match["label"]
        return " " if any(citation.certain for citation in _read_mark(match)) else match[0]

    return _MARK.sub(blank, text)


def _read_mark(match: re.Match[str]) -> Iterator[Citation]:
    mark = match[0]
    if match["link"] and not match["label"].isdecimal():
        yield Citation(mark, match["link"])
        return
    content = (match["label"] or match[match.lastgroup or 0]).strip(" .*")
    labelled = bool(match["named"] or _LABEL.match(content))
    for part in [content] if _POSITIONAL.fullmatch(content) else re.split("[,;]", content):
        name = _LABEL.sub("", part).strip()
        if positions := _POSITIONAL.fullmatch(name):
            yield from (Citation(mark, int(number)) for number in re.findall(r"\d+", positions[1]))
        elif name:
            yield Citation(mark, name, labelled or bool(_IDENTIFIER.fullmatch(name)))
            labelled = False  # what follows a comma may be a page
