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
    r"(?:\s?(?:\[[^\[\]]{1,120}\](?:\([^()\s]{1,300}\))?+(?!\s[a-zа-я])|【[^【】]{1,120}】"
    r"|\((?i:source|passage|источник|źródło|sumber)[^()]{1,120}\))\.?)*"
)
_INLINE_MARKER = re.compile(r"(?<=[.:;!?]\s)(\d{1,2})[.)]\s")
# sentencex runs on after `25 km/h.` and `ill.`, and between any two inch marks.
_PLAIN_STOP = re.compile(r"(?<![\w.])[a-z\d]+[.!?](?=\s+[A-Z])")
_LAST_WORD = re.compile(r"(?<![\w.])[\w.]+(?=\.$)")
_NEXT_WORD = re.compile(r"\s*(\w{1,20})")
_CONTENT = re.compile(r"[^\W_]")


def split_sentences(text: str) -> tuple[Span, ...]:
    """A heading, a table row and a code block are one sentence each."""
    return tuple(sentence.span for sentence in find_sentences(text))


def find_sentences(text: str) -> Iterator[Block]:
    """The sentences, each with the kind of block that it lies in."""
    for kind, block in (part for whole in find_blocks(text) for part in _part_inline_list(text, whole)):
        content = block.of(text)
        start = 0
        for end in (*(_breaks(content) if kind in ("prose", "item") else ()), len(content)):
            piece = content[start:end]
            if _CONTENT.search(piece):
                first = block.start + end - len(piece.lstrip())
                yield Block(kind, Span(first, first + len(piece.strip())))
            start = end


def _part_inline_list(text: str, block: Block) -> Iterator[Block]:
    """Parts `Do this: 1. Open it. 2. Close it.` A number is a list's only if its neighbour is there too."""
    kind, (start, end) = block
    markers = list(_INLINE_MARKER.finditer(text, start, end)) if kind in ("prose", "item") else []
    numbers = {int(marker[1]) for marker in markers} | ({1} if kind == "item" else set())
    for marker in markers:
        if numbers & {int(marker[1]) - 1, int(marker[1]) + 1}:
            yield Block(kind, Span(start, marker.start()))
            kind, start = "item", marker.end()
    yield Block(kind, Span(start, end))


def _breaks(prose: str) -> Iterator[int]:
    last = 0
    stops = (stop.end() for stop in _PLAIN_STOP.finditer(prose))
    for end in sorted({*_candidates(_UNREADABLE.sub(" ", prose)), *stops}):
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
        start += (found[-1]["start_index"] if found else 0) or _WINDOW // 2


def _within_sentence(prose: str, end: int) -> bool:
    """sentencex wants to be told the language. It reads English, and other abbreviations are mended here."""
    before = _LAST_WORD.search(prose[max(0, end - 20) : end])
    after = _NEXT_WORD.match(prose, end)
    if not before or not after:
        return False
    word, following = before[0], after[1]
    if word.lower() in words("titles") and not word.isupper():
        return True
    if after.start(1) == end and following[0].islower():
        return True  # a file's name
    if word.isdigit():
        return len(word) <= 2 and (following[0].islower() or following.lower() in words("after_ordinals"))
    if len(word) == 1 and word.isupper() and not word.isascii():
        return True  # an initial
    if word.lower() == "г" and not prose[max(0, end - 4) : end - 2].strip().isdigit():
        return True  # a town, and not a year
    abbreviated = (
        len(word) == 1 or ("." in word and word[0].isalpha()) or word.lower() in words("abbreviations")
    )
    return abbreviated and (following[0].islower() or following[0].isdigit())
