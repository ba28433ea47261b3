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
_MARK = re.compile(
    r"(?<!!)\[[^\[\]\n]{0,200}\]\((?P<link>[^()\s]{1,500})\)"
    r"|\[(?P<bracketed>[^\[\]\n]{1,200})\]|【(?P<wide>[^【】\n]{1,200})】"
    rf"|(?:\(|^){_PASSAGE}: ?(?P<named>[^()\n]{{1,200}})(?:\)|$)"
    rf"|\b{_PASSAGE} (?:id |[#№] ?)?(?P<spoken>{_POSITIONS})(?![\w%]|[.,]\d|[ -](?:days?|дн|dni|hari))",
    re.IGNORECASE | re.MULTILINE,
)
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_POSITIONAL = re.compile(rf"\^?(?:{_PASSAGE}:?[ _#-]{{0,2}})?({_POSITIONS})(?:(?::\d+)?†.*)?", re.IGNORECASE)
_LABEL = re.compile(rf"{_PASSAGE}: ?", re.IGNORECASE)
_IDENTIFIER = re.compile(r".*\w\.[a-z]{2,5}(?:[#?:/].*)?|[^\W\d]\S*[\d_/]\S*", re.IGNORECASE)


class Citation(NamedTuple):
    mark: str
    """As the answer has it."""
    target: int | str
    """A passage's position, or a source's name."""
    certain: bool = True
    """False for `[Returns]`, which is a citation only if a source has that name."""


def find_citations(text: str) -> Iterator[Citation]:
    prose = _CODE.sub(" ", text)
    for match in _MARK.finditer(prose):
        if match["link"]:
            label = match[0][1 : match[0].index("]")]
            yield from _targets(match[0], label) if label.isdecimal() else [Citation(match[0], match["link"])]
        elif not _is_subscript(prose, match):
            yield from _targets(match[0], match[match.lastgroup or 0], labelled=bool(match["named"]))


def blank_citations(text: str) -> str:
    """The text without its marks, so that their digits are not taken for numbers."""

    def blank(match: re.Match[str]) -> str:
        if match["link"]:
            label = match[0][1 : match[0].index("]")]
            return " " if _POSITIONAL.fullmatch(label) else label
        cited = _targets(match[0], match[match.lastgroup or 0], labelled=bool(match["named"]))
        return " " if any(citation.certain for citation in cited) else match[0]

    return _MARK.sub(blank, text)


def _is_subscript(text: str, match: re.Match[str]) -> bool:
    return match[0] == "[0]" and text[match.start() - 1 : match.start()].isalpha()


def _targets(mark: str, content: str, labelled: bool = False) -> Iterator[Citation]:
    content = content.strip(" .*")
    label = _LABEL.match(content)
    for part in [content] if _POSITIONAL.fullmatch(content) else re.split("[,;]", content):
        name = _LABEL.sub("", part).strip()
        if positions := _POSITIONAL.fullmatch(name):
            yield from (Citation(mark, int(number)) for number in re.findall(r"\d+", positions[1]))
        elif name:
            yield Citation(mark, name, labelled or bool(label or _IDENTIFIER.fullmatch(name)))
            labelled, label = False, None  # what follows a comma may be a page
