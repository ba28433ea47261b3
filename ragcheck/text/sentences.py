"""Splits text into sentences, with exact offsets."""

import re
from collections.abc import Iterator

from sentencex import get_sentence_boundaries

from ragcheck.records.score import Span
from ragcheck.text.blocks import Block, find_blocks
from ragcheck.text.languages import words

# sentencex takes quadratic time on text without spaces, so it reads a window at a time.
_WINDOW = 2000
_UNREADABLE = re.compile("[\r\n\ud800-\udfff]")
_TRAILER = re.compile(
    r"[*_\"'”’»)）」]*+(?<![*_\"'](?=\w))"
    r"(?:\s?(?:\[[^\[\]]{1,120}\](?:\([^()\s]{1,300}\))?(?!\s[a-zа-я])|【[^【】]{1,120}】"
    r"|\((?i:source|passage|источник|źródło|sumber)[^()]{1,120}\))\.?)*"
)
_LAST_WORD = re.compile(r"(?<![\w.])[\w.]+(?=\.$)")
_NEXT_CHARACTER = re.compile(r"\s*(.?)")
_CONTENT = re.compile(r"[^\W_]")


def split_sentences(text: str) -> tuple[Span, ...]:
    """A heading, a table row and a code block are one sentence each."""
    return tuple(sentence.span for sentence in find_sentences(text))


def find_sentences(text: str) -> Iterator[Block]:
    """The sentences, each with the kind of block that it lies in."""
    for kind, block in find_blocks(text):
        content = block.of(text)
        start = 0
        for end in (*(_breaks(content) if kind in ("prose", "item") else ()), len(content)):
            piece = content[start:end]
            if _CONTENT.search(piece):
                first = block.start + end - len(piece.lstrip())
                yield Block(kind, Span(first, first + len(piece.strip())))
            start = end


def _breaks(prose: str) -> Iterator[int]:
    last = 0
    for end in _candidates(_UNREADABLE.sub(" ", prose)):
        if end > last and not _within_sentence(prose, end):
            trailer = _TRAILER.match(prose, end)
            last = trailer.end() if trailer else end
            yield last


def _candidates(prose: str) -> Iterator[int]:
    start = 0
    while start < len(prose):
        found = get_sentence_boundaries("en", prose[start : start + _WINDOW])
        # The last one ends where the window does, which need not end a sentence.
        for sentence in found[:-1]:
            yield start + sentence["start_index"] + len(sentence["text"].rstrip())
        if start + _WINDOW >= len(prose):
            return
        start += max(found[-1]["start_index"] if found else 0, 0) or _WINDOW // 2


def _within_sentence(prose: str, end: int) -> bool:
    """sentencex wants to be told the language. It reads English, and other abbreviations are mended here."""
    word = _LAST_WORD.search(prose[max(0, end - 20) : end])
    if not word:
        return False
    short = word[0].lower()
    following = _NEXT_CHARACTER.match(prose, end)[1]  # type: ignore[index]
    if short in words("titles") or (prose[end : end + 1].isalpha() and following.islower()):
        return True
    if len(short) == 1 and short.isalpha() and not short.isascii() and word[0].isupper():
        return True  # an initial
    abbreviated = len(short) == 1 or "." in short or short in words("abbreviations")
    return (
        abbreviated and not short.replace(".", "").isdigit() and (following.islower() or following.isdigit())
    )
