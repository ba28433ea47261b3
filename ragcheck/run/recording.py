"""Records a baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ragcheck.errors import RagcheckError
from ragcheck.gate.decide import decide
from ragcheck.gate.edits import lowered_scores
from ragcheck.gate.measures import SAMPLES
from ragcheck.gate.rules import Rules
from ragcheck.gate.standing import samples_by_case
from ragcheck.records.baseline import Baseline, Entry, Sample
from ragcheck.records.case import Case
from ragcheck.records.result import Edit, Result
from ragcheck.records.trial import Trial
from ragcheck.report.privacy import trial_without_passages
from ragcheck.run.baseline_file import read_baseline, write_baseline
from ragcheck.run.collect import Collector, open_collector
from ragcheck.run.evaluation import Request, Run, prepare
from ragcheck.run.suite import Suite
from ragcheck.run.terms import Terms

_TRIED_TWICE = 100
"""Cases enough to tell whether a system varies."""


@dataclass(frozen=True)
class Draft:
    """A baseline that is not written yet."""

    path: Path
    baseline: Baseline
    result: Result
    lowered: tuple[Edit, ...]
    """Where the baseline that it replaces is better."""

    def save(self, reason: str | None) -> None:
        reason = (reason or "").strip()
        if self.lowered and not reason:
            listing = "".join(
                f"\n  {edit.subject}: {edit.before} -> {edit.after}" for edit in self.lowered[:10]
            )
            raise RagcheckError(
                f"{self.path} is better than this run, and was kept:{listing}\n"
                "To replace it, say why with --reason TEXT."
            )
        write_baseline(self.path, self.baseline.model_copy(update={"reason": reason or self.baseline.reason}))


async def draft_baseline(request: Request, *, over_damaged: bool = False) -> Draft:
    suite, cases = prepare(request)
    old = read_baseline(suite.baseline_path, drop_damaged=over_damaged and not request.only)
    comparable = old if old and old.judge.comparable_with(suite.judge) else None
    if request.only and old and old.judge.fingerprint != suite.judge.fingerprint:
        raise RagcheckError(
            f"{suite.baseline_path} has another judge's scores. Record all cases, without --only."
        )
    kept = {c.id: old.cases[c.id] for c in suite.cases if c.id in old.cases} if old and request.only else {}

    async with open_collector(suite, old, request.progress, recording=True) as collector:
        varied_before = any(len(entry.samples) > 1 for entry in kept.values())
        trials, depth = await _sample(collector, request, suite, cases, varies=varied_before)

    # The file is committed, and a pipeline's error may quote a passage.
    safe = (trial if trial.output else trial_without_passages(trial) for trial in trials)
    samples = samples_by_case(trial for trial in safe if trial.sample < depth)
    entries = {case.id: Entry.sealed(case.hash, tuple(samples[case.id])) for case in cases}
    baseline = Baseline(judge=suite.judge, reason=old.reason if old else None, cases=kept | entries)
    terms = Terms(rules=Rules.of(suite.config), baseline=comparable, reusable=None)
    lowered = tuple(lowered_scores(comparable, baseline, cases)) if comparable else ()
    return Draft(suite.baseline_path, baseline, Run(request, suite, cases, terms).conclude(trials), lowered)


async def _sample(
    collector: Collector, request: Request, suite: Suite, cases: Sequence[Case], *, varies: bool
) -> tuple[list[Trial], int]:
    """The trials, and how many to keep a case: one if a second try repeats the first, else three."""
    trials: list[Trial] = []

    async def take(sample: int, chosen: Sequence[Case]) -> None:
        trials.extend(
            await collector.collect(f"Sample {sample + 1}", chosen, [sample], fresh=request.no_cache)
        )
        _refuse_unscored(
            suite, cases, [*map(trial_without_passages, trials)] if request.hide_passages else trials
        )

    await take(0, cases)
    if suite.config.pipeline is None and (collector.judge is None or collector.judge.repeatable):
        return trials, 1
    shuffled = sorted(cases, key=lambda case: case.hash)
    await take(1, shuffled[:_TRIED_TWICE])
    if not varies and not any(map(_differ, samples_by_case(trials).values())):
        return trials, 1
    await take(1, shuffled[_TRIED_TWICE:])
    for sample in range(2, SAMPLES):
        await take(sample, cases)
    return trials, SAMPLES


def _differ(samples: Sequence[Sample]) -> bool:
    # Some retrievers give the same passage a new id in each run.
    first, *others = (sample.model_copy(update={"sources": ()}) for sample in samples)
    return any(other != first for other in others)


def _refuse_unscored(suite: Suite, cases: Sequence[Case], trials: Sequence[Trial]) -> None:
    if any(trial.error is not None for trial in trials):
        findings = decide(cases, trials, None, Rules(max_errors=suite.config.max_errors)).findings
        if unscored := [finding.message for finding in findings if finding.rule == "unscored"]:
            raise RagcheckError(f"The baseline was not recorded. {unscored[0]}")
