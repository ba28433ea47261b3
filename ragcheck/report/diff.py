"""What changed between two texts, word by word."""

import re
from typing import Literal, NamedTuple

from rapidfuzz.distance import Levenshtein

# Thai, kana and Han are written without spaces, so each of their characters stands alone.
_UNSPACED = "\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_WORD = re.compile(rf"\s+|[{_UNSPACED}]|[^\s{_UNSPACED}.,;:!?\"]+|.")
_MOST_EDITS = 4000
"""Texts further apart are shown whole: aligning them takes quadratic time, and helps nobody."""


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def word_diff(before: str, after: str) -> list[Piece]:
    """Without the added pieces it reads as `before`; without the removed ones, as `after`."""
    old, new = _WORD.findall(before), _WORD.findall(after)
    near = Levenshtein.distance(old, new, score_cutoff=_MOST_EDITS) <= _MOST_EDITS
    pieces = _aligned(old, new) if near else []
    # Two unrelated texts share only commas and small words, which would cut both into shreds.
    if sum(len(text) for kind, text in pieces if kind == "same") <= min(len(before), len(after)) / 3:
        pieces = [Piece("removed", before), Piece("added", after)]
    return [piece for piece in pieces if piece.text]


def _aligned(old: list[str], new: list[str]) -> list[Piece]:
    pieces: list[Piece] = []
    removed = added = ""
    for step in Levenshtein.opcodes(old, new, score_hint=1):
        was, now = "".join(old[step.src_start : step.src_end]), "".join(new[step.dest_start : step.dest_end])
        # A space that two changes share would cut one changed phrase into single words.
        if step.tag != "equal" or (now.isspace() and (removed or added)):
            removed, added = removed + was, added + now
        else:
            pieces += [Piece("removed", removed), Piece("added", added), Piece("same", now)]
            removed = added = ""
    return [*pieces, Piece("removed", removed), Piece("added", added)]
