"""The committed baseline. It holds answers and scores, and never a passage."""

from functools import cached_property
from typing import Literal, NamedTuple

from ragcheck.records.base import Record, digest
from ragcheck.records.judge import JudgeIdentity
from ragcheck.records.metrics import CHECK_PREFIX
from ragcheck.records.score import Evidence, Label, Score, Unscored, flags
from ragcheck.records.trial import Trial


class Mark(NamedTuple):
    """A judged sentence, without its quote."""

    start: int | None
    end: int | None
    label: Label
    support: float
    evidence: Evidence | None
    statement: str | None
    """The text, where there are no offsets to find it by."""


class Sample(Record):
    """What the gate and the baseline keep of a trial."""

    answer: str | None = None
    refused: bool = False
    error: str | None = None
    scores: dict[str, float] = {}
    unscored: tuple[str, ...] = ()
    checks: dict[str, bool] = {}
    marks: tuple[Mark, ...] = ()
    inputs: dict[str, str] = {}
    passages: tuple[str, ...] = ()
    """A hash for each retrieved passage."""
    sources: tuple[str | None, ...] = ()

    @classmethod
    def of(cls, trial: Trial) -> "Sample":
        contexts = (trial.output.contexts or ()) if trial.output else ()
        return cls(
            answer=trial.output.answer if trial.output else None,
            refused=trial.refused,
            error=trial.error,
            scores={name: o.value for name, o in trial.outcomes.items() if isinstance(o, Score)},
            unscored=tuple(name for name, o in trial.outcomes.items() if isinstance(o, Unscored)),
            checks={check.name: check.passed for check in trial.checks},
            marks=tuple(
                Mark(s.start, s.end, s.label, s.support, s.evidence, s.text if s.start is None else None)
                for s in trial.sentences
            ),
            inputs=trial.inputs,
            passages=trial.passages,
            sources=tuple(passage.source for passage in contexts),
        )

    @property
    def flagged(self) -> int:
        return sum(flags(mark.label) for mark in self.marks)

    @property
    def values(self) -> dict[str, float]:
        """Scores and check results, by the names that `thresholds` uses."""
        return self.scores | {CHECK_PREFIX + name: float(passed) for name, passed in self.checks.items()}


class Entry(Record):
    """One case in the baseline."""

    hash: str
    samples: tuple[Sample, ...]
    seal: str
    """A hash of the rest. It shows an edit by hand, and lets git merge changes to different cases."""

    @classmethod
    def sealed(cls, case_hash: str, samples: tuple[Sample, ...]) -> "Entry":
        return cls(hash=case_hash, samples=samples, seal=digest(case_hash, samples))

    @cached_property
    def intact(self) -> bool:
        return self.seal == digest(self.hash, self.samples)


class Baseline(Record):
    format: Literal["ragcheck-baseline/1"] = "ragcheck-baseline/1"
    judge: JudgeIdentity
    reason: str | None = None
    cases: dict[str, Entry]
