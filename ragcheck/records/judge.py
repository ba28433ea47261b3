"""The boundary between scoring and the engines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from ragcheck.records.base import Record
from ragcheck.records.output import Passage
from ragcheck.records.score import Outcome, Sentence, Span, Usage

Engine = Literal["ragas", "local", "audit"]


class JudgeIdentity(Record):
    engine: Engine | Literal["none"]
    model: str | None = None
    fingerprint: str
    """Covers engine, model, prompts and scoring version. Scores of different ones are never compared."""

    def __str__(self) -> str:
        return f"{self.engine} ({self.model})" if self.model else self.engine

    def comparable_with(self, other: "JudgeIdentity") -> bool:
        """A run of checks alone holds no judge's scores, so it clashes with none."""
        return self.fingerprint == other.fingerprint or "none" in (self.engine, other.engine)


NO_JUDGE = JudgeIdentity(engine="none", fingerprint="none")


@dataclass(frozen=True, kw_only=True)
class Task:
    """One answer to judge. Every input that a metric in `metrics` needs is present and not blank."""

    question: str
    answer: str
    """The prose to judge."""
    claims: tuple[Span, ...]
    """The sentences of `answer` that assert something. Only these count toward faithfulness."""
    contexts: tuple[Passage, ...]
    reference: str | None
    metrics: tuple[str, ...]
    """Only what reuse could not supply."""
    rubric: Mapping[str, str] = field(default_factory=dict)
    """Dimensions to grade, with their descriptions."""
    ask_refusal: bool = False
    """Code could not tell whether the answer refuses, so the judge must say."""
    sample: int = 0
    fresh: bool = False
    """Read no cache."""


@dataclass(frozen=True, kw_only=True)
class Assessment:
    outcomes: Mapping[str, Outcome]
    """One for each of the task's metrics and rubric dimensions."""
    sentences: tuple[Sentence, ...] = ()
    """When faithfulness was asked for: one for each claim, or ragas's statements."""
    refused: bool | None = None
    """None when the judge was not asked, or failed."""
    error: str | None = None
    """Why `ask_refusal` has no answer."""
    usage: Usage = field(default_factory=Usage)


class Judge(Protocol):
    """Cheap to build: heavy imports and model loading wait for the first `assess`."""

    identity: JudgeIdentity
    repeatable: bool
    """The same task always gets the same assessment."""
    parallel_tasks: int
    """Most tasks that should be under way at once."""

    async def assess(self, tasks: Sequence[Task]) -> Sequence[Assessment]:
        """One task's failure is a value. A wrong key or spent quota raises `RagcheckError`.

        Batch-mates never change a score.
        """

    async def estimate(self, tasks: Sequence[Task]) -> Usage:
        """What `assess` would spend, less what the cache holds. Sends nothing."""

    async def aclose(self) -> None: ...
