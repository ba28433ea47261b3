"""The phrases and the order that all reports share. Plain text: each report escapes it."""

import shlex

from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.records.figures import count, figure
from ragcheck.records.metrics import CHECK_PREFIX, metric_named
from ragcheck.records.result import CaseResult, MetricSummary, Result

VERDICT_WORDS = {"pass": "Passed", "fail": "Failed", "error": "Could not evaluate"}
_MOVER_WORDS = {
    "retrieval": "retrieval changed",
    "generation": "the answer changed",
    "judge": "the judge scored the same input differently",
}
_CASES_TO_REPRODUCE = 5


def headline(result: Result) -> str:
    return f"{VERDICT_WORDS[result.verdict]}: {result.cause}"


def summaries(result: Result) -> dict[str, MetricSummary]:
    """The metrics, then the checks' pass rates, by the names that `thresholds` uses."""
    return result.metrics | {CHECK_PREFIX + name: summary for name, summary in result.checks.items()}


def worst_first(result: Result) -> list[CaseResult]:
    """All cases: those that block the run, then other failures, then by how far they fell."""
    named = {case for finding in result.findings if not finding.inherited for case in finding.cases}

    def rank(case: CaseResult) -> tuple[object, ...]:
        before = case.before.scores if case.before else {}
        gaps = [
            ((before.get(name) or 0.0) - score, 1 - score / scale, scale)
            for name, score in case.scores.items()
            if score is not None and (scale := metric_named(name).scale)
        ]
        fall = sum(max(drop, 0) / scale for drop, _, scale in gaps)
        shortfall = sum(missing for _, missing, _ in gaps)
        fine = case.passed and not case.regressed
        return (
            case.known_failure or (fine and case.id not in named),
            fine,
            case.id not in named,
            not (case.critical and not case.passed),
            not case.regressed,
            -fall,
            -shortfall,
        )

    return sorted(result.cases, key=rank)


def cases_at_fault(result: Result) -> list[CaseResult]:
    """Worst first: the cases that failed or regressed, or that a blocking finding names."""
    named = {case for finding in result.findings if not finding.inherited for case in finding.cases}
    return [
        case
        for case in worst_first(result)
        if not case.known_failure and (case.id in named or case.regressed or not case.passed)
    ]


def mean_text(summary: MetricSummary) -> str:
    mean = figure(summary.mean, summary.threshold)
    if summary.errors:
        return f"{mean} ({summary.scored} of {summary.scored + summary.errors} scored)"
    return mean


def change_text(summary: MetricSummary) -> str:
    change = summary.change
    if change is None:
        return "–"
    if change.direction == "same":
        return "none"
    return f"{change.mean:+.3f} [{change.low:+.3f}, {change.high:+.3f}]"


def judge_text(result: Result) -> str:
    return str(result.judge)


def cost_text(result: Result) -> str:
    run = result.run
    parts = [count(run.usage.requests, "request")]
    if run.usage.requests:
        parts.append(f"{run.usage.input_tokens:,} tokens in, {run.usage.output_tokens:,} out")
    if run.reused:
        parts.append(f"{count(run.reused, 'score')} reused")
    if run.extra_samples:
        parts.append(f"{count(run.extra_samples, 'extra sample')}")
    return ", ".join([*parts, f"{run.seconds:.1f} s"])


def moved_text(case: CaseResult) -> str:
    """Empty for a case that the baseline lacks, or in which nothing moved."""
    return " and ".join(_MOVER_WORDS[mover] for mover in case.moved)


def reproduce_command(result: Result, *, worst_only: bool = False) -> str:
    """To be run at the repository's root. With `worst_only`, it runs just the worst few cases."""
    words = ["ragcheck", "run"]
    if result.run.config != DEFAULT_CONFIG:
        words += ["-c", result.run.config]
    if result.run.base:
        words += ["--base-ref", result.run.base[:12]]
    worst = [case.id for case in cases_at_fault(result)[:_CASES_TO_REPRODUCE]] if worst_only else []
    for case_id in worst or result.run.only:
        words += ["--only", case_id]
    return shlex.join(words)
