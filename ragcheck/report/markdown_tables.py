"""The tables of the Markdown report."""

from collections.abc import Iterable, Sequence

from ragcheck.records.figures import figure
from ragcheck.records.result import CategorySummary, Edit, Finding, MetricSummary, Result, Status
from ragcheck.report import wording
from ragcheck.report.markdown_text import code, table, text

ICONS = {"pass": "✅", "fail": "❌", "error": "⚠️", "inherited": "🟡", "incomplete": "⚠️"}
_FAULTS = {"threshold": "below the threshold", "regression": "regressed", "broken": "a case broke"}


def means_line(metrics: Iterable[tuple[str, MetricSummary]]) -> str:
    """What a pass shows in place of the table."""
    means = []
    for name, summary in metrics:
        change = summary.change
        moved = f" ({change.mean:+z.3f})" if change and change.direction != "same" else ""
        if summary.mean is not None:
            means.append(f"{text(name, 60)} **{wording.mean_text(summary)}**{moved}")
    return " · ".join(means)


def metrics_table(metrics: Iterable[tuple[str, MetricSummary]], findings: Sequence[Finding]) -> str:
    faults = {f.subject: _FAULTS.get(f.rule, "") for f in reversed(findings) if not f.inherited}
    rows = [_metric_row(name, summary, faults.get(name, "")) for name, summary in metrics]
    return _compared(("Metric", "Baseline", "Now", "Change [95%]", "Threshold", ""), rows, (1, 3))


def categories_table(categories: Iterable[tuple[str, CategorySummary]]) -> str:
    rows = [
        (
            text(name, 60),
            figure(category.baseline),
            figure(category.pass_rate, category.contract),
            f"{category.passed:,} of {category.cases:,}",
            figure(category.contract),
            _status(category.status, gated=category.contract is not None),
        )
        for name, category in categories
    ]
    return _compared(("Category", "Baseline", "Now", "Cases passing", "Contract", ""), rows, (1,))


def edits_table(edits: Iterable[Edit]) -> str:
    rows = [
        (
            code(edit.subject, 160) + (f"<br>{code(str(edit.origin), 160)}" if edit.origin else ""),
            *("–" if value is None else text(value, 250) for value in (edit.before, edit.after)),
        )
        for edit in edits
    ]
    return table(("Edit", "Before", "After"), rows, "lll") if rows else ""


def confusion_table(result: Result, most_labels: int) -> str:
    """A grid, or the commonest mix-ups when the labels are too many. Empty when there is no mix-up."""
    mix_ups, labels = wording.mix_ups(result), wording.confusion_labels(result)
    if not mix_ups:
        return ""
    if len(labels) <= most_labels:
        grid = [
            (code(expected, 30), *(str(row.get(label) or "·") for label in labels))
            for expected, row in sorted(result.confusion.items())
        ]
        return table(
            ("Expected ↓ found →", *(code(label, 30) for label in labels)), grid, "l" + "r" * len(labels)
        )
    rows = [(code(expected, 30), code(found, 30), str(n)) for expected, found, n in mix_ups[:most_labels]]
    return table(("Commonest mix-ups: expected", "Found", "Cases"), rows, "llr")


def _compared(header: Sequence[str], rows: Sequence[Sequence[str]], of_baseline: tuple[int, ...]) -> str:
    """The columns in `of_baseline` are left out when there is no baseline to fill them."""
    empty = all(row[column] == figure(None) for row in rows for column in of_baseline)
    kept = [column for column in range(len(header)) if not (empty and column in of_baseline)]
    head, *body = ([row[column] for column in kept] for row in (header, *rows))
    return table(head, body, f"l{'r' * (len(kept) - 2)}l") if rows else ""


def _metric_row(name: str, summary: MetricSummary, fault: str) -> tuple[str, ...]:
    mean = wording.mean_text(summary)
    status = "incomplete" if summary.errors and summary.status == "pass" else summary.status
    gated = summary.mean is not None and (summary.threshold is not None or summary.change is not None)
    remark = fault if status == "fail" else ""
    if status == "pass" and summary.near_threshold:
        remark = "near the threshold"
    elif status == "pass" and summary.change and summary.change.direction == "better":
        remark = "better"
    return (
        text(name, 60),
        figure(summary.baseline),
        f"**{mean}**" if status == "fail" else mean,
        wording.change_text(summary),
        figure(summary.threshold),
        f"{_status(status, gated=gated)} {remark}".strip(),
    )


def _status(status: Status, *, gated: bool) -> str:
    if status in ("inherited", "incomplete"):
        return f"{ICONS[status]} {status}"
    return ICONS[status] if gated or status == "fail" else ""
