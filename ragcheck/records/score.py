"""What a judge says about an answer."""

from typing import Literal, NamedTuple

from pydantic import Field

from ragcheck.records.base import Record

Label = Literal["ok", "no_source", "number", "overstated", "contradicted", "style"]


def flags(label: Label) -> bool:
    return label not in ("ok", "style")


class Span(NamedTuple):
    """Character offsets into a text, end exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Evidence(NamedTuple):
    """Where a quote lies: the index of its passage in `contexts`, and offsets into that passage."""

    passage: int
    start: int
    end: int


class Sentence(Record):
    text: str
    start: int | None = None
    """Offset into the judged prose. None for a statement that ragas wrote."""
    end: int | None = None
    label: Label
    support: float = Field(ge=0, le=1)
    quote: str | None = None
    """The supporting or nearest source text: exactly the slice that `evidence` points at."""
    evidence: Evidence | None = None

    @property
    def flagged(self) -> bool:
        return flags(self.label)


class Score(Record):
    kind: Literal["score"] = "score"
    value: float
    reason: str | None = None


class NotApplicable(Record):
    kind: Literal["not_applicable"] = "not_applicable"
    reason: str


class Unscored(Record):
    kind: Literal["unscored"] = "unscored"
    reason: str


Outcome = Score | NotApplicable | Unscored


class Usage(Record):
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            requests=self.requests + other.requests,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
        )
