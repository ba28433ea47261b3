"""Numbers the sentences of a task, and splits one that is too long over several requests."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from ragcheck.judges.audit.prompt import INSTRUCTIONS, Audit, reply_schema
from ragcheck.llm.question import Question, as_data
from ragcheck.llm.reply import count_tokens
from ragcheck.records.judge import Task
from ragcheck.records.metrics import METRICS
from ragcheck.records.score import Evidence, Span
from ragcheck.text.sentences import split_sentences

T = TypeVar("T")

MOST_SENTENCES = 40
"""Of the answer, and of the reference, in one request: the reply has to fit too."""
LONGEST_PIECE = 600
"""Characters. A table or a text without stops is quoted in pieces."""
_FIXED_TOKENS = 900
_TOKENS_A_NUMBER = 2
_TOKENS_A_KEY = 14
"""A sentence to label stands in the reply's schema too."""


class Piece(NamedTuple):
    span: Span
    is_claim: bool


@dataclass(frozen=True)
class Sheet:
    """What one request shows of a task."""

    task: Task
    answer: Sequence[Piece]
    reference: Sequence[Span]
    sources: Sequence[Evidence]

    @property
    def claims(self) -> list[Span]:
        return [piece.span for piece in self.answer if piece.is_claim]

    def question(self) -> Question[Audit]:
        task = self.task
        passages: dict[str, dict[int, str]] = {}
        for number, (index, start, end) in enumerate(self.sources, 1):
            passages.setdefault(f"P{index + 1}", {})[number] = task.contexts[index].text[start:end]
        numbers = {"A": itertools.count(1), "X": itertools.count(1)}
        letters = ("A" if piece.is_claim else "X" for piece in self.answer)
        keys = (f"{letter}{next(numbers[letter])}" for letter in letters)
        prompt = as_data(
            question=task.question,
            passages=passages,
            reference={f"R{n}": span.of(task.reference or "") for n, span in enumerate(self.reference, 1)},
            answer={key: piece.span.of(task.answer) for key, piece in zip(keys, self.answer, strict=True)},
        )
        return Question(
            prompt, reply_schema(len(self.claims), len(self.reference)), INSTRUCTIONS, self._check
        )

    def _check(self, audit: Audit) -> str | None:
        for number, verdict in enumerate(audit.verdicts, 1):
            if verdict.label == "ok" and not verdict.evidence:
                return f"A{number} is `ok` without evidence"
            if unknown := [cited for cited in verdict.evidence if not 1 <= cited <= len(self.sources)]:
                return f"A{number} cites sentence {unknown[0]}, which does not exist"
        unknown = sorted(set(audit.useful_passages) - {source.passage + 1 for source in self.sources})
        return f"there is no passage {unknown[0]}" if unknown and self.sources else None


def sheets_for(task: Task, max_tokens: int) -> list[Sheet]:
    """Every part of the answer, the reference and the passages meets every part of the others."""
    reads = {name for metric in task.metrics for name in METRICS[metric].inputs}
    if task.ask_refusal:
        reads.add("answer")
    if not reads:
        return []
    answer = list(_pieces(task)) if "answer" in reads else []
    reference = _sentences(task.reference or "") if "reference" in reads else []
    sources = list(_sources(task)) if "contexts" in reads else []

    def keyed(text: str) -> int:
        return _tokens(text) + _TOKENS_A_KEY

    def numbered(source: Evidence) -> int:
        return _tokens(task.contexts[source.passage].text[source.start : source.end]) + _TOKENS_A_NUMBER

    room = max(max_tokens - _FIXED_TOKENS - _tokens(task.question), LONGEST_PIECE)
    answers, most_answer = _groups(answer, lambda p: keyed(p.span.of(task.answer)), room // 3, MOST_SENTENCES)
    references, most_reference = _groups(
        reference, lambda span: keyed(span.of(task.reference or "")), room // 3, MOST_SENTENCES
    )
    passages, _ = _groups(
        sources, numbered, max(room - most_answer - most_reference, room // 3), len(sources)
    )
    return [Sheet(task, *parts) for parts in itertools.product(answers, references, passages)]


def _tokens(text: str) -> int:
    # Outside ASCII, a token holds fewer characters.
    return count_tokens(text) if text.isascii() else len(text.encode(errors="replace")) // 3


def _groups(items: Sequence[T], size: Callable[[T], int], room: int, most: int) -> tuple[list[list[T]], int]:
    """Runs of items that fit `room`, at least one, and the size of the largest."""
    groups: list[list[T]] = [[]]
    used = largest = 0
    for item in items:
        needed = size(item)
        if groups[-1] and (used + needed > room or len(groups[-1]) == most):
            groups.append([])
            used = 0
        groups[-1].append(item)
        used += needed
        largest = max(largest, used)
    return groups, largest


def _pieces(task: Task) -> Iterator[Piece]:
    """The whole answer in order: the claims to label, and between them what is only context."""
    claims = task.claims if "faithfulness" in task.metrics else ()
    position = 0
    for claim in (*claims, None):
        between = Span(position, claim.start if claim else len(task.answer))
        if any(map(str.isalpha, between.of(task.answer))) or not claims:
            yield from (Piece(span, False) for span in _shortened(between, task.answer))
        if claim:
            yield Piece(claim, True)
            position = claim.end


def _sentences(text: str) -> list[Span]:
    return list(split_sentences(text)) or [Span(0, len(text))]


def _sources(task: Task) -> Iterator[Evidence]:
    """All the text of the passages: what the splitter passes over, such as code, is evidence too."""
    for index, passage in enumerate(task.contexts):
        edges = [0, *itertools.chain(*split_sentences(passage.text)), len(passage.text)]
        for span in itertools.starmap(Span, itertools.pairwise(edges)):
            if any(map(str.isalnum, span.of(passage.text))):
                yield from (Evidence(index, *piece) for piece in _shortened(span, passage.text))


def _shortened(span: Span, text: str) -> Iterator[Span]:
    start = span.start
    while span.end - start > LONGEST_PIECE:
        space = text.rfind(" ", start + LONGEST_PIECE // 2, start + LONGEST_PIECE)
        end = space + 1 if space > 0 else start + LONGEST_PIECE
        yield Span(start, end)
        start = end
    yield Span(start, span.end)
