"""Picks, from passages of any length, the few sentences that bear on a text.

Every sentence is compared with the text by its word vectors, which takes linear time and no model run.
The embedder then reads the nearest, and those that together cover most of the text are the evidence.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from ragcheck.judges.local.embedder import sentence_vector, unit
from ragcheck.judges.local.encoder import Encoder, Floats
from ragcheck.records.score import Evidence, Span
from ragcheck.text.sentences import split_sentences

PIECE_TOKENS = 110
FRAGMENT_TOKENS = 4
EVIDENCE_TOKENS = 150
MOST_PICKS = 5
CLEAR_MATCH = 0.7
"""A text that is covered less than this is a loose paraphrase, or invented, and gets more evidence."""
LEAST_GAIN = 0.012
"""The share of the text that a further sentence must newly cover."""


class Piece(NamedTuple):
    """A sentence, or a part of an overlong one."""

    span: Span
    text: str
    tokens: tuple[int, ...]


class Found(NamedTuple):
    text: str
    """The evidence, in the order of the passages."""
    nearest: Evidence
    same_words: Floats
    """For each token of the text, how like it the nearest token of the evidence is, out of context."""
    weights: Floats
    """How much each token of the text says."""


class Reader:
    """Remembers what it has read, since cases share passages."""

    def __init__(self, embedder: Encoder) -> None:
        self.embedder = embedder
        self.tokens = embedder.vocabulary.tokens
        self.pieces = lru_cache(maxsize=256)(self._pieces)
        self.senses = lru_cache(maxsize=2048)(self._senses)
        self.vector = lru_cache(maxsize=64)(partial(sentence_vector, embedder))

    def words(self, tokens: Sequence[int]) -> Floats:
        return unit(self.embedder.vectors(tokens))

    def cut(self, text: str, span: Span) -> Iterator[Piece]:
        """The span, halved until every part is short enough for the models."""
        content = span.of(text)
        tokens = self.tokens(content)
        if len(tokens) > PIECE_TOKENS and len(content) > 1:
            middle = span.start + _best_break(content)
            yield from self.cut(text, Span(span.start, middle))
            yield from self.cut(text, Span(middle, span.end))
        elif content.strip():
            yield Piece(span, content, tokens)

    def _pieces(self, text: str) -> tuple[Piece, ...]:
        return tuple(piece for span in split_sentences(text) for piece in self.cut(text, span))

    def _senses(self, tokens: tuple[int, ...]) -> Floats:
        return unit(self.embedder.run(tokens).states[1:-1])


class Index:
    """The sentences of some passages. It is false when they have none."""

    def __init__(self, reader: Reader, passages: Sequence[str]) -> None:
        self.reader = reader
        self.text = "\n".join(passages)
        placed = [(number, piece) for number, text in enumerate(passages) for piece in reader.pieces(text)]
        self._places = [Evidence(number, *piece.span) for number, piece in placed]
        self.pieces = [piece for _, piece in placed]
        tokens = np.array([token for piece in self.pieces for token in piece.tokens], dtype=np.int64)
        distinct, self._rows = np.unique(tokens, return_inverse=True)
        self._words = reader.words(distinct.tolist())
        self._starts = np.cumsum([0, *(len(piece.tokens) for piece in self.pieces)])[:-1]

    def __bool__(self) -> bool:
        return bool(self.pieces)

    def sentence_equal_to(self, text: str) -> Evidence | None:
        """Not for a fragment, such as "Yes" or a price, which can be copied from the wrong place."""
        return self._sentences.get(text.rstrip(" ."))

    @cached_property
    def _sentences(self) -> dict[str, Evidence]:
        return {
            " ".join(piece.text.split()).rstrip(" ."): place
            for piece, place in zip(self.pieces, self._places, strict=True)
            if len(piece.tokens) > FRAGMENT_TOKENS
        }

    def find(self, tokens: tuple[int, ...], *, by_sense: bool = True) -> Found:
        weights = token_weights(tokens)
        likeness = np.einsum("td,wd->tw", self.reader.words(tokens), self._words)
        words = np.stack([np.maximum.reduceat(row[self._rows], self._starts) for row in likeness], axis=1)
        near = _shortlist(words, weights)
        words = senses = words[near]
        if by_sense:
            own = self.reader.senses(tokens)
            others = (self.reader.senses(self.pieces[number].tokens) for number in near)
            senses = np.stack([np.einsum("td,wd->tw", own, other).max(axis=1) for other in others])
        matches = (words + senses) / 2
        picks = _cover(matches, weights)
        best = near[picks[0]]
        clear = covered(matches[picks].max(axis=0), weights) > CLEAR_MATCH or not by_sense
        runners_up = np.argsort(-covered(matches, weights), kind="stable")[: 3 if clear else 6]
        # The sentence before the best one often says what its "it" is.
        before = [best - 1] if best and self._places[best - 1].passage == self._places[best].passage else []
        chosen = self._within_budget(
            [*(near[pick] for pick in picks), *before, *(near[n] for n in runners_up)]
        )
        return Found(self._joined(chosen), self._places[best], words[picks].max(0), weights)

    def _within_budget(self, wanted: Sequence[int]) -> list[int]:
        chosen, room = [], EVIDENCE_TOKENS
        for number in {self.pieces[number].text: number for number in wanted}.values():
            if (size := len(self.pieces[number].tokens)) <= room:
                chosen.append(number)
                room -= size
        return sorted(chosen)

    def _joined(self, chosen: Sequence[int]) -> str:
        return " ".join(" ".join(self.pieces[number].text.split()) for number in chosen)


def token_weights(tokens: Sequence[int]) -> Floats:
    """The vocabulary is sorted by frequency, so a low id is a mark or a function word in any language."""
    return np.asarray(np.clip(np.log((np.array(tokens) + 1) / 20) / np.log(200), 0.05, 1), dtype=np.float32)


def covered(matches: Floats, weights: Floats) -> Floats:
    """How much of a text is matched, for each row of matches."""
    return np.asarray((matches * weights).sum(axis=-1) / weights.sum())


def _cover(matches: Floats, weights: Floats) -> list[int]:
    """Rows that together match the most, each picked for what it adds to those before."""
    picks = [int(covered(matches, weights).argmax())]
    while len(picks) < MOST_PICKS:
        gains = covered((matches - matches[picks].max(axis=0)).clip(0), weights)
        if gains.max() < LEAST_GAIN:
            break
        picks.append(int(gains.argmax()))
    return picks


def _shortlist(matches: Floats, weights: Floats) -> list[int]:
    """The less the wording agrees, as in a paraphrase or a translation, the more sentences are read."""
    picks = _cover(matches, weights)
    missing = 1 - float(covered(matches[picks].max(axis=0), weights))
    nearest = np.argsort(-covered(matches, weights), kind="stable")[: 4 + round(64 * missing)]
    return sorted({*picks, *nearest.tolist()})


def _best_break(text: str) -> int:
    """An offset in the middle half: after a mark if there is one, else after a space."""
    middle, reach = len(text) // 2, len(text) // 4
    for marks in (("\n", ". ", "; ", "；"), (", ", "，"), (" ",)):
        breaks = [text.find(mark, middle, middle + reach) for mark in marks]
        breaks += [text.rfind(mark, middle - reach, middle) for mark in marks]
        if found := [offset + 1 for offset in breaks if offset >= 0]:
            return min(found, key=lambda offset: abs(offset - middle))
    return middle
