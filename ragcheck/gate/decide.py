"""The verdict and everything that explains it."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from ragcheck.gate.case_results import case_result, confusion
from ragcheck.gate.categories import Category
from ragcheck.gate.measures import Measure
from ragcheck.gate.notes import notes
from ragcheck.gate.rules import Rules
from ragcheck.gate.ruling import Ruling, rule_on
from ragcheck.gate.standing import samples_by_case
from ragcheck.records.baseline import Baseline
from ragcheck.records.case import Case
from ragcheck.records.figures import count
from ragcheck.records.judge import NO_JUDGE, JudgeIdentity
from ragcheck.records.metrics import CHECK_PREFIX
from ragcheck.records.result import (
    CategorySummary,
    Comparison,
    Finding,
    MetricSummary,
    Result,
    Status,
    Verdict,
)
from ragcheck.records.trial import Trial


def decide(
    cases: Sequence[Case],
    trials: Sequence[Trial],
    baseline: Baseline | None,
    rules: Rules,
    *,
    judge: JudgeIdentity = NO_JUDGE,
    lineup: Comparison | None = None,
    objections: Sequence[Finding] = (),
    record_command: str = "ragcheck baseline",
) -> Result:
    """`objections` are findings that do not come from the trials, such as a lowered bar."""
    ruling = rule_on(cases, samples_by_case(trials), baseline, rules)
    findings = sorted([*objections, *ruling.findings], key=lambda f: (f.inherited, f.rule == "unscored"))
    verdict, cause = _verdict(findings, ruling)

    own_trials = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: trial.sample):
        own_trials[trial.case_id].append(trial)
    metrics = {measure.name: measure for measure in ruling.measures if not measure.is_check}
    results = tuple(case_result(s, own_trials[s.case.id], metrics) for s in ruling.standings)

    return Result(
        verdict=verdict,
        cause=cause,
        pass_rate=fmean(standing.passed for standing in ruling.gating) if ruling.gating else None,
        judge=judge,
        metrics={name: _summary(measure, ruling) for name, measure in metrics.items()},
        checks={
            m.name.removeprefix(CHECK_PREFIX): _summary(m, ruling) for m in ruling.measures if m.is_check
        },
        categories={category.name: _category_summary(category, ruling) for category in ruling.categories},
        confusion=confusion(results),
        findings=tuple(findings),
        comparison=lineup,
        notes=tuple(notes(ruling, results, lineup, record_command)),
        cases=results,
    )


def _verdict(findings: Sequence[Finding], ruling: Ruling) -> tuple[Verdict, str]:
    if blocking := [finding for finding in findings if not finding.inherited]:
        more = f" (and {count(len(blocking) - 1, 'more finding')})" if len(blocking) > 1 else ""
        return "error" if blocking[0].rule == "unscored" else "fail", blocking[0].message + more
    compared = any(standing.before for standing in ruling.gating)
    cases = count(len(ruling.gating), "case")
    if findings:
        return "pass", f"no regression over {cases}; the base already misses {count(len(findings), 'rule')}"
    return "pass", f"every rule holds over {cases}" + (", with no regression" if compared else "")


def _status(ruling: Ruling, subject: str, rules: tuple[str, ...], incomplete: bool) -> Status:
    own = [finding for finding in ruling.findings if finding.subject == subject and finding.rule in rules]
    if any(not finding.inherited for finding in own):
        return "fail"
    return "incomplete" if incomplete else "inherited" if own else "pass"


def _summary(measure: Measure, ruling: Ruling) -> MetricSummary:
    incomplete = measure.errors > 0 or measure.mean is None
    return MetricSummary(
        mean=measure.mean,
        scored=measure.scored,
        not_applicable=len(ruling.gating) - measure.scored - measure.errors,
        errors=measure.errors,
        threshold=measure.threshold,
        baseline=measure.mean_before,
        scale=measure.scale,
        change=measure.change(ruling.alpha),
        status=_status(ruling, measure.name, ("threshold", "regression", "broken"), incomplete),
        near_threshold=measure.near_threshold,
    )


def _category_summary(category: Category, ruling: Ruling) -> CategorySummary:
    return CategorySummary(
        cases=len(category.members),
        passed=category.passed,
        pass_rate=category.rate,
        contract=category.contract,
        baseline=category.rate_before,
        status=_status(ruling, category.name, ("contract",), category.undecided > 0),
    )
