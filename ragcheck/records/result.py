"""`result.json`. Every report is a pure function of this record."""

from typing import Literal

from ragcheck.records.base import Record
from ragcheck.records.case import Origin
from ragcheck.records.checks import CheckResult
from ragcheck.records.judge import JudgeIdentity
from ragcheck.records.output import Passage, ToolCall
from ragcheck.records.score import Sentence, Usage

Verdict = Literal["pass", "fail", "error"]
Status = Literal["pass", "fail", "inherited", "incomplete"]
Rule = Literal["threshold", "contract", "critical", "regression", "broken", "loosened", "unscored"]
Mover = Literal["retrieval", "generation", "judge"]

EXIT_CODES: dict[Verdict, int] = {"pass": 0, "fail": 1, "error": 2}


class Change(Record):
    """The paired comparison with the baseline, over the cases that both hold."""

    mean: float
    low: float
    high: float
    p: float
    """How often noise alone gives a drop this large."""
    cases: int
    detectable: float | None
    """The smallest drop, spread over the cases, that these samples would catch four times in five."""
    direction: Literal["worse", "better", "noise", "same"]


class MetricSummary(Record):
    mean: float | None
    scored: int
    not_applicable: int
    errors: int
    """Above 0, the mean is incomplete and must be shown with its count of scored cases."""
    threshold: float | None
    baseline: float | None
    scale: float = 1.0
    change: Change | None = None
    status: Status = "pass"
    near_threshold: bool = False
    """The mean is within noise of its threshold."""


class CategorySummary(Record):
    cases: int
    passed: int
    pass_rate: float | None
    contract: float | None = None
    baseline: float | None = None
    status: Status = "pass"


class Finding(Record):
    """One reason for the verdict."""

    rule: Rule
    subject: str
    """The metric, check or category."""
    message: str
    """One plain sentence. It can hold users' names for things, so reports escape it."""
    cases: tuple[str, ...] = ()
    """Ids, worst first."""
    inherited: bool = False
    """The base already misses this, so it does not block."""


class Edit(Record):
    """A change to the rules, the judge, the baseline or a case that is not plainly stricter."""

    subject: str
    """For example `thresholds.faithfulness`, or `case refund-1: reference`."""
    before: str | None = None
    after: str | None = None
    origin: Origin | None = None


class Before(Record):
    """A case as the baseline has it."""

    answer: str | None
    refused: bool
    passed: bool
    scores: dict[str, float | None]
    sources: tuple[str | None, ...] = ()
    """The source of each passage that was retrieved then."""
    ranks: tuple[int | None, ...] = ()
    """For each passage retrieved now, its index then; None for a new one."""


class CaseResult(Record):
    id: str
    question: str
    reference: str | None = None
    category: str = "happy"
    answer: str | None = None
    contexts: tuple[Passage, ...] = ()
    refused: bool = False
    passed: bool
    error: str | None = None
    scores: dict[str, float | None] = {}
    sentences: tuple[Sentence, ...] = ()
    prose: str | None = None
    """The text that `sentences` point into, where it is not the whole answer."""
    tool_calls: tuple[ToolCall, ...] = ()
    checks: tuple[CheckResult, ...] = ()
    faults: tuple[str, ...] = ()
    """Why the case did not pass, in plain words."""
    reasons: dict[str, str] = {}
    """By metric: a rubric's reason, or why the metric was 0 or did not apply."""
    critical: bool = False
    known_failure: bool = False
    flaky: bool = False
    regressed: bool = False
    """It passed in the baseline and fails now, or it broke."""
    samples: int = 1
    before: Before | None = None
    moved: tuple[Mover, ...] = ()
    """What differs from the baseline: the passages, the answer, or the scores for the same inputs."""
    origin: Origin | None = None

    @property
    def judged_text(self) -> str:
        return self.prose if self.prose is not None else self.answer or ""

    @property
    def flagged(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.flagged]

    def score_before(self, metric: str) -> float | None:
        return self.before.scores.get(metric) if self.before else None


class Comparison(Record):
    """How the cases line up with the baseline."""

    matched: int
    new: tuple[str, ...] = ()
    edited: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    reason: str | None = None
    """The reason that the baseline was recorded with."""


class RunInfo(Record):
    config: str = "ragcheck.yaml"
    """Relative to the repository's root, or to the working folder outside a repository."""
    commit: str | None = None
    base: str | None = None
    """The commit that a change was judged against."""
    started: str | None = None
    """ISO 8601, UTC."""
    seconds: float = 0.0
    usage: Usage = Usage()
    reused: int = 0
    """Scores taken from the baseline."""
    extra_samples: int = 0
    """Trials spent on the second look."""
    only: tuple[str, ...] = ()
    passages_hidden: bool = False


class Result(Record):
    format: Literal["ragcheck-result/1"] = "ragcheck-result/1"
    verdict: Verdict
    cause: str
    """The verdict's main cause in one plain sentence; for a run that could not start, the whole error."""
    pass_rate: float | None = None
    judge: JudgeIdentity
    metrics: dict[str, MetricSummary] = {}
    checks: dict[str, MetricSummary] = {}
    """Each check's pass rate, by the check's name."""
    categories: dict[str, CategorySummary] = {}
    confusion: dict[str, dict[str, int]] = {}
    """Expected label, then the label found, then how many cases."""
    findings: tuple[Finding, ...] = ()
    edits: tuple[Edit, ...] = ()
    accepted_reason: str | None = None
    """The new baseline's reason, which accepts `edits`."""
    comparison: Comparison | None = None
    """None without a baseline."""
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Advice and context, such as how to record a baseline. Plain text; commands stand in backticks."""
    run: RunInfo = RunInfo()
    cases: tuple[CaseResult, ...] = ()
    """In the dataset's order."""

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.verdict]

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"
