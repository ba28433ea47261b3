"""The phrases and the order that all reports share. Plain text: each report escapes it."""

import shlex

from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.records.figures import count, figure
from ragcheck.records.metrics import CHECK_PREFIX, metric_named
from ragcheck.records.result import CaseResult, CategorySummary, MetricSummary, Result

VERDICT_WORDS = {"pass": "Passed", "fail": "Failed", "error": "Could not evaluate"}
LABEL_WORDS = {
    "ok": "supported",
    "style": "no claim",
    "no_source": "no source",
    "number": "wrong number",
    "overstated": "overstated",
    "contradicted": "contradicted",
}
MOVER_WORDS = {
    "retrieval": "retrieval changed",
    "generation": "the answer changed",
    "judge": "the judge scored the same input differently",
}
MOST_LABELS = 12
"""With more, a grid of expected and found labels would be almost all empty cells."""


def headline(result: Result) -> str:
    return f"{VERDICT_WORDS[result.verdict]}: {result.cause}"


def summaries(result: Result) -> dict[str, MetricSummary]:
    """The metrics, then the checks' pass rates, by the names that `thresholds` uses."""
    return result.metrics | {CHECK_PREFIX + name: summary for name, summary in result.checks.items()}


def categories(result: Result) -> dict[str, CategorySummary]:
    """Empty for a lone category without a contract, which only repeats the count of cases."""
    contracts = [summary.contract for summary in result.categories.values()]
    return {} if contracts == [None] else result.categories


def blocking_ids(result: Result) -> set[str]:
    return {case for finding in result.findings if not finding.inherited for case in finding.cases}


def worst_first(result: Result) -> list[CaseResult]:
    """All cases: those that block the run, then other failures, then by how far they fell."""
    named = blocking_ids(result)

    def rank(case: CaseResult) -> tuple[object, ...]:
        gaps = [
            ((case.score_before(name) or 0.0) - score, 1 - score / scale, scale)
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
    named = blocking_ids(result)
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
    return f"{change.mean:+z.3f} [{change.low:+z.3f}, {change.high:+z.3f}]"


def mix_ups(result: Result) -> list[tuple[str, str, int]]:
    """The label expected, the other one found, and how often. The commonest first."""
    pairs = ((wanted, found, n) for wanted, row in result.confusion.items() for found, n in row.items())
    return sorted((pair for pair in pairs if pair[0] != pair[1] and pair[2]), key=lambda pair: -pair[2])


def confusion_labels(result: Result) -> list[str]:
    return sorted({*result.confusion, *(label for row in result.confusion.values() for label in row)})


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


def fault_text(case: CaseResult) -> str:
    return case.error or "; ".join(case.faults) or "its scores are among the worst"


def fault_details(case: CaseResult) -> list[str]:
    checks = [f"{check.name}: {check.reason}" for check in case.checks if not check.passed]
    return checks + [f"{LABEL_WORDS[sentence.label]}: {sentence.text}" for sentence in case.flagged]


def moved_text(case: CaseResult) -> str:
    """Empty for a case that the baseline lacks, or in which nothing moved."""
    return "; ".join(MOVER_WORDS[mover] for mover in case.moved)


def reproduce_command(result: Result) -> str:
    """To be run at the repository's root."""
    words = ["ragcheck", "run"]
    if result.run.config != DEFAULT_CONFIG:
        words += ["-c", result.run.config]
    if result.run.base:
        words += ["--base-ref", result.run.base[:12]]
    for case_id in result.run.only:
        words += ["--only", case_id]
    return shlex.join(words)
